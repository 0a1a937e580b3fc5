"""The projections, as the workers wrote them, and rebuilding them."""

import asyncio
import time
from contextlib import suppress
from typing import Annotated, Any

import orjson
from fastapi import Query
from typing_extensions import TypedDict

from projections.fold.moment import VERSION
from projections.views import readings
from projections.views.visibility import Lens
from services.api.calls import Admin, Call, EncounterCall, Watching
from services.api.routing import Body, Empty, Router
from services.runtime.problems import Problem
from services.store.derived import Checkpoint, NotFolded

router = Router(prefix="/v1", tags=["Projections"])

PROJECTION_WAIT_SECONDS = 5.0


class Projection(TypedDict):
    seq: int
    data: Any


class RebuildProgress(TypedDict):
    total: int
    remaining: int
    parked: dict[str, str]
    """Each encounter that could not be folded, and why."""


@router.get("/encounters/{id}/projections/{name}")
async def read_projection(
    call: Watching,
    name: readings.Name,
    min_seq: Annotated[int, Query(ge=0, description="Wait up to 5 seconds for the workers to get this far.")] = 0,
) -> Projection:
    """`seq` says how far the workers have got. If the wait runs out, it is less than `min_seq`."""
    seq, data = await _wait_for(call, name, max(min_seq, call.encounter.first))
    return {"seq": seq, "data": data}


@router.post("/rebuild")
async def start_rebuild(call: Admin, body: Body[Empty]) -> RebuildProgress:
    """Has the workers throw away every projection and snapshot, and fold them again from the log."""
    await call.core.rebuilds.owe_all()
    return await _progress(call)


@router.get("/rebuild")
async def read_rebuild(call: Admin) -> RebuildProgress:
    return await _progress(call)


async def _wait_for(call: EncounterCall, name: readings.Name, min_seq: int) -> tuple[int, Any]:
    until, pause = time.monotonic() + PROJECTION_WAIT_SECONDS, 0.004
    field = "hp" if name == "hp_history" else name
    while True:
        (version, seq, _), stored = await call.core.derived.projection(call.encounter.id, field)
        out_of_time = time.monotonic() > until
        if stored and version == VERSION and (seq >= min_seq or out_of_time):
            lens = await call.lens_at(call.encounter.id, seq)
            if name != "hp_history":
                return seq, readings.show(name, orjson.loads(stored), lens)
            with suppress(NotFolded):  # It, or an ancestor that it shares records with, is being rebuilt.
                return seq, await _history(call, seq, lens)
        if out_of_time:
            raise Problem("unavailable", "No worker has projected this encounter yet. Is `fracas worker` running?")
        await asyncio.sleep(pause)
        pause = min(pause * 1.5, 0.1)


async def _history(call: EncounterCall, seq: int, lens: Lens) -> dict[str, list[orjson.Fragment]]:
    """A page's points are kept as one run of JSON text, which is a tenth of their size and leaves little to encode."""
    history = readings.HpHistory(lens)
    runs: dict[str, list[orjson.Fragment]] = {}
    async for page in call.core.derived.history(call.encounter, Checkpoint(VERSION, seq)):
        for id, points in history.show(page).items():
            runs.setdefault(id, []).append(orjson.Fragment(orjson.dumps(points)[1:-1]))
    return runs


async def _progress(call: Call) -> RebuildProgress:
    rebuilds = call.core.rebuilds
    remaining = sum((await rebuilds.owed()).values())
    return {
        "total": max(await rebuilds.total(), remaining),
        "remaining": remaining,
        "parked": await call.core.feeds.parked(),
    }
