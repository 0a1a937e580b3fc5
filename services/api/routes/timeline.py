"""Going back, and going another way: rewind, undo, redo and forks."""

import asyncio
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response

from events.model import Json
from events.timeline import Fork, Noted, Rewind
from projections.views.comparison import differences
from services.api import shapes
from services.api.answers import answer, view_after
from services.api.bodies import read_as
from services.api.calls import Auditing, EncounterCall, Running, Watching
from services.api.openapi import documented
from services.encounters.history import LoadedEncounter
from services.encounters.reading import entries
from services.runtime.problems import Problem

router = APIRouter(prefix="/v1/encounters/{id}", tags=["Time"])

COMPARED_RECORDS = 200


@router.post("/rewind", **documented(201, takes=Rewind, gives=shapes.View))
async def rewind(call: Running) -> Response:
    """Adds a record which says that the state is again that of record `to`. Nothing is erased."""
    return await _go(call, "rewind", Rewind)


@router.post("/undo", **documented(201, takes=Noted, gives=shapes.View))
async def undo(call: Running) -> Response:
    """Rewinds to just before the last action that was not an answer to a prompt."""
    return await _go(call, "undo", Noted)


@router.post("/redo", **documented(201, takes=Noted, gives=shapes.View))
async def redo(call: Running) -> Response:
    """Returns to where the last undo or rewind left off."""
    return await _go(call, "redo", Noted)


@router.post("/dice/reveal", tags=["Review"], **documented(201, takes=Noted, gives=shapes.View))
async def reveal_dice_secret(call: Running) -> Response:
    """Writes the dice secret into the log and commits to a new one, so that the rolls so far can be audited."""
    declared, idempotency = await call.posted()
    written = await call.core.referee.reveal(
        call.caller, call.encounter.id, declared, read_as(Noted, declared), idempotency
    )
    return view_after(call.viewer, written)


@router.post("/forks", **documented(201, takes=Fork, gives=shapes.View))
async def fork(call: Running) -> Response:
    """A new encounter that shares this one's records up to `at`, and has dice of its own."""
    declared, idempotency = await call.posted()
    written = await call.core.referee.fork(call.caller, call.latest, declared, read_as(Fork, declared), idempotency)
    return view_after(call.viewer, written)


@router.get("/forks", **documented(gives=shapes.Family))
async def read_family(call: Watching) -> Response:
    """The family tree, as far as the caller can reach it."""
    heads = await asyncio.gather(*map(call.core.log.head, await call.core.log.family(call.encounter.root)))
    reached = await asyncio.gather(*(call.core.access.reaches(call.caller, head.encounter) for head in heads))
    nodes: dict[str, Json] = {}
    for (encounter, seq, *_), reachable in zip(heads, reached, strict=True):
        if reachable:
            node: Json = {
                "id": encounter.id,
                "name": encounter.name,
                "parent": encounter.parent,
                "seq": seq,
                "forks": [],
            }
            if above := [segment.encounter for segment in encounter.ancestors if segment.encounter in nodes]:
                nodes[above[-1]]["forks"].append(node)
            nodes[encounter.id] = node
    return answer(next(iter(nodes.values())))


@router.get("/compare", **documented(gives=shapes.Comparison))
async def compare(call: Auditing, other_id: Annotated[str, Query(alias="with")]) -> Response:
    """Where two encounters of one family part, what each did since, and how they differ now."""
    this, other = call.latest, await call.reach(other_id)
    if this.encounter.root != other.encounter.root:
        raise Problem("unrelated", "Only encounters of one family can be compared. `forks` lists this one's.")
    common = _common_seq(this, other)
    branches = {"this": await _branch(call, this, common), "other": await _branch(call, other, common)}
    return answer({"common_seq": common, **branches, **differences(this.moment.state, other.moment.state)})


async def _go(call: EncounterCall, how: Literal["rewind", "undo", "redo"], body: type[Noted]) -> Response:
    declared, idempotency = await call.posted()
    asked = read_as(body, declared)
    return view_after(
        call.viewer, await call.core.referee.rewind(call.caller, call.encounter.id, how, declared, asked, idempotency)
    )


def _common_seq(this: LoadedEncounter, other: LoadedEncounter) -> int:
    ours, theirs = (side.encounter.segments(1, side.moment.seq) for side in (this, other))
    return max(min(a.last, b.last) for a, b in zip(ours, theirs, strict=False) if a.encounter == b.encounter)


async def _branch(call: EncounterCall, side: LoadedEncounter, common: int) -> Json:
    last = min(side.moment.seq, common + COMPARED_RECORDS)
    return {
        "id": side.encounter.id,
        "name": side.encounter.name,
        "seq": side.moment.seq,
        "records": [entry async for entry in entries(call.core.history, side, call.viewer, common, last)],
        "next": last if last < side.moment.seq else None,
    }
