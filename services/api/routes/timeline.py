"""Going back, and going another way: rewind, undo, redo and forks."""

import asyncio
from typing import Annotated, Literal

import orjson
from fastapi import Query
from typing_extensions import TypedDict

from events.timeline import Fork, Noted, Rewind
from projections.views.comparison import Differences, differences, in_words
from projections.views.shown import RecordJson
from services.api.calls import Auditing, EncounterCall, Running, Watching
from services.api.routing import Body, Made, Router
from services.api.views import View, view_after
from services.encounters.history import LoadedEncounter
from services.encounters.reading import entries
from services.runtime.pacing import aside
from services.runtime.problems import Problem
from services.store.encounter import Head, ParentLink

router = Router(prefix="/v1/encounters/{id}", tags=["Time"])

COMPARED_RECORDS, COMPARED_BYTES = 200, 2 * 2**20
AT_ONCE = 50
"""Forks that are read together. Other requests' commands wait behind theirs."""


class Family(TypedDict):
    id: str
    name: str
    parent: ParentLink | None
    archived: bool
    seq: int
    forks: list["Family"]


class Branch(TypedDict):
    id: str
    name: str
    seq: int
    records: list[RecordJson]
    """What it did after the two parted."""
    next: int | None
    """Where its log goes on, if there is more."""


class Comparison(Differences):
    common_seq: int
    this: Branch
    other: Branch
    lines: list[str]
    """The differences in words."""


@router.post("/rewind")
async def rewind(call: Running, body: Body[Rewind]) -> Made[View]:
    """Adds a record which says that the state is again that of record `to`. Nothing is erased."""
    return await _go(call, "rewind", body)


@router.post("/undo")
async def undo(call: Running, body: Body[Noted]) -> Made[View]:
    """Rewinds to just before the last action that was not an answer to a prompt."""
    return await _go(call, "undo", body)


@router.post("/redo")
async def redo(call: Running, body: Body[Noted]) -> Made[View]:
    """Returns to where the last undo or rewind left off."""
    return await _go(call, "redo", body)


@router.post("/dice/reveal", tags=["Review"])
async def reveal_dice_secret(call: Running, body: Body[Noted]) -> Made[View]:
    """Writes the dice secret into the log and commits to a new one, so that the rolls so far can be audited."""
    written = await call.core.referee.reveal(
        call.caller, call.encounter.id, body.declared, body.asked, body.idempotency
    )
    return await view_after(call.viewer, written)


@router.post("/forks")
async def fork(call: Running, body: Body[Fork]) -> Made[View]:
    """A new encounter that shares this one's records up to `at`, and has dice of its own."""
    written = await call.core.referee.fork(call.caller, call.latest, body.declared, body.asked, body.idempotency)
    return await view_after(call.viewer, written)


@router.get("/forks")
async def read_family(call: Watching) -> Family:
    """The family tree, as far as the caller can reach it."""
    family = await call.core.log.family(call.encounter.root)
    heads: list[Head] = []
    reached: list[bool] = []
    for at in range(0, len(family), AT_ONCE):
        heads += await asyncio.gather(*map(call.core.log.head, family[at : at + AT_ONCE]))
        reached += await asyncio.gather(*(call.core.access.reaches(call.caller, each.encounter) for each in heads[at:]))
    nodes: dict[str, Family] = {}
    for (encounter, seq, *_), reachable in zip(heads, reached, strict=True):
        if reachable:
            node: Family = {
                "id": encounter.id,
                "name": encounter.name,
                "parent": encounter.parent,
                "archived": encounter.archived,
                "seq": seq,
                "forks": [],
            }
            if above := [segment.encounter for segment in encounter.ancestors if segment.encounter in nodes]:
                nodes[above[-1]]["forks"].append(node)
            nodes[encounter.id] = node
    return next(iter(nodes.values()))


@router.get("/compare")
async def compare(call: Auditing, other_id: Annotated[str, Query(alias="with")]) -> Comparison:
    """Where two encounters of one family part, what each did since, and how they differ now."""
    this, other = call.latest, await call.reach(other_id)
    if this.encounter.root != other.encounter.root:
        raise Problem("unrelated", "Only encounters of one family can be compared. `forks` lists this one's.")
    common = _common_seq(this, other)
    different = await aside(lambda: differences(this.moment.state, other.moment.state))
    return {
        "common_seq": common,
        "this": await _branch(call, this, common),
        "other": await _branch(call, other, common),
        **different,
        "lines": await aside(lambda: in_words(this.moment.engine.system, this.moment.state, other.moment.state)),
    }


async def _go(call: EncounterCall, how: Literal["rewind", "undo", "redo"], body: Body[Noted]) -> Made[View]:
    id, referee = call.encounter.id, call.core.referee
    return await view_after(
        call.viewer, await referee.rewind(call.caller, id, how, body.declared, body.asked, body.idempotency)
    )


def _common_seq(this: LoadedEncounter, other: LoadedEncounter) -> int:
    ours, theirs = (side.encounter.segments(1, side.moment.seq) for side in (this, other))
    return max(min(a.last, b.last) for a, b in zip(ours, theirs, strict=False) if a.encounter == b.encounter)


async def _branch(call: EncounterCall, side: LoadedEncounter, common: int) -> Branch:
    last = min(side.moment.seq, common + COMPARED_RECORDS)
    records, size = [], 0
    async for entry in entries(call.core.history, side, call.viewer, common, last):
        records.append(entry)
        if (size := size + len(orjson.dumps(entry))) > COMPARED_BYTES:
            last = entry["seq"]
            break
    return {
        "id": side.encounter.id,
        "name": side.encounter.name,
        "seq": side.moment.seq,
        "records": records,
        "next": last if last < side.moment.seq else None,
    }
