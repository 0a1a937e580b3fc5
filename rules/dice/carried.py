"""The dice of an action that is decided again after a correction: those that it had, and new ones if it needs more."""

from collections.abc import Sequence
from typing import NamedTuple

from events.formula import Formula
from events.record import Origin
from events.rolls import Roll, Source
from rules.dice.source import Dice


class Made(NamedTuple):
    """A roll that no person gave, and where it was first made."""

    roll: Roll
    origin: Origin


class CarriedDice:
    def __init__(self, made: Sequence[Made], given: Sequence[Roll], fresh: Dice) -> None:
        self.unused, self.fresh, self._given = list(made), fresh, given
        self.origins: list[Origin | None] = []
        """One for each roll that was asked for, and None for a new one."""

    @property
    def source(self) -> Source:
        return self.fresh.source

    def throw(self, formula: Formula) -> tuple[int, ...] | None:
        return self.fresh.throw(formula)

    def take(self, combatant: str, purpose: str, formula: Formula) -> Roll | None:
        for made in self.unused:
            if (made.roll.combatant, made.roll.purpose, made.roll.formula) == (combatant, purpose, formula.text):
                self.unused.remove(made)
                self.origins.append(made.origin)
                return made.roll
        self.origins.append(None)
        return None

    def as_first_given(self, roll: Roll) -> Roll:
        """An action keeps only the faces of a tabletop's roll. This gives them their source again."""
        return next((old for old in self._given if old.but(source=roll.source) == roll), roll)


class NotYetRolled(Exception):
    pass


class NoDice:
    """Stands for the server's dice where a roll that it has yet to make must stay unknown."""

    source: Source = "server"

    def throw(self, formula: Formula) -> tuple[int, ...]:
        raise NotYetRolled
