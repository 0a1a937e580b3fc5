"""A check is the die and the sheet's bonus of that name. It succeeds on a tie. A save is a check."""

from typing import Any

from events.checks import Checked, MakeCheck
from events.effects import Save
from events.formula import Formula, parse
from events.rolls import Sum
from rules.extras import Extras
from rules.play import Play
from rules.refusals import NotNow
from rules.state import S

PERCENTILE = parse("d%")


def check(play: Play[S], action: MakeCheck) -> None:
    actor, extras = play.state[action.actor], play.system.extras
    if actor.status == "left":
        raise NotNow("not_active", f"{actor.name} has left the fight, and makes no checks.")
    dice = check_dice(extras, action)
    roll = play.roll(action.roller, "check", dice)
    if action.secret:  # The die is the GM's, and what is added to it is still the actor's.
        roll = actor.modified(roll.plus(action.modifier, "modifier"), "check")
    roll = extras.bonus(roll, actor, action.name)
    made = Checked(
        actor=actor.id, name=action.name, secret=action.secret, plain=dice != extras.die, roll=roll, success=None
    )
    if action.against is not None:
        made = made.but(against=action.against, success=roll.total >= action.against)
    elif action.under is not None:
        under = Sum.of(action.under).with_steps(roll.steps)
        made = made.but(roll=Sum.of(roll.base), under=under, success=roll.base <= under.total)
    play.emit(made)


def check_dice(extras: Extras[Any], action: MakeCheck) -> Formula:
    if action.formula:
        return parse(action.formula)
    return extras.die if action.under is None else PERCENTILE


def saves(play: Play[S], id: str, save: Save) -> bool:
    roll = play.system.extras.bonus(play.roll(id, "save"), play.state[id], save.name)
    success = roll.total >= save.against
    play.emit(Checked(actor=id, name=save.name, save=True, roll=roll, against=save.against, success=success))
    return success
