"""Correcting the past, and keeping what came after."""

from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from events.amendments import Amend, Carry
from events.timeline import Unplayed
from projections.views.comparison import Differences, differences, in_words
from projections.views.corrections import tell_correction
from rules.amending.replay import NOT_YET_ROLLED
from services.api.calls import EncounterCall, Running
from services.api.routing import Body, Made, Router
from services.api.views import View, view
from services.encounters.amending import Corrected
from services.runtime.pacing import aside

router = Router(prefix="/v1/encounters/{id}", tags=["Time"])

Carried = TypedDict("Carried", {"from": int, "to": int})
NotCarried = TypedDict("NotCarried", {"from": Annotated[int, Field(description="The old record.")], "detail": str})


class AmendmentReport(TypedDict):
    seq: int
    """The `amend` or `carry` record. The actions that it played follow it."""
    carried: list[Carried]
    """Each old seq, and its new one."""
    dropped: list[NotCarried]
    stopped: NotCarried | None
    """Null if everything was carried."""
    unrolled: bool
    """Whether a preview stopped only because the server has a new roll to make."""
    changes: Differences
    """`this` is the corrected fight, and `other` the fight as it was."""
    lines: list[str]
    """The changes in words."""
    text: str


class Amended(View):
    amendment: AmendmentReport


@router.post("/amendments")
async def amend(call: Running, body: Body[Amend]) -> Made[Amended]:
    """Corrects an old action, and decides each later one again with the dice that it had, until one is refused."""
    return await _correct(call, body)


@router.post("/carry")
async def carry(call: Running, body: Body[Carry]) -> Made[Amended]:
    """Goes on with the actions that the last correction stopped at."""
    return await _correct(call, body)


async def _correct(call: EncounterCall, body: Body[Amend | Carry]) -> Made[Amended]:
    done = await call.core.amender.correct(call.caller, call.latest, body.declared, body.asked, body.idempotency)
    return Made(await aside(lambda: _answer(call, done), done.correction.was.bulk), done.repeated)


def _answer(call: EncounterCall, done: Corrected) -> Amended:
    marker, _, was, now = correction = done.correction
    assert now
    outcome = correction.outcome
    first = outcome.last - len(outcome.carried) + 1
    return {
        **view(call.viewer, call.encounter, now, now.state),
        "amendment": {
            "seq": marker.after.seq,
            "carried": [{"from": old, "to": new} for new, old in enumerate(outcome.carried, first)],
            "dropped": [_not_carried(each) for each in outcome.dropped],
            "stopped": _not_carried(outcome.stopped) if outcome.stopped else None,
            "unrolled": bool(outcome.stopped and outcome.stopped.detail == NOT_YET_ROLLED),
            "changes": differences(now.state, was.state),
            "lines": in_words(now.engine.system, now.state, was.state),
            "text": " ".join(tell_correction(correction, call.viewer, now.state)),
        },
    }


def _not_carried(unplayed: Unplayed) -> NotCarried:
    return {"from": unplayed.seq, "detail": unplayed.detail}
