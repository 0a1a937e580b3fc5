"""Dice formulas, read as people write them: `2D6+4`, `d%`, `4dF`, `(1D4+1)x10 M.D.`, `3D4 + P.S. bonus`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from math import prod
from typing import Annotated, NamedTuple, NoReturn

from pydantic import AfterValidator, Field

from events.intake import new_only

MAX_LENGTH, MAX_DICE, MAX_SIDES, MAX_VALUE, MAX_BRACKETS = 200, 100, 1000, 10**9, 20
FUDGE_FACES = range(-1, 2)

_SPACE = r"[\s\u200b\u2060\ufeff]*"
_NUMBER = r"(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)"
_GAP = re.compile(_SPACE)
_FACTOR = re.compile(rf"(?:({_NUMBER}){_SPACE})?[dD]{_SPACE}({_NUMBER}|%|[fF])|({_NUMBER})")
TIMES = "xX×*"
DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe58\ufe63\uff0d"
_SIGN = re.compile(rf"(\+|plus\b)|[{DASHES}]|minus\b", re.IGNORECASE)
_BRACKETS = {"(": ")", "[": "]"}
_REMARK = re.compile(
    rf"""[\s\u200b\u2060\ufeff()\[\]]*(?:
        (?P<mega>m\.?\s?d\b\.?(?:\s?c\b\.?)?|m\.?d\.?c\.?|mega[\s{DASHES[1:]}-]?damage)
      | (?P<ordinary>s\.?d\.?c\.?|h\.?p\.?|hit\spoints?)
      | (?P<strength>(?:\+|plus\b)\s*(?:(?:p\.?\s?s\.?|str(?:ength)?)(?:\s(?:damage|dmg))?(?:\sbonus)?|damage\sbonus))
      | (?:damage|dmg|points?(?:\sof)?|slashing|piercing|bludgeoning|fire|cold|acid|energy|electrical)\.?
      | (?P<end>\Z)
    )(?![a-z])""",
    re.IGNORECASE | re.VERBOSE,
)
"""What may follow the arithmetic. Any other word could change the number, as in `1D6 per level`."""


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

    @property
    def mean(self) -> float:
        return self.factor * prod(pool.dice * (pool.faces[0] + pool.faces[-1]) / 2 for pool in self.pools)


@dataclass(frozen=True)
class Formula:
    terms: tuple[Term, ...]
    remarks: frozenset[str] = field(default=frozenset(), compare=False)
    """What the words after it said: `mega` or `ordinary` for its unit, and `strength` for "+ P.S. bonus"."""

    @property
    def mega(self) -> bool:
        return "mega" in self.remarks

    @property
    def is_range(self) -> bool:
        """`1D4-3D4` or `2-12`: what is taken away is more than what came before. `1D6-6` is a penalty."""
        for at, term in enumerate(self.terms):
            dice = [each for each in self.terms[:at] if each.pools]
            before = sum(each.mean for each in dice or self.terms[:at])
            if term.factor < 0 and (term.pools or not self.pools) and -term.mean > before:
                return True
        return False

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
    formula = _Reader(text).formula()
    if len(formula.text) > MAX_LENGTH:  # Records keep this spelling, and it must be readable again.
        raise ValueError(f"A dice formula has at most {MAX_LENGTH} characters, with `d6` written out as `1D6`.")
    if sum(pool.dice for pool in formula.pools) > MAX_DICE:
        raise ValueError(f"A dice formula has at most {MAX_DICE} dice.")
    if sum(abs(factor) * prod(p.dice * p.faces[-1] for p in pools) for factor, pools in formula.terms) > MAX_VALUE:
        raise ValueError(f"A dice formula may come to at most {MAX_VALUE:,}.")
    return formula


class _Reader:
    """Recursive descent. Brackets are multiplied out, so that a formula stays a plain sum of terms."""

    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0

    def formula(self) -> Formula:
        terms = self._sum()
        if (remarks := self._remarks()) is None:
            ranged = re.match(r"to\b|~", self.text[self.at :], re.IGNORECASE)
            self._expected("one formula, and not a range" if ranged else "+, -, x or the end")
        if {"mega", "ordinary"} <= remarks:
            self._expected("one unit, and not two")
        return Formula(tuple(terms), remarks)

    def _sum(self, *, signed: bool = False) -> list[Term]:
        """Only a later term may have a sign: `+2` alone is somebody's bonus, and not a formula."""
        terms = self._product(signed=signed)
        while self._remarks() is None:
            if sign := self._sign():
                terms += self._times([Term(sign, ())], self._product(signed=True))
            elif self._next() in _BRACKETS and _SIGN.match(self.text, _skip_space(self.text, self.at + 1)):
                terms += self._factor(signed=True)  # `2D6 (+4)`
            else:
                break
        return terms

    def _product(self, *, signed: bool) -> list[Term]:
        sign = (signed and self._sign()) or 1
        terms = self._times([Term(sign, ())], self._factor(signed=signed))
        while self._next() in set(TIMES):
            self.at += 1
            terms = self._times(terms, self._factor(signed=False))
        return terms

    def _factor(self, *, signed: bool) -> list[Term]:
        if closing := _BRACKETS.get(self._next()):
            if self.text.count("(") + self.text.count("[") > MAX_BRACKETS:
                self._expected(f"at most {MAX_BRACKETS} brackets")
            self.at += 1
            terms = self._sum(signed=signed)
            if self._next() == closing:
                self.at += 1
            elif closing not in self.text[self.at :] or self._remarks() is None:  # `(2D6 M.D.)` closes later.
                self._expected(closing)
            return terms
        found = _FACTOR.match(self.text, self.at) or self._expected("a number or dice such as 2D6")
        self.at = found.end()
        return [Term(_number(found[3]), ()) if found[3] else Term(1, (_pool(self.text, found),))]

    def _times(self, left: list[Term], right: list[Term]) -> list[Term]:
        for several, other in ((left, right), (right, left)):
            if len(several) > 1 and (len(other) > 1 or other[0].pools):  # Its dice would be rolled twice.
                self._expected("a plain number as the multiplier of a sum in brackets")
        return [Term(a.factor * b.factor, a.pools + b.pools) for a in left for b in right]

    def _sign(self) -> int:
        self._next()
        if not (found := _SIGN.match(self.text, self.at)):
            return 0
        self.at = found.end()
        return 1 if found[1] else -1

    def _remarks(self) -> frozenset[str] | None:
        """None unless the rest of the text is remarks."""
        at, kinds = self.at, set[str | None]()
        while found := _REMARK.match(self.text, at):
            if found.lastgroup == "end":
                paired = all(self.text.count(one) == self.text.count(other) for one, other in _BRACKETS.items())
                return frozenset(filter(None, kinds)) if paired else None
            at = found.end()
            kinds.add(found.lastgroup)
        return None

    def _next(self) -> str:
        self.at = _skip_space(self.text, self.at)
        return self.text[self.at : self.at + 1]

    def _expected(self, what: str) -> NoReturn:
        _refuse(self.text, self.at, what)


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


def refuse_range(text: object) -> None:
    if isinstance(text, str) and parse(text).is_range:
        raise ValueError(f"{text!r} is a range, and would be read as a subtraction. Write one formula, such as 2D4.")


FormulaText = Annotated[
    str, Field(max_length=MAX_LENGTH, examples=["2D6+4"]), AfterValidator(_checked), new_only(refuse_range)
]
