"""As a round ends, a Mettle roll of Poor or worse costs a point of stamina."""

from events.fudge.events import FatigueRolled
from events.fudge.ladder import POOR
from rules.fudge.checks import survival_check
from rules.fudge.state import FudgePlay


def roll_fatigue(play: FudgePlay) -> None:
    for id in play.state.order:
        if play.state[id].active:
            roll = survival_check(play, id, play.roll(id, "fatigue"))
            tired = roll.total <= POOR
            stamina = max(play.state[id].stamina - tired, 0)
            play.emit(FatigueRolled(combatant=id, roll=roll, tired=tired, stamina=stamina, exhausted=not stamina))
