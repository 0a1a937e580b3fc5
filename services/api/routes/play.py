"""Declaring actions, and asking which could be declared."""

from fastapi import APIRouter, Response

from projections.views.viewer import Viewer
from services.api import shapes
from services.api.answers import answer, made, view
from services.api.calls import Playing, Watching
from services.api.openapi import documented
from services.api.shapes import AnyAction
from services.encounters.referee import WriteResult

router = APIRouter(prefix="/v1/encounters/{id}", tags=["Play"])


@router.post("/actions", **documented(201, takes=AnyAction, gives=shapes.Outcome))
async def declare_action(call: Playing) -> Response:
    """Decides one action by the encounter's rules, and adds one record."""
    declared, idempotency = await call.posted()
    return outcome(call.viewer, await call.core.referee.act(call.caller, call.encounter.id, declared, idempotency))


@router.get("/choices", **documented(gives=shapes.Choices))
async def list_choices(call: Watching) -> Response:
    """At least one of each kind of action that the caller could go on with."""
    moment = call.latest.moment
    choices = [] if call.caller.role == "auditor" else call.viewer.choices(moment)
    return answer({"seq": moment.seq, "choices": [choice.declared() for choice in choices]})


def outcome(viewer: Viewer, written: WriteResult) -> Response:
    after = written.folded.after
    record = viewer.record(written.folded, after.state)
    told = {"events": record.get("events", []), "rolls": record.get("rolls", []), "text": record.get("text", "")}
    return made(view(viewer, written.encounter, after, after.state) | told, repeated=written.repeated)
