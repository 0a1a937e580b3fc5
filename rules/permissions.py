"""What a role may declare, and what a dice mode allows. The referee enforces these, and the verifier checks them."""

from events.actions import Action, Deed, NextRound
from events.checks import MakeCheck
from events.notices import Notice
from events.timeline import DiceMode
from rules.refusals import Malformed

_DECLARES: dict[str, tuple[type[Action], ...]] = {"player": (Deed, Notice), "clock": (Deed, NextRound), "bot": (Deed,)}


def may_declare(role: str, action: type[Action] | None) -> bool:
    """`action` is None for what is no action of the system's, such as a rewind."""
    return role == "gm" or (action is not None and issubclass(action, _DECLARES.get(role, ())))


def may_give_modifier(role: str, dice: DiceMode) -> bool:
    """Whoever may not give a roll must not choose what is added to it either."""
    return role == "gm" or takes_given_rolls(dice)


def reserved_field(role: str, dice: DiceMode, action: Action) -> str | None:
    """A field of a deed that only a GM may give, if someone else has given one."""
    if role == "gm" or not isinstance(action, Deed | Notice):
        return None
    if isinstance(action, MakeCheck) and action.secret:
        return "secret"
    judged = () if may_give_modifier(role, dice) else action.gm_judges
    return next((name for name in judged if getattr(action, name) != type(action).model_fields[name].default), None)


def takes_given_rolls(dice: str) -> bool:
    return dice != "server"


def check_given_rolls(dice: DiceMode, rolls: object) -> None:
    if rolls and not takes_given_rolls(dice):
        raise Malformed("bad_roll", "In this encounter the server makes every roll: leave `rolls` out.")
