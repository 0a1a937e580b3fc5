"""Declaring actions, and asking which could be declared."""

from typing_extensions import TypedDict

from projections.views.shown import ActionJson
from services.api.calls import Playing, Watching
from services.api.routing import Made, Router, UncheckedBody
from services.api.views import Outcome, outcome

router = Router(prefix="/v1/encounters/{id}", tags=["Play"])


class Choices(TypedDict):
    seq: int
    choices: list[ActionJson]
    """Ready to post as they are."""


@router.post("/actions")
async def declare_action(call: Playing, body: UncheckedBody[ActionJson]) -> Made[Outcome]:
    """Decides one action by the encounter's rules, and adds one record."""
    written = await call.core.referee.act(call.caller, call.encounter.id, body.declared, body.idempotency)
    return outcome(call.viewer, written)


@router.get("/choices")
async def list_choices(call: Watching) -> Choices:
    """At least one of each kind of action that the caller could go on with."""
    moment = call.latest.moment
    choices = [] if call.caller.role == "auditor" else call.viewer.choices(moment)
    return {"seq": moment.seq, "choices": [choice.declared() for choice in choices]}
