"""The one interface through which dice reach the rules."""

from typing import Protocol

from events.formula import Formula
from events.rolls import Source


class Dice(Protocol):
    @property
    def source(self) -> Source: ...

    def throw(self, formula: Formula) -> tuple[int, ...] | None:
        """A face for each die of the formula, or None if a person must roll it."""


class TableDice:
    """Rolls nothing: every die is in somebody's hand."""

    source: Source = "table"

    def throw(self, formula: Formula) -> None:
        return None


class RollNeeded(Exception):
    def __init__(self, combatant: str, purpose: str, formula: Formula) -> None:
        self.combatant, self.purpose, self.formula = combatant, purpose, formula
