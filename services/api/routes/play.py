"""Declaring actions, and asking which could be declared."""

import re
from typing import Annotated, cast

from fastapi import Query
from fastapi.responses import JSONResponse
from typing_extensions import TypedDict

from projections.fold.moment import Moment
from projections.views.labels import ChoiceLabel, Labeller
from projections.views.shown import ActionJson
from services.api.calls import EncounterCall, Playing, Watching
from services.api.routing import UNSTORED, Made, Router, UncheckedBody
from services.api.views import Outcome, outcome
from services.runtime.pacing import aside
from services.runtime.problems import Problem

router = Router(prefix="/v1/encounters/{id}", tags=["Play"])

_MINIMAL = re.compile(r'(?:^|,)\s*return\s*=\s*"?minimal\b', re.IGNORECASE)


class Choices(TypedDict):
    seq: int
    choices: list[ActionJson]
    """Ready to post as they are."""
    labels: list[ChoiceLabel]
    """One for each choice, in the same order."""
    waiting: str | None
    """In words, the action that an open `roll` prompt is holding up."""


@router.post("/actions")
async def declare_action(
    call: Playing,
    body: UncheckedBody[ActionJson],
    # A second kind of answer in the schema would make every typed client tell the two apart, on every action.
    dry_run: Annotated[bool, Query(include_in_schema=False)] = False,
) -> Made[Outcome]:
    """Decides one action by the encounter's rules, and adds one record.

    With `Prefer: return=minimal` the answer has only `id`, `seq`, `hash`, `time`, `events`, `rolls` and `text`.

    With `?dry_run=true` it is 200 `{"accepted": true}` or the usual refusal, and nothing is written or rolled.
    """
    if dry_run:
        await call.core.referee.try_out(call.caller, call.encounter.id, body.declared)
        return cast(Made[Outcome], JSONResponse({"accepted": True}, headers=UNSTORED))
    written = await call.core.referee.act(call.caller, call.encounter.id, body.declared, body.idempotency)
    minimal = any(map(_MINIMAL.search, call.request.headers.getlist("prefer")))
    return await outcome(call.viewer, written, minimal=minimal)


@router.get("/choices")
async def list_choices(
    call: Watching, at: Annotated[int | None, Query(ge=1, description="As they were after this record.")] = None
) -> Choices:
    """At least one of each kind of action that the caller could go on with. Only a GM may give `at`."""
    if at and call.caller.role != "gm":
        raise Problem("forbidden", "Only a GM may ask for the choices at an earlier record.")
    moment = await call.core.history.moment(call.latest, at or call.latest.moment.seq)
    # Each weapon may be tried on each combatant.
    return await aside(lambda: _choices(call, moment), moment.bulk * len(moment.state.combatants))


def _choices(call: EncounterCall, moment: Moment) -> Choices:
    now = call.latest.moment
    choices = [] if call.caller.role == "auditor" else call.viewer.choices(moment)
    labeller = Labeller(moment.engine, moment.state, call.viewer.lens(moment.state, now.state))
    return {
        "seq": moment.seq,
        "choices": [choice.declared() for choice in choices],
        "labels": [labeller.label(choice) for choice in choices],
        "waiting": labeller.waiting(),
    }
