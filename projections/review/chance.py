"""How often a fair die does at least as oddly as one did. `counts` says how often each face came up, lowest first."""

from collections.abc import Sequence
from math import comb, erfc, exp, lgamma, log, sqrt

EXACT_UP_TO = 100
ROLLS_A_FACE = 5
"""With fewer than this expected on each face, the chi-squared distribution is a poor fit."""


def of_average(counts: Sequence[int]) -> float:
    """The chance of an average so far from the middle, on either side."""
    sides, rolls = len(counts), sum(counts)
    pips = sum(face * count for face, count in enumerate(counts))
    low = min(pips, rolls * (sides - 1) - pips)  # The sum is symmetric, so a high one is as likely as its mirror.
    if rolls > EXACT_UP_TO:
        deviation = sqrt(rolls * (sides**2 - 1) / 12)
        return min(1.0, erfc((rolls * (sides - 1) / 2 - low - 0.5) / deviation / sqrt(2)))
    # Count the ways to roll `low` or less: as if dice had no top face, then correct for those that went past it.
    ways: int = sum(
        (-1) ** past * comb(rolls, past) * comb(low - past * sides + rolls, rolls) for past in range(low // sides + 1)
    )
    return min(1.0, float(2 * ways / sides**rolls))


def of_spread(counts: Sequence[int]) -> float | None:
    """The chance of counts so uneven, by Pearson's chi-squared test. None if there are too few rolls for it."""
    expected = sum(counts) / len(counts)
    if expected < ROLLS_A_FACE:
        return None
    return chi_squared_tail(sum((count - expected) ** 2 for count in counts) / expected, len(counts) - 1)


def chi_squared_tail(statistic: float, freedom: int) -> float:
    """For whole degrees of freedom, the upper incomplete gamma function is a finite sum."""
    if not (half := statistic / 2):
        return 1.0
    powers = (step + freedom % 2 / 2 for step in range(freedom // 2))
    series = sum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(1.0, series + (erfc(sqrt(half)) if freedom % 2 else 0))
