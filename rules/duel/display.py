"""How a duel is drawn, what each action rolls, and what it strikes with."""

from events.actions import Action
from events.duel import actions as a
from events.model import Json
from rules.display import SHARED_ROLLS, Display, Tie
from rules.duel.blows import weapon_for
from rules.duel.state import Duel


def _implied(state: Duel, action: Action) -> Json:
    if not isinstance(action, a.Offense):
        return {}
    weapon = weapon_for(state[action.actor], action)
    return {"weapon": weapon.id} if weapon else {"unarmed": True}


def _skips(state: Duel, action: Action, purpose: str) -> bool:
    if isinstance(action, a.UseForce):
        return not action.target
    return purpose == "damage" and "weapon" in _implied(state, action)


DISPLAY = Display[Duel](
    blows=(Tie("blow", "incoming", "from", None, "score", ("kind",)),),
    near="in_range_of",
    rolls={
        **SHARED_ROLLS,
        a.Attack: ("attack", "damage"),
        a.EnterStrike: ("attack", "damage"),
        a.Counter: ("block", "attack", "damage"),
        a.EvasiveStrike: ("avoid", "attack", "damage"),
        **dict.fromkeys((a.Disarm, a.Knockdown, a.Restrain), ("attack",)),
        a.EnterBlock: ("block",),
        a.EvasiveBlock: ("avoid", "block"),
        a.UseForce: ("force",),
        a.ForceBlock: ("force",),
        a.RollLock: ("lock",),
    },
    skips=_skips,
    implied=_implied,
)
