"""Dice formulas, read as people write them: `2D6+4`, `d%`, `4dF`, `1D4x10 S.D.C.`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import prod
from typing import Annotated, NamedTuple, NoReturn

from pydantic import AfterValidator, Field

MAX_LENGTH, MAX_DICE, MAX_SIDES, MAX_VALUE = 200, 100, 1000, 10**9
FUDGE_FACES = range(-1, 2)

_SPACE = r"[\s\u200b\u2060\ufeff]*"
_NUMBER = r"(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)"
_GAP = re.compile(_SPACE)
_FACTOR = re.compile(rf"(?:({_NUMBER}){_SPACE})?[dD]{_SPACE}({_NUMBER}|%|[fF])|({_NUMBER})")
_UNIT = re.compile(rf"(?:s\.?d\.?c\.?|h\.?p\.?|hit\spoints?)?{_SPACE}\Z", re.IGNORECASE)
TIMES = "xX×*"
DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe58\ufe63\uff0d"


class Pool(NamedTuple):
    """Some dice of one kind, such as 2D6."""

    dice: int
    faces: range

    def __str__(self) -> str:
        return f"{self.dice}dF" if self.faces == FUDGE_FACES else f"{self.dice}D{len(self.faces)}"


class Term(NamedTuple):
    """A signed number, times the sum of each of its pools."""

    factor: int
    pools: tuple[Pool, ...]


@dataclass(frozen=True)
class Formula:
    terms: tuple[Term, ...]

    @cached_property
    def pools(self) -> tuple[Pool, ...]:
        return tuple(pool for term in self.terms for pool in term.pools)

    @cached_property
    def dice(self) -> tuple[range, ...]:
        """The faces of each die, in the order written."""
        return tuple(pool.faces for pool in self.pools for _ in range(pool.dice))

    @cached_property
    def text(self) -> str:
        """The one spelling that records use."""
        parts = []
        for factor, pools in self.terms:
            number = [] if pools and abs(factor) == 1 else [str(abs(factor))]
            parts.append(("-" if factor < 0 else "+") + "x".join([*map(str, pools), *number]))
        return "".join(parts).removeprefix("+")

    @cached_property
    def takes_a_total(self) -> bool:
        """Whether the sum of the faces is enough to know the value."""
        kinds = {(term.factor, term.pools[0].faces) for term in self.terms if term.pools}
        return len(kinds) == 1 and all(len(term.pools) <= 1 for term in self.terms)

    def value(self, faces: Sequence[int]) -> int:
        value = start = 0
        for factor, pools in self.terms:
            for pool in pools:
                factor *= sum(faces[start : start + pool.dice])
                start += pool.dice
            value += factor
        return value

    def value_of_total(self, total: int) -> int:
        return self.value([total])


@lru_cache(maxsize=4096)
def parse(text: str) -> Formula:
    """Raises `ValueError`, with the position, for anything that is not a formula."""
    if len(text) > MAX_LENGTH:
        raise ValueError(f"A dice formula has at most {MAX_LENGTH} characters.")
    formula = Formula(tuple(_terms(text)))
    if len(formula.text) > MAX_LENGTH:  # Records keep this spelling, and it must be readable again.
        raise ValueError(f"A dice formula has at most {MAX_LENGTH} characters, with `d6` written out as `1D6`.")
    if sum(pool.dice for pool in formula.pools) > MAX_DICE:
        raise ValueError(f"A dice formula has at most {MAX_DICE} dice.")
    if sum(abs(factor) * prod(p.dice * p.faces[-1] for p in pools) for factor, pools in formula.terms) > MAX_VALUE:
        raise ValueError(f"A dice formula may come to at most {MAX_VALUE:,}.")
    return formula


def _terms(text: str) -> Iterator[Term]:
    at, term = 0, Term(1, ())
    while True:
        at = _skip_space(text, at)
        found = _FACTOR.match(text, at) or _refuse(text, at, "a number or dice such as 2D6")
        if found[3]:
            term = Term(term.factor * _number(found[3]), term.pools)
        else:
            term = Term(term.factor, (*term.pools, _pool(text, found)))
        at = _skip_space(text, found.end())
        if _UNIT.match(text, at):
            yield term
            return
        if text[at] in "+" + DASHES:
            yield term
            term = Term(1 if text[at] == "+" else -1, ())
        elif text[at] not in TIMES:
            _refuse(text, at, "+, -, x or the end")
        at += 1


def _pool(text: str, found: re.Match[str]) -> Pool:
    dice = _number(found[1] or "1")
    if not 1 <= dice <= MAX_DICE:
        _refuse(text, found.start(), f"1 to {MAX_DICE} dice")
    if found[2] in "fF":
        return Pool(dice, FUDGE_FACES)
    sides = 100 if found[2] == "%" else _number(found[2])
    if not 1 <= sides <= MAX_SIDES:
        _refuse(text, found.start(2), f"1 to {MAX_SIDES:,} sides")
    return Pool(dice, range(1, sides + 1))


def _number(digits: str) -> int:
    return int(digits.replace(",", ""))


def _skip_space(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def _refuse(text: str, at: int, expected: str) -> NoReturn:
    raise ValueError(f"Cannot read the dice formula {text!r} at position {at + 1}: expected {expected}.")


def _checked(text: str) -> str:
    parse(text)
    return text


FormulaText = Annotated[str, Field(max_length=MAX_LENGTH, examples=["2D6+4"]), AfterValidator(_checked)]
