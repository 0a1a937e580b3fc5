"""How a Fudge fight is drawn, and what its choices leave unsaid."""

from events.actions import Deed
from events.fudge import actions as a
from events.model import Json
from rules.common.fighters import find_weapon
from rules.display import SHARED_ROLLS, Display, Tie
from rules.fudge.attack import USUAL_RANGE
from rules.fudge.state import FudgeState


def _implied(state: FudgeState, deed: Deed) -> Json:
    if not isinstance(deed, a.Attack) or not deed.weapon or deed.difficulty is not None:
        return {}
    return (
        {"range": deed.range or USUAL_RANGE} if find_weapon(state[deed.actor].sheet.weapons, deed.weapon).ranged else {}
    )


DISPLAY = Display(
    blows=(Tie("blow", "attack", "actor", "target", "result", ("weapon", "kind")),),
    rolls={**SHARED_ROLLS, a.Heal: ("healing",)},
    implied=_implied,
    asks=("range", "intention"),
    phrases={"range": "{} range"},
)
