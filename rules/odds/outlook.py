"""What to expect of a roll, on average."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.odds.throws import Throw


class Outlook(NamedTuple):
    success: float = 0
    damage: float = 0
    down: float = 0
    stopped: float = 0
    """The attacks stopped. It tells apart results that cost the same health, such as a knockdown and a miss."""


def averaged(throws: Sequence[Throw], outlook: Callable[[Throw], Outlook]) -> Outlook:
    """Where two throws have the same outlook, so has each between them, and those are not tried.

    That holds while no rule gives a middling roll something that both a lower and a higher one lack.
    """
    last = len(throws) - 1
    found = {end: outlook(throws[end]) for end in {0, last}}
    gaps = [(0, last)]
    while gaps:
        low, high = gaps.pop()
        if found[low] == found[high]:
            found |= dict.fromkeys(range(low, high), found[low])
        elif high - low > 1:
            middle = (low + high) // 2
            found[middle] = outlook(throws[middle])
            gaps += [(low, middle), (middle, high)]
    if found[0] == found[last]:
        return found[0]
    ways = sum(throw.ways for throw in throws)
    chances = [throw.ways / ways for throw in throws]
    parts = zip(*(found[position] for position in range(len(throws))), strict=True)
    return Outlook(*(sum(chance * value for chance, value in zip(chances, part, strict=True)) for part in parts))
