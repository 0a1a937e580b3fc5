"""A Fair healing roll stops the bleeding. It gives no body back."""

from events.fudge.actions import Heal
from events.fudge.events import HealingRolled
from events.fudge.ladder import FAIR
from rules.common.gate import require_target
from rules.fudge.checks import skill_check
from rules.fudge.seconds import spend
from rules.fudge.state import FudgePlay
from rules.fudge.wounds import set_bleeding
from rules.refusals import NotNow


def heal(play: FudgePlay, action: Heal) -> None:
    healer, patient = play.state[action.actor], play.state[action.target]
    if patient.id != healer.id:
        require_target(healer, patient)
    if not patient.bleeding:
        detail = f"`heal` only stops bleeding, and {patient.name} is not bleeding. A GM's `effect` gives body back."
        raise NotNow("no_effect", detail)
    spend(play, action)
    roll = skill_check(play, healer.id, "healing", "healing")
    play.emit(HealingRolled(actor=healer.id, target=patient.id, roll=roll, success=roll.total >= FAIR))
    set_bleeding(play, patient.id, roll.total < FAIR)
