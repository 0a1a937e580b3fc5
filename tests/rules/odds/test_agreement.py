"""The odds take short cuts. These tests take none: they put every throw, or many, through `decide` itself."""

import random
from importlib import import_module
from itertools import islice
from math import sqrt

import pytest

from events.formula import parse
from rules.dice.seeded import SeededDice
from rules.odds.answers import answers, odds
from rules.odds.forecast import ScriptedDice
from rules.odds.throws import throws
from rules.registry import ENGINES
from tests.rules.duel.fights import duel
from tests.rules.fudge.fights import fencers
from tests.rules.palladium.fights import given
from tests.rules.random_play import LooseDice, random_sheet


class TooMany(Exception):
    pass


def situations(name):
    """Moments of random fights, each with the answers of someone who is asked. Nobody has standing orders."""
    engine, cast, rng = ENGINES[name], import_module(f"tests.rules.{name}.cast").CAST, random.Random(1)
    while True:
        sheets = [engine.system.sheet(**random_sheet(cast, rng, n) | {"orders": None}) for n in range(3)]
        state = engine.open(engine.system.options(**cast.options(rng)), sheets).state
        for seq in range(30):
            if not (choices := engine.choices(state)):
                break
            state = engine.decide(state, rng.choice(choices), LooseDice(rng), seq).state
            if state.awaited and (deeds := answers(engine, state, state.awaited[0])):
                yield state, rng.choice(deeds)


def later_answer(engine, state, id):
    if state.prompts and engine.system.tactics.threats(state, id):
        return next(deed for deed in engine.choices(state) if deed.type in ("take_hit", "roll_lock"))
    return None


def ending(engine, start, answer, events, end):
    health, id = engine.system.health, answer.actor
    return (
        engine.system.tactics.verdict(start, answer, events),
        health(start[id])[0] - health(end[id])[0],
        not end[id].active,
    )


def every_way(engine, start, answer, allowance):
    """The chance and the ending of each way that the dice can fall."""
    ways = [(1, start, answer, (), [])]
    for _ in range(allowance):
        if not ways:
            return
        chance, state, deed, script, events = ways.pop()
        decision = engine.decide(state, deed, ScriptedDice(script), 0)
        if decision.state.waiting:
            each = throws(parse(decision.state.prompts[0].formula))
            total = sum(throw.ways for throw in each)
            ways += [(chance * throw.ways / total, state, deed, (*script, throw.faces), events) for throw in each]
        elif deed := later_answer(engine, decision.state, answer.actor):
            ways.append((chance, decision.state, deed, (), events + decision.events))
        else:
            yield chance, ending(engine, start, answer, events + decision.events, decision.state)
    raise TooMany


@pytest.mark.parametrize("name", ENGINES)
def test_odds_equal_the_sum_over_every_throw(name):
    engine, compared = ENGINES[name], 0
    for state, answer in islice(situations(name), 50):
        try:
            ways = list(every_way(engine, state, answer, 1000))
        except TooMany:
            continue
        (found,) = odds(engine, state, [answer])
        expected = [sum(chance * bool(end[0]) for chance, end in ways)]
        expected += [sum(chance * end[part] for chance, end in ways) for part in (1, 2)]
        assert [found.success, found.expected_damage, found.down] == pytest.approx(expected, abs=1e-9), answer
        compared += 1
    assert compared >= 35


@pytest.mark.parametrize(
    "table",
    [
        given(b={"hp": 5, "sdc": 0}).when("strike", "a", target="b", weapon="club", rolls={"strike": 12}),
        fencers(b={"body": 2}).attack(1),
        duel(b={"hp": 8, "weapons": [{"id": "saber"}]}).attacks("a", "b", 9),
    ],
    ids=lambda table: table.state.system,
)
def test_odds_agree_with_sampled_play(table):
    engine, start, samples = table.engine, table.state, 2000
    found = odds(engine, start, answers(engine, start, "b"))[0]
    endings = []
    for run in range(samples):
        state, deed, events = start, found.action, []
        while deed:
            decision = engine.decide(state, deed, SeededDice(1, run, len(events)), 0)
            state, events = decision.state, events + decision.events
            deed = later_answer(engine, state, "b")
        endings.append(ending(engine, start, found.action, events, state))
    for exact, sampled in zip(
        (found.success, found.expected_damage, found.down), zip(*endings, strict=True), strict=True
    ):
        mean = sum(sampled) / samples
        error = sqrt(sum((each - mean) ** 2 for each in sampled)) / samples
        assert abs(exact - mean) < 4 * error
