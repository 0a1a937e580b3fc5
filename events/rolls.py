"""Rolls: as people give them, as records keep them, and the arithmetic made from them."""

from collections.abc import Iterable
from functools import lru_cache
from operator import not_
from typing import Annotated, Any, Literal, Self

from pydantic import Field, ValidationError, ValidatorFunctionWrapHandler, WrapValidator

from events.formula import parse
from events.model import Input, Int, Json, Model
from events.secrecy import GM, Sealed, Who

Source = Literal["server", "table", "foundry", "roll20", "simulated"]


class Total(Input):
    total: Int
    """The sum of the faces, for a formula with one kind of die."""


class FoundryRoll(Input):
    foundry: Json | str


class Roll20Roll(Input):
    roll20: Json | str


def _one_message(value: Any, read: ValidatorFunctionWrapHandler) -> Any:
    try:
        return read(value)
    except ValidationError:
        raise ValueError(
            'Give a face, a list of faces, Fudge dice such as "+0-+", a `total`, or a roll from `foundry` or `roll20`.'
        ) from None


Faces = Annotated[tuple[Int, ...], Field(max_length=400)]
Given = Annotated[
    Int | Faces | Annotated[str, Field(max_length=400)] | Total | FoundryRoll | Roll20Roll, WrapValidator(_one_message)
]


class Rolling(Model):
    """A roll, or the asking for one."""

    combatant: Who
    """`_gm_` for a roll that is the GM's own: a secret one, or that of an effect with no actor."""

    @property
    def gm_only(self) -> bool:
        return self.combatant == GM


class Roll(Rolling):
    purpose: str
    formula: str
    faces: tuple[int, ...]
    """Empty when only the total of several dice was given: a log does not invent faces."""
    total: int
    """The sum of the faces, before any bonus or multiplier."""
    source: Source

    @property
    def value(self) -> int:
        return _value(self.formula, self.faces) if self.faces else parse(self.formula).value_of_total(self.total)

    def __str__(self) -> str:
        return f"{self.purpose} {self.formula} = {self.value}"


@lru_cache(maxsize=4096)
def _value(formula: str, faces: tuple[int, ...]) -> int:
    return parse(formula).value(faces)


Kept = Sealed[Roll | None]
"""A roll that was given early, and waits unseen until it is needed."""


class Step(Model):
    op: Literal["add", "multiply", "halve_down", "halve_up", "at_least", "at_most"]
    value: int
    label: str
    secret: bool = Field(default=False, exclude_if=not_)
    """Whether the label is that of a secret condition. It is left out when false."""

    def __str__(self) -> str:
        if self.op == "add":
            sign = f" {'-' if self.value < 0 else '+'} {abs(self.value)}"
        else:
            sign = _SIGNS[self.op].format(self.value)
        return f"{sign} {self.label}".rstrip()


@lru_cache(maxsize=4096)
def _step(op: Any, value: int, label: str) -> Step:
    """A fight uses the same few again and again, so each is validated once."""
    return Step(op=op, value=value, label=label)


_SIGNS = {
    "multiply": " × {}",
    "halve_down": ", halved",
    "halve_up": ", halved",
    "at_least": ", at least {}",
    "at_most": ", at most {}",
}
_LOOSENESS = {"multiply": 0, "add": 1}
"""How loosely each step binds. One that is written after a comma is loosest of all."""


class Sum(Model):
    """A number with its working, left to right. A step that changes nothing is not written down."""

    base: int
    """What the dice came to, or the number that the sum starts from."""
    steps: tuple[Step, ...]
    total: int

    @classmethod
    @lru_cache(maxsize=1024)
    def of(cls, base: int) -> Self:
        return cls(base=base, steps=(), total=base)

    def plus(self, value: int, label: str) -> Self:
        return self._then("add", value, label, self.total + value) if value else self

    def with_steps(self, steps: Iterable[Step]) -> Self:
        """For steps that all add."""
        added = tuple(step for step in steps if step.value)
        return self.but(steps=self.steps + added, total=self.total + sum(step.value for step in added))

    def without_secrets(self) -> Self:
        """The same object, if it has none."""
        if not any(step.secret for step in self.steps):
            return self
        return self.but(steps=tuple(step.but(label="", secret=False) if step.secret else step for step in self.steps))

    def times(self, value: int, label: str) -> Self:
        return self._then("multiply", value, label, self.total * value)

    def halved(self, label: str = "", *, up: bool = False) -> Self:
        return self._then("halve_up" if up else "halve_down", 2, label, (self.total + up) // 2)

    def at_least(self, value: int) -> Self:
        return self._then("at_least", value, "", max(self.total, value))

    def at_most(self, value: int) -> Self:
        return self._then("at_most", value, "", min(self.total, value))

    def _then(self, op: Any, value: int, label: str, total: int) -> Self:
        if total == self.total:
            return self
        return self.but(steps=(*self.steps, _step(op, value, label)), total=total)

    @property
    def working(self) -> str:
        """`(7 + 2 PS) × 2 critical + 1 magic`: bracketed, so that it is right as arithmetic."""
        text, loosest = str(self.base), 0
        for step in self.steps:
            looseness = _LOOSENESS.get(step.op, 2)
            text = f"({text}){step}" if looseness < loosest else f"{text}{step}"
            loosest = looseness
        return text
