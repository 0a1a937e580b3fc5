"""Creating, reading and deleting an encounter."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from services.api import shapes
from services.api.answers import answer, view, view_after
from services.api.calls import Owner, Running, Watching
from services.api.openapi import documented
from services.runtime.problems import Problem

router = APIRouter(prefix="/v1/encounters", tags=["Encounters"])


@router.post("", **documented(201, takes=shapes.AnyCreation, gives=shapes.View))
async def create_encounter(call: Owner) -> Response:
    declared, idempotency = await call.posted()
    return view_after(call.viewer, await call.core.referee.create(call.caller, declared, idempotency))


@router.get("/{id}", **documented(gives=shapes.View))
async def read_encounter(
    call: Watching, at: Annotated[int | None, Query(ge=1, description="Replay to this record.")] = None
) -> Response:
    moment = await call.core.history.moment(call.latest, at or call.latest.moment.seq)
    return answer(view(call.viewer, call.encounter, moment, call.latest.moment.state))


@router.delete("/{id}", **documented(204))
async def delete_encounter(call: Running) -> Response:
    """Deletes the first encounter of a family, with all its forks."""
    if call.encounter.ancestors:
        detail = f"A fork shares its family's records, and goes only with them: delete {call.encounter.root}."
        raise Problem("not_the_root", detail, current_seq=call.latest.moment.seq)
    await call.core.log.delete(call.encounter)
    return Response(status_code=204)
