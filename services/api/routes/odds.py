"""The exact chances of each answer."""

from typing import Annotated

from typing_extensions import TypedDict

from events.model import Json
from projections.views.odds import odds_for
from projections.views.shown import ActionJson, follows
from rules.odds.throws import TooLarge
from rules.refusals import Malformed
from services.api.calls import Watching
from services.api.routing import Router
from services.runtime.pacing import aside

router = Router(prefix="/v1/encounters/{id}", tags=["Odds"])


class AnswerOdds(TypedDict):
    action: ActionJson
    """Ready to post as it is."""
    success: float
    """The chance of stopping all that is coming, of halving it, of escaping, or of winning the lock."""
    expected_damage: float | None
    """The health lost, on average. Null for a player whose foe is veiled, and when `too_large`."""
    down: float | None
    """The chance of going down. Null when `expected_damage` is."""
    cost: int
    cost_unit: str
    """What the system pays in, such as `attack`."""
    too_large: bool
    """Whether the damage could fall in too many ways to work out."""


class Odds(TypedDict):
    seq: int
    odds: list[Annotated[Json, follows(lambda: AnswerOdds)]]


@router.get("/odds")
async def read_odds(call: Watching) -> Odds:
    """For each answer to the open prompt, to the incoming attacks or to a hold. A player gets only their own."""
    moment = call.latest.moment
    try:
        odds = await aside(lambda: odds_for(call.viewer, moment))
    except TooLarge:
        detail = "There are too many possibilities here for exact odds. A GM can run a simulation instead."
        raise Malformed("limit_exceeded", detail) from None
    return {"seq": moment.seq, "odds": odds}
