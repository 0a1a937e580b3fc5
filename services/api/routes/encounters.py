"""Creating, reading and deleting an encounter."""

from typing import Annotated

from fastapi import Query

from projections.views.shown import CreationJson
from services.api.calls import Owner, Running, Watching
from services.api.routing import Made, Router, UncheckedBody
from services.api.views import View, view, view_after
from services.runtime.pacing import aside
from services.runtime.problems import Problem

router = Router(prefix="/v1/encounters", tags=["Encounters"])


@router.post("")
async def create_encounter(call: Owner, body: UncheckedBody[CreationJson]) -> Made[View]:
    return await view_after(call.viewer, await call.core.referee.create(call.caller, body.declared, body.idempotency))


@router.get("/{id}")
async def read_encounter(
    call: Watching, at: Annotated[int | None, Query(ge=1, description="Replay to this record.")] = None
) -> View:
    moment = await call.core.history.moment(call.latest, at or call.latest.moment.seq)
    return await aside(lambda: view(call.viewer, call.encounter, moment, call.latest.moment.state), moment.bulk)


@router.delete("/{id}")
async def delete_encounter(call: Running) -> None:
    """Deletes the first encounter of a family, with all its forks."""
    if call.encounter.ancestors:
        detail = f"A fork shares its family's records, and goes only with them: delete {call.encounter.root}."
        raise Problem("not_the_root", detail, current_seq=call.latest.moment.seq)
    await call.core.log.delete(call.encounter)
