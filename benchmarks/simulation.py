"""Simulated play and exact odds, in CPU time on one core, and how well the bots play."""

import time
from statistics import median

from benchmarks.mirrors import against_chance, figures, mirror, played
from benchmarks.rig import Result
from rules.odds.answers import answers, odds
from rules.registry import ENGINES
from rules.simulation.runs import moves

FIGHTS, SECONDS, ODDS_MS, BEATS_CHANCE = 1000, 10, 50, 0.7


async def measure() -> list[Result]:
    return [result(name) for result in (_speed, _odds, _skill) for name in ENGINES]


def _speed(name: str) -> Result:
    began = time.process_time()
    actions = played(mirror(name), FIGHTS).actions
    seconds = time.process_time() - began
    found = Result(
        f"{FIGHTS:,} one-on-one fights, {name}", f"{seconds:.1f} s; {actions / seconds:,.0f} actions a second"
    )
    return found._replace(target=f"< {SECONDS} s", met=seconds < SECONDS) if name == "palladium" else found


def _odds(name: str) -> Result:
    """At each moment of some mirror matches at which there is something to answer."""
    scenario, taken = mirror(name), []
    for state in (move.decision.state for run in range(1, 11) for move in moves(scenario, run)):
        began = time.process_time()
        if [each for id in state.awaited for each in odds(scenario.engine, state, answers(scenario.engine, state, id))]:
            taken.append(1000 * (time.process_time() - began))
    usual = median(taken)
    return Result(
        f"odds, {name}", f"median {usual:.1f} ms, slowest {max(taken):.1f} ms", f"< {ODDS_MS} ms", usual < ODDS_MS
    )


def _skill(name: str) -> Result:
    chance = figures(against_chance(name), FIGHTS).sides[0].chance
    return Result(f"bot against chance, {name}", f"wins {chance:.1%}", f">= {BEATS_CHANCE:.0%}", chance >= BEATS_CHANCE)
