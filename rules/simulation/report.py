"""What a variation's runs come to."""

from bisect import bisect_left
from itertools import accumulate
from math import sqrt

from pydantic import BaseModel, ConfigDict

from rules.simulation.progress import Tally

Z_95 = 1.959964


class _Figures(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class SideResult(_Figures):
    side: str
    wins: int
    chance: float
    low: float
    """With `high`, the 95% confidence interval of `chance`."""
    high: float
    sample_run: int | None
    """The first run that this side won."""


class CombatantResult(_Figures):
    id: str
    name: str
    side: str
    down: float
    """The chance of being down at the end."""


class RoundCount(_Figures):
    round: int
    runs: int


class Rounds(_Figures):
    """The round in which the fight was decided."""

    mean: float
    min: int
    p10: int
    median: int
    p90: int
    max: int
    counts: list[RoundCount]


class Result(_Figures):
    name: str
    runs: int
    """Those played so far. The rest is about these."""
    sides: list[SideResult]
    draws: int
    """Runs that left nobody standing."""
    unfinished: int
    """Runs that reached the step limit."""
    rounds: Rounds | None
    combatants: list[CombatantResult]


def result(name: str, tally: Tally) -> Result:
    runs, sides = tally.runs, []
    for side, wins in tally.wins.items():
        low, high = interval(wins.count, runs)
        chance = wins.count / runs
        sides.append(
            SideResult(side=side, wins=wins.count, chance=chance, low=low, high=high, sample_run=wins.first_run)
        )
    return Result(
        name=name,
        runs=runs,
        sides=sides,
        draws=tally.draws,
        unfinished=tally.unfinished,
        rounds=_rounds(tally.rounds) if tally.rounds else None,
        combatants=[
            CombatantResult(id=id, name=fate.name, side=fate.side, down=fate.down / runs)
            for id, fate in tally.fates.items()
        ],
    )


def interval(wins: int, runs: int) -> tuple[float, float]:
    """Wilson's, which stays honest for a side that never wins or always does."""
    middle = (wins + Z_95**2 / 2) / (runs + Z_95**2)
    margin = Z_95 * sqrt(wins * (runs - wins) / runs + Z_95**2 / 4) / (runs + Z_95**2)
    return round(abs(middle - margin), 6), round(middle + margin, 6)


def _rounds(counts: dict[int, int]) -> Rounds:
    rounds = sorted(counts)
    running = list(accumulate(counts[each] for each in rounds))
    p10, median, p90 = (rounds[bisect_left(running, running[-1] * tenths / 10)] for tenths in (1, 5, 9))
    return Rounds(
        mean=round(sum(each * counts[each] for each in rounds) / running[-1], 3),
        min=rounds[0],
        p10=p10,
        median=median,
        p90=p90,
        max=rounds[-1],
        counts=[RoundCount(round=each, runs=counts[each]) for each in rounds],
    )
