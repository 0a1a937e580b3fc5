"""The one interface through which dice reach the rules."""

from typing import Protocol

from events.formula import Formula
from events.rolls import Source


class Dice(Protocol):
    @property
    def source(self) -> Source: ...

    def throw(self, formula: Formula) -> tuple[int, ...] | None:
        """A face for each die of the formula, or None if a person must roll it."""


class AverageDice:
    """For a trial that is never stored: the faces on either side of the middle, by turns."""

    source: Source = "simulated"

    def throw(self, formula: Formula) -> tuple[int, ...]:
        return tuple(die[(len(die) - position % 2) // 2] for position, die in enumerate(formula.dice))


class TableDice:
    """Rolls nothing: every die is in somebody's hand. `unasked` makes the rolls that nobody is ever asked for."""

    source: Source = "table"

    def __init__(self, unasked: Dice | None = None) -> None:
        self.unasked = unasked or AverageDice()

    def throw(self, formula: Formula) -> None:
        return None


class RollNeeded(Exception):
    def __init__(self, combatant: str, purpose: str, formula: Formula) -> None:
        self.combatant, self.purpose, self.formula = combatant, purpose, formula
