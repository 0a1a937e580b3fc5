"""What follows when the GM adjusts a combatant, or takes one out of the fight."""

from events.common import Adjusted
from events.fudge.events import ExhaustionChanged, PenaltyChanged
from events.model import Count, Flag, Int
from rules.common.fighters import set_status
from rules.fudge.rounds import admit_latecomer
from rules.fudge.state import FudgeCombatant, FudgePlay
from rules.fudge.wounds import DEATH, penalty_at, set_bleeding

ADJUSTABLE = {"body": Int, "stamina": Count, "seconds_left": Count, "paces_lost": Count, "bleeding": Flag}


def after_adjust(play: FudgePlay, before: FudgeCombatant) -> None:
    now, adjusted = play.state[before.id], play.events[-1]
    by_decree = isinstance(adjusted, Adjusted) and "bleeding" in adjusted.tracks
    if (penalty := penalty_at(now.body, now)) != now.penalty:
        play.emit(PenaltyChanged(combatant=now.id, penalty=penalty))
    if now.exhausted != (now.stamina == 0):
        play.emit(ExhaustionChanged(combatant=now.id, exhausted=now.stamina == 0))
    follow_body(play, before, by_decree=by_decree)


def follow_body(play: FudgePlay, before: FudgeCombatant, *, by_decree: bool = False) -> None:
    """The status and the bleeding that go with a new body, unless the GM has set the bleeding `by_decree`."""
    now = play.state[before.id]
    set_status(play, now.id, _status(now))
    set_bleeding(play, now.id, now.bleeding if by_decree else _bleeds(before, now))
    if now.id not in play.state.order:
        admit_latecomer(play, now.id)


def after_leave(play: FudgePlay, id: str) -> None:
    set_bleeding(play, id, False)


def _status(combatant: FudgeCombatant) -> str:
    """An adjustment asks for no Mettle roll, so it puts nobody to sleep."""
    if combatant.body <= DEATH:
        return "dead"
    return "active" if combatant.body > 0 or combatant.active else "unconscious"


def _bleeds(before: FudgeCombatant, now: FudgeCombatant) -> bool:
    if now.body == before.body:
        return now.bleeding
    return now.body < 0 and (now.bleeding or now.body < before.body or before.status == "dead")
