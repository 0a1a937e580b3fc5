"""A check: a roll that the rules did not ask for, such as a save, a skill or morale."""

from typing import Annotated, Literal, Self

from pydantic import model_validator

from events.actions import Deed, example
from events.common import Event
from events.conditions import Concealable
from events.formula import FormulaText
from events.model import Flag, Int
from events.names import Name
from events.rolls import Sum
from events.secrecy import GM, Of, Public, Sealed, Who


class MakeCheck(Deed):
    """Roll a save, a skill or anything else, at any time. It takes no turn. Rolls `check`."""

    model_config = example(type="check", actor="kara", name="poison", against=14)
    gm_judges = (*Deed.gm_judges, "formula")
    on_turn = False
    type: Public[Literal["check"]] = "check"
    name: Public[Name]
    """The entry of the sheet's `checks` that adds to it."""
    against: Public[Int | None] = None
    """It succeeds at this or more."""
    under: Int | None = None
    """For percentile skills: d% succeeds at this or less, and a bonus raises it."""
    formula: FormulaText | None = None
    """In place of the system's die."""
    secret: Sealed[Flag] = False
    """The GM's only. The GM rolls it, and players see nothing of it."""

    @model_validator(mode="after")
    def _has_one_number(self) -> Self:
        if self.against is not None and self.under is not None:
            raise ValueError("A check has one number to meet: give `against` or `under`, and not both.")
        return self

    @property
    def gm_only(self) -> bool:
        return self.secret

    @property
    def roller(self) -> str:
        return GM if self.secret else self.actor


class Checked(Event, Concealable):
    type: Public[Literal["checked"]] = "checked"
    actor: Who
    name: Public[str]
    save: Public[bool] = False
    """Whether an effect called for it."""
    plain: Public[bool] = False
    """Whether it was rolled on other dice than the system's."""
    roll: Annotated[Sum, Of("actor", total_aloud=True)]
    against: Public[int | None] = None
    under: Annotated[Sum | None, Of("actor")] = None
    """With the bonuses that raise it."""
    success: Public[bool | None]
    """Null when it had no number to meet."""
