"""Every value that a formula can come to, found by totals and never face by face."""

from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate
from operator import add, mul
from typing import NamedTuple

from events.formula import Formula, Pool

MAX_VALUES, MAX_PAIRS = 600, 5000


class TooLarge(Exception):
    """Working this out would take too long."""


class Throw(NamedTuple):
    faces: tuple[int, ...]
    """One way to get a value."""
    ways: int
    """How many there are."""


_Spread = dict[int, Throw]


@lru_cache(maxsize=256)
def throws(formula: Formula) -> tuple[Throw, ...]:
    """A throw for each value, lowest first."""
    spread = {0: Throw((), 1)}
    for factor, pools in formula.terms:
        term = {factor: Throw((), 1)}
        for pool in pools:
            term = _combined(term, _totals(pool), mul)
        spread = _combined(spread, term, add)
    return tuple(spread[value] for value in sorted(spread))


def _totals(pool: Pool) -> _Spread:
    sides = len(pool.faces)
    if pool.dice * (sides - 1) >= MAX_VALUES:
        raise TooLarge
    ways = [1]
    for _ in range(pool.dice):  # With one more die, a total is reached from the `sides` totals below it.
        sums = [0, *accumulate(ways)]
        ways = [sums[min(n + 1, len(ways))] - sums[max(n + 1 - sides, 0)] for n in range(len(ways) + sides - 1)]
    return {pool.dice * pool.faces[0] + pips: Throw(_faces(pool, pips), count) for pips, count in enumerate(ways)}


def _faces(pool: Pool, pips: int) -> tuple[int, ...]:
    """Faces that come to `pips` more than the lowest."""
    each, odd = divmod(pips, pool.dice)
    return tuple(pool.faces[each + (die < odd)] for die in range(pool.dice))


def _combined(left: _Spread, right: _Spread, operation: Callable[[int, int], int]) -> _Spread:
    if len(left) * len(right) > MAX_PAIRS:
        raise TooLarge
    spread: _Spread = {}
    for a, first in left.items():
        for b, second in right.items():
            value = operation(a, b)
            faces, ways = spread.get(value) or (first.faces + second.faces, 0)
            spread[value] = Throw(faces, ways + first.ways * second.ways)
    if len(spread) > MAX_VALUES:
        raise TooLarge
    return spread
