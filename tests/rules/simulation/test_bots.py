"""How the bots play, as `docs/odds.md` tells it."""

import random
from functools import partial
from importlib import import_module

import pytest

from benchmarks.mirrors import against_chance, figures, mirror
from rules.dice.seeded import SeededDice
from rules.registry import ENGINES
from rules.simulation import runs
from rules.simulation.runs import Scenario, moves
from tests.rules.duel.fights import GUNNER, SABER, a_and_b_locked, a_holds_b, apart, duel
from tests.rules.fudge.fights import SWORD, fencers
from tests.rules.palladium.fights import ARCHER, PAIRED, given, pinned
from tests.rules.random_play import random_sheet

FRAIL = {"hp": 3, "sdc": 0}
UNTRAINED = {"hand_to_hand": False}
ONE_SWORD = {"weapons": [{"id": "sword", "damage": "2D6"}]}


def does(table):
    return tuple(next(moves(Scenario(table.engine, table.state, 1), 1)).action.declared().values())


HABITS = {
    "strikes the weakest foe hardest": (given(c=FRAIL), ("strike", "a", "c", "sword")),
    "spares a friend": (given(a={"side": "x"}, c=FRAIL | {"side": "x"}), ("strike", "a", "b", "sword")),
    "parries for free": (given().strike(12), ("parry", "b", "sword")),
    "does both with paired weapons": (given(b=PAIRED).strike(12), ("simultaneous", "b", "sword", "club")),
    "strikes back rather than pay": (given(b=UNTRAINED).strike(12), ("simultaneous", "b", "sword")),
    "pays when it could fall": (given(b=UNTRAINED | FRAIL).strike(12), ("parry", "b", "sword")),
    "dodges an arrow": (given(a=ARCHER).strike(12, "bow"), ("dodge", "b")),
    "takes a light punch": (given().strike(12, "club").when("take_hit", "b"), ("take_hit", "b")),
    "rolls with a heavy one": (given(b=FRAIL).strike(12, "club").when("take_hit", "b"), ("roll_with_punch", "b")),
    "fights on with another weapon": (pinned().when("pass", "b"), ("strike", "a", "b", "club")),
    "frees its only good one": (pinned(a=ONE_SWORD).when("pass", "b"), ("break_free", "a", "b")),
    "lets go at upkeep": (pinned().next_round(), ("release", "b")),
    "heeds a never": (given(b={"orders": "never parry; never simultaneous"}).strike(12), ("dodge", "b")),
    "draws a better weapon": (fencers(a={"weapons": [SWORD | {"ready": False}]}), ("draw", "a", "sword")),
    "defends with its best skill": (fencers(b={"skills": {"dodge": "Good"}}).attack(1), ("dodge", "b")),
    "binds wounds after attacking": (fencers().adjust("a", bleeding=True).attack(-4), ("heal", "a", "a")),
    "trades blows": (duel().attacks("a", "b", 15), ("attack", "b", "a")),
    "blocks a killing blow": (duel(b=SABER | {"hp": 9}).attacks("a", "b", 15), ("block", "b")),
    "avoids a killing shot": (duel(a=GUNNER, b=SABER | {"hp": 9}).attacks("a", "b", 15), ("avoid", "b")),
    "fears any fist": (duel(a={}, b=SABER | {"hp": 9}).attacks("a", "b", 15), ("block", "b")),
    "closes": (apart(), ("enter_strike", "a", "b")),
    "shoots from afar": (apart(a=GUNNER), ("attack", "a", "b")),
    "picks its weapon up": (duel().adjusts("a", disarmed=True), ("recover_weapon", "a")),
    "struggles": (a_holds_b().passes("a"), ("escape", "b")),
    "rolls for a lock": (a_and_b_locked(), ("roll_lock", "a")),
}


@pytest.mark.parametrize(("table", "action"), HABITS.values(), ids=HABITS)
def test_a_bot(table, action):
    assert does(table) == action


def test_an_always_is_followed():
    scenario = mirror("palladium", orders="always dodge")
    events = [event for move in moves(scenario, 1) for event in move.decision.events]
    assert next(event.defense for event in events if event.type == "defended") == "dodge"


@pytest.mark.parametrize("name", ENGINES)
def test_a_bot_beats_chance_at_least_seven_times_in_ten(name):
    assert figures(against_chance(name), 60).sides[0].low >= 0.7


@pytest.mark.no_cover
@pytest.mark.parametrize("name", ENGINES)
@pytest.mark.slow
def test_a_mirror_match_is_even_within_its_interval(name):
    found = figures(mirror(name), 1000)
    half = (1 - found.draws / found.runs) / 2
    assert found.unfinished == 0
    assert [side.low <= half <= side.high for side in found.sides] == [True, True]


class SwappedDice(SeededDice):
    """Each pair of throws in the other order."""

    held = None

    def throw(self, formula):
        if not self.held:
            self.held = [super().throw(formula), super().throw(formula)]
        return self.held.pop()


@pytest.mark.parametrize("name", ENGINES)
def test_swapping_the_initiative_swaps_the_winner(name, monkeypatch):
    """Exactly, so that joining first is worth nothing, however small an edge the interval would hide."""
    scenario = mirror(name)
    for run in range(1, 31):
        straight = list(moves(scenario, run))
        steps = {move.step for move in straight if "initiative" in {roll.purpose for roll in move.decision.rolls}}
        with monkeypatch.context() as patch:
            patch.setattr(runs, "SeededDice", partial(swapped_at, steps))
            *_, last = moves(scenario, run)
        assert last.decision.state.winner == {"a": "b", "b": "a", None: None}[straight[-1].decision.state.winner]


def swapped_at(steps, seed, run, step):
    return (SwappedDice if step in steps else SeededDice)(seed, run, step)


@pytest.mark.parametrize("name", ENGINES)
def test_bots_finish_nearly_every_fight_whatever_the_sheets(name):
    engine, cast, rng = ENGINES[name], import_module(f"tests.rules.{name}.cast").CAST, random.Random(1)
    unfinished = 0
    for seed in range(40):
        sheets = [engine.system.sheet(**random_sheet(cast, rng, n) | {"orders": None}) for n in range(4)]
        state = engine.open(engine.system.options(**cast.options(rng)), sheets).state
        unfinished += figures(Scenario(engine, state, seed), 1).unfinished
    assert unfinished <= 4
