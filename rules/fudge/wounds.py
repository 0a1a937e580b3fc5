"""What losing body does: a penalty; then, at 0 and below, unconsciousness, bleeding and death."""

from typing import Literal

from events.fudge.events import BleedingStarted, BleedingStopped, BodyLost, ConsciousnessRolled
from events.fudge.ladder import FAIR
from rules.common.fighters import set_status
from rules.common.gate import OUT_OF_REACH
from rules.fudge.checks import survival_check
from rules.fudge.state import FudgeCombatant, FudgePlay

DEATH = -5


def wound(play: FudgePlay, id: str, levels: int) -> None:
    _lose_body(play, id, levels, "blow")
    if play.state[id].active and play.state[id].body <= 0:
        roll = survival_check(play, id, play.state[id].modified(play.plain_roll(id, "mettle"), "mettle"))
        play.emit(ConsciousnessRolled(combatant=id, roll=roll, conscious=roll.total >= FAIR))
        if roll.total < FAIR:
            set_status(play, id, "unconscious")


def bleed(play: FudgePlay) -> None:
    for combatant in play.state.combatants.values():
        if combatant.bleeding:
            _lose_body(play, combatant.id, 1, "bleeding")


def penalty_at(body: int, combatant: FudgeCombatant) -> int:
    return min(body - combatant.sheet.body, 0)


def set_bleeding(play: FudgePlay, id: str, bleeding: bool) -> None:
    """The dead, and those who left, never bleed."""
    present = play.state[id].status not in OUT_OF_REACH
    if play.state[id].bleeding != (bleeding := bleeding and present):
        play.emit(BleedingStarted(combatant=id) if bleeding else BleedingStopped(combatant=id, healed=present))


def _lose_body(play: FudgePlay, id: str, levels: int, cause: Literal["blow", "bleeding"]) -> None:
    combatant = play.state[id]
    body = combatant.body - levels
    play.emit(BodyLost(combatant=id, cause=cause, lost=levels, body=body, penalty=penalty_at(body, combatant)))
    if body <= DEATH:
        set_status(play, id, "dead")
    if body < 0:
        set_bleeding(play, id, True)
