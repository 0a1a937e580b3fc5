"""Rolling with a punch or a fall, which halves its damage."""

from events.formula import parse
from events.palladium.actions import Fall, RollWithPunch
from events.palladium.outcomes import Fell, RolledWithPunch
from rules.common.conditions import may_defend
from rules.common.gate import OUT_OF_REACH, require_started
from rules.palladium.attacks import spend_attack
from rules.palladium.defense import needs_20
from rules.palladium.state import Melee
from rules.play import Play
from rules.refusals import NotNow

FALL_HALVED_ON = 14


def can_roll_with_it(state: Melee) -> bool:
    blow, target = state.blow, state[state.blow.target]
    return blow.awaits == "impact" and blow.blunt and target.can_act and may_defend(target, "roll_with_punch")


def roll_with_punch(play: Play[Melee], action: RollWithPunch) -> None:
    """It wins a tie, and a natural 20 is only a number."""
    blow, needed_20 = play.state.blow, needs_20(play.state)
    spend_attack(play, action.actor)
    roll = play.roll(action.actor, "roll").plus(play.state[action.actor].sheet.bonuses.roll, "skill")
    halved = roll.base == 20 if needed_20 else roll.total >= blow.total
    striker = None if blow.kind == "fall" else blow.actor
    play.emit(
        RolledWithPunch(
            actor=action.actor, striker=striker, roll=roll, against=blow.total, needed_20=needed_20, halved=halved
        )
    )


def fall(play: Play[Melee], action: Fall) -> None:
    require_started(play.state)
    faller, formula = play.state[action.actor], parse(action.damage)
    if faller.status in OUT_OF_REACH:
        raise NotNow("bad_target", f"{faller.name} cannot be hurt by a fall: their status is `{faller.status}`.")
    kept = play.set_aside(faller.id, "damage", formula)
    play.emit(Fell(actor=faller.id, against=FALL_HALVED_ON, damage=formula.text, kept=kept, mega=formula.mega))
