"""Brings one encounter's projections up to its log."""

import asyncio
from collections.abc import Sequence
from functools import partial

import orjson

from events.model import Json
from projections.fold.moment import SNAPSHOT_EVERY, VERSION, Moment
from projections.fold.snapshots import is_due, snapshot
from projections.views import readings
from services.core import Core
from services.encounters.history import LoadedEncounter
from services.runtime import clock
from services.runtime.pacing import aside
from services.store.derived import Checkpoint, ProjectionUpdate
from services.store.encounter import Encounter, Position

SLICE, SLICE_POINTS, SLICE_BYTES = 500, 2000, 2**20
"""The most that is folded between two stores, so that a long log neither fills memory nor starts over in a crash."""


async def project(core: Core, id: str) -> LoadedEncounter:
    """Raises `Gone` if the encounter has been deleted."""
    # Each fork asks for its parent. Without the lock, a backlog would fold an ancestor once for every descendant.
    async with core.projecting.setdefault(id, asyncio.Lock()):
        while True:
            was, (encounter, seq, hash, secret) = await asyncio.gather(core.derived.checkpoint(id), core.log.head(id))
            if was.version > VERSION or was == (VERSION, seq, hash):  # A newer worker's projections are left to it.
                return await core.history.latest(id)
            if was.version == VERSION and not await core.log.holds(encounter, Position(was.seq, was.hash)):
                await core.derived.discard(id)
            elif was.version == VERSION and was.seq >= seq:  # Another worker passed the head that this one read.
                return await core.history.latest(id)
            elif moment := await _fold(core, encounter, was, seq):
                latest = LoadedEncounter(encounter, moment, secret)
                core.history.remember(latest)
                return latest


async def _fold(core: Core, encounter: Encounter, was: Checkpoint, last: int) -> Moment | None:
    """None if the checkpoint must be read again, as when another worker got there first."""
    afresh = was.version != VERSION
    if afresh and encounter.ancestors:
        await project(core, encounter.ancestors[-1].encounter)  # A fork's `hp_history` begins with its parent's.
    moment = await _start(core, encounter, Checkpoint(seq=encounter.first - 1) if afresh else was)
    refolding = afresh or last - was.seq > SNAPSHOT_EVERY  # Otherwise each record came with its snapshot.
    points: list[Json] = []
    snapshots: dict[int, bytes] = {}
    parts: dict[str, bytes] = {}
    held = 0
    async for folded in core.history.walk(encounter, moment, last):
        points += readings.history_points(moment, folded.after)
        moment = folded.after
        if refolding and is_due(folded.record):
            body, named = await aside(partial(snapshot, moment), moment.bulk)
            held += len(body) + sum(len(part) for hash, part in named.items() if hash not in parts)
            snapshots[moment.seq] = body
            parts |= named
        if moment.seq == last or moment.seq % SLICE == 0 or len(points) > SLICE_POINTS or held > SLICE_BYTES:
            if not await core.derived.store(encounter, was, _update(moment, points, snapshots, parts)):
                return None
            was, points, snapshots, parts, held = _checkpoint(moment), [], {}, {}, 0
    return moment


async def _start(core: Core, encounter: Encounter, was: Checkpoint) -> Moment | None:
    known = core.history.cached(encounter.id)
    if known and known.moment.hash == was.hash:
        return known.moment
    return await core.history.at(encounter, was.seq) if was.seq else None


def _checkpoint(moment: Moment) -> Checkpoint:
    return Checkpoint(VERSION, moment.seq, moment.hash)


def _update(
    moment: Moment, points: Sequence[Json], snapshots: dict[int, bytes], parts: dict[str, bytes]
) -> ProjectionUpdate:
    projections = {name: orjson.dumps(data) for name, data in readings.project(moment).items()}
    history = [orjson.dumps(point) for point in points]
    created = clock.milliseconds(moment.setting.began)
    return ProjectionUpdate(_checkpoint(moment), projections, history, snapshots, created, parts)
