"""Runs, and what is made of them."""

import random
from collections import Counter

import pytest

from benchmarks.mirrors import figures, mirror, played
from events.formula import parse
from rules.dice.seeded import SeededDice
from rules.registry import ENGINES
from rules.simulation.plans import Plan
from rules.simulation.progress import Progress, Tally, advance
from rules.simulation.report import interval, result
from rules.simulation.runs import STEPS, STEPS_A_COMBATANT


@pytest.mark.parametrize("name", ENGINES)
def test_the_answer_is_the_same_however_it_is_sliced(name):
    engine, state, *_ = mirror(name)
    variation = {"actions": [{"type": "adjust", "actor": "a", "set": {"side": "x"}}, {"type": "start"}]}
    scenarios = Plan(seed=5, variations=[variation]).scenarios(engine, state)
    rng, sliced, pauses = random.Random(1), Progress.fresh(2), 0
    while sliced.done < 30:
        sliced = advance(scenarios, 15, sliced, lambda: rng.random() < 0.3)
        sliced = Progress.model_validate_json(sliced.model_dump_json())
        pauses += bool(sliced.pause)
    assert pauses > 30
    assert sliced == advance(scenarios, 15, Progress.fresh(2), lambda: False)
    assert [list(tally.wins) for tally in sliced.tallies] == [["a", "b"], ["x", "b"]]


def test_a_variation_that_changes_nothing_meets_the_same_dice():
    engine, state, *_ = mirror("palladium")
    scenarios = Plan(seed=5, variations=[{"actions": [{"type": "ruling", "note": "Rain."}]}]).scenarios(engine, state)
    as_it_stands, varied = advance(scenarios, 40, Progress.fresh(2), lambda: False).tallies
    assert varied == as_it_stands


def test_another_seed_gives_other_runs():
    assert played(mirror("duel"), 10) != played(mirror("duel")._replace(seed=2), 10)


def test_seeded_dice_are_even_over_a_long_throw_and_over_steps():
    long = Counter(face for run in range(60) for face in SeededDice(1, run, 0).throw(parse("100D1000")))
    short = Counter(SeededDice(1, 1, step).throw(parse("1D6"))[0] for step in range(6000))
    for counts in (Counter(face % 6 for face in long.elements()), short):
        assert len(counts) == 6
        assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 20.5  # Chi-squared, at 0.1%.


def test_a_fight_that_nobody_can_win_stops_at_the_step_limit():
    stalemate = played(mirror("fudge", armor=99), 1)
    found = result("", stalemate.tallies[0])
    assert stalemate.actions == STEPS + 2 * STEPS_A_COMBATANT
    assert (found.unfinished, found.rounds, [side.sample_run for side in found.sides]) == (1, None, [None, None])


def test_standing_orders_count_toward_the_step_limit():
    endless = mirror("duel", hp=10**6, modifiers={"block": 99}, orders="always counter")
    assert STEPS < played(endless, 1).actions < 2 * STEPS


def test_every_run_is_a_win_a_draw_or_unfinished():
    found = figures(mirror("palladium", hp=8, sdc=0, orders="always simultaneous"), 100)
    a, b = found.sides
    assert found.draws > 0
    assert a.wins + b.wins + found.draws + found.unfinished == 100
    assert [each.down for each in found.combatants] == [(b.wins + found.draws) / 100, (a.wins + found.draws) / 100]


def test_a_duel_that_ends_in_the_first_exchange_took_one_round():
    found = figures(mirror("duel", hp=1, modifiers={"attack": 50}), 5)
    assert (found.rounds.min, found.rounds.max) == (1, 1)


def test_the_spread_of_rounds():
    rounds = result("", Tally(runs=20, rounds={5: 9, 1: 2, 3: 8, 9: 1})).rounds
    assert (rounds.min, rounds.p10, rounds.median, rounds.p90, rounds.max, rounds.mean) == (1, 1, 3, 5, 9, 4)


def test_the_interval_is_wilsons():
    assert interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert interval(10, 10) == pytest.approx((0.7225, 1), abs=1e-4)
