"""Creating, reading and changing an encounter."""

from typing import Annotated

from fastapi import Query

from events.actions import example
from events.model import Flag, Label
from events.timeline import SetDeadlines
from projections.views.shown import CreationJson
from services.api.calls import Owner, Running, Watching
from services.api.routing import Body, Made, Router, UncheckedBody
from services.api.views import View, view, view_after
from services.runtime.pacing import aside

router = Router(prefix="/v1/encounters", tags=["Encounters"])


class EncounterChange(SetDeadlines):
    """What is left out stays as it is. Null takes a deadline away."""

    model_config = example(name="The ford")
    name: Label | None = None
    archived: Flag | None = None
    """Leaves it out of the list, unless that is asked for."""


@router.post("")
async def create_encounter(call: Owner, body: UncheckedBody[CreationJson]) -> Made[View]:
    return await view_after(call.viewer, await call.core.referee.create(call.caller, body.declared, body.idempotency))


@router.get("/{id}")
async def read_encounter(
    call: Watching, at: Annotated[int | None, Query(ge=1, description="Replay to this record.")] = None
) -> View:
    moment = await call.core.history.moment(call.latest, at or call.latest.moment.seq)
    return await aside(lambda: view(call.viewer, call.encounter, moment, call.latest.moment.state), moment.bulk)


@router.patch("/{id}")
async def change_encounter(call: Running, body: Body[EncounterChange]) -> View:
    """The name and `archived` live beside the log: they make no record, and can change after `close`.

    A change of deadline is a record, which undo passes over.
    """
    setting, given = (
        call.latest.moment.setting,
        body.asked.model_dump(include=set(SetDeadlines.model_fields), exclude_unset=True),
    )
    if any(getattr(setting, name) != seconds for name, seconds in given.items()):  # So a retry adds no record.
        await call.core.referee.set_deadlines(call.caller, call.encounter.id, SetDeadlines(**given))
    await call.core.log.describe(call.encounter.id, name=body.asked.name, archived=body.asked.archived)
    encounter, moment, _ = await call.core.history.latest(call.encounter.id)
    return await aside(lambda: view(call.viewer, encounter, moment, moment.state), moment.bulk)
