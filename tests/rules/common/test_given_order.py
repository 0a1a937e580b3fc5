"""The order as the GM gives it, in each system and in one that knows nothing of it."""

import pytest

from projections.views.visibility import Lens
from rules.dice.seeded import SeededDice
from rules.engine import Engine
from rules.registry import ENGINES
from tests.rules import toy
from tests.rules.duel.fights import duel
from tests.rules.table import Table

SYSTEMS = {**ENGINES, "snowballs": Engine(toy.SYSTEM)}


def setup(system, ids="abc", options=(), **sheets):
    plain = {"hp": 20, "attacks": 2} if system == "palladium" else {}
    return Table(SYSTEMS[system], {id: plain | sheets.get(id, {}) for id in ids}, **dict(options))


def started(system, ids="abc", **sheets):
    return setup(system, ids, **sheets).when("start", order=list(ids))


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_ambush_rolls_no_initiative(system):
    table = setup(system).when("start", order=list("cab"))
    assert (table.state.order, table.turn, table.last.rolls, table.asked) == (tuple("cab"), "c", [], [])
    assert table.told().startswith("The order is C, A, B.")


@pytest.mark.parametrize("system", ["palladium", "fudge"])
def test_the_next_round_takes_an_order_too(system):
    table = started(system)
    table.refuses("round_not_over", "next_round", order=list("bca"))
    table.when("next_round", dice=SeededDice(1, 1, 1), force=True, order=list("bca"))
    assert (table.state.round, table.state.order, table.turn) == (2, tuple("bca"), "b")
    assert "initiative_rolled" not in table.happened


def test_the_round_after_that_rolls_again():
    assert started("palladium").when("next_round", force=True).asked == [("a", "roll")]


def test_a_given_order_earns_no_press():
    table = started("fudge").when("next_round", dice=SeededDice(1, 1, 1), force=True, order=list("abc"))
    assert (table.state.round, table.state.may_press) == (2, None)


def test_an_order_names_everyone_active_once():
    table = setup("duel", "abcdefgh")
    assert table.refuses("against_the_rules", "start", order=list("abcdef")).endswith("add `g` and `h`.")
    assert table.refuses("against_the_rules", "start", order=["a"]).endswith("`d`, `e` and 3 more.")
    assert "names 'a' twice" in table.refuses("invalid_request", "start", order=list("aba"))
    table.refuses("invalid_request", "start", order=[])
    table.refuses("unknown_combatant", "start", order=list("abcdefgz"))
    table.refuses("not_started", "reorder", turn="a")
    setup("fudge").refuses("not_started", "next_round", order=["a"])
    started("duel").refuses("already_started", "start", order=["a"])


def test_someone_down_may_be_left_out_and_comes_back_last():
    table = started("duel").when("adjust", "b", set={"hp": 0}).when("reorder", order=list("ca"))
    assert table.when("adjust", "b", set={"hp": 5}).state.order == tuple("cab")


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_new_order_goes_on_from_whoever_has_the_turn(system):
    table = started(system).when("reorder", order=list("bac"))
    assert table.turn == "a"
    assert table.when("pass", "a").turn == "c"
    assert table.when("reorder", order=list("abc"), turn="a").when("pass", "a").turn == "b"


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_held_action_comes_just_before_whoever_had_the_turn(system):
    table = started(system).when("pass", "a").when("pass", "b").when("reorder", turn="a")
    assert table.told() == "The order is B, A, C. The GM gives the turn to A."
    assert (table.when("pass", "a").turn, table.state.round) == ("c", 1)


def test_nobody_gains_attacks_or_seconds():
    table = started("palladium", a={"attacks": 1}).when("pass", "a")
    assert "no attacks left" in table.refuses("cannot_pay", "reorder", turn="a")
    table.when("reorder", turn="c").then("b", attacks_left=2).then("c", attacks_left=2)
    table = started("fudge").when("other", "a", seconds=6)
    assert "no seconds left" in table.refuses("cannot_pay", "reorder", turn="a")


def test_seconds_that_were_held_can_be_spent_after_the_last_turn():
    table = started("fudge", "ab").when("pass", "a").when("pass", "b").when("reorder", turn="a")
    assert (table.state.order, table.turn) == (tuple("ba"), "a")
    assert table.when("pass", "a").turn is None


def test_what_a_reorder_refuses():
    table = started("palladium").when("leave", "c")
    table.refuses("invalid_request", "reorder")
    table.refuses("no_effect", "reorder", turn="a")
    table.refuses("no_effect", "reorder", order=list("abc"))
    table.refuses("not_active", "reorder", turn="c")
    table.refuses("against_the_rules", "reorder", order=["a"])
    table.when("strike", "a", target="b", rolls={"strike": 15}).refuses("prompt_open", "reorder", turn="b")


@pytest.mark.parametrize("system", ENGINES)
def test_a_turn_that_the_gm_takes_away_does_not_count_against_a_condition(system):
    table = started(system)
    table.when("effect", name="hex", targets=["b"], condition={"name": "slow", "turns": 1})
    table.when("effect", name="hex", targets=["c"], condition={"name": "held", "forbids": ["turns"], "turns": 1})
    assert "'held'" in table.when("pass", "a").refuses("against_the_rules", "reorder", turn="c")
    assert (table.when("reorder", turn="a").when("pass", "a").turn, len(table.state["b"].conditions)) == ("b", 1)
    assert table.when("pass", "b").state["b"].conditions == ()


def test_two_blows_of_one_duelist_make_two_locks():
    table = duel().attacks("a", "b", 8).when("reorder", turn="a").attacks("a", "b", 8)
    table.when("block", "b", rolls={"block": 10})
    for _ in range(2):
        table.when("roll_lock", "a", rolls={"lock": 5}).when("roll_lock", "b", rolls={"lock": 4})
    assert (table.state["b"].hp, table.locks) == (90, [])


def test_players_are_not_told_of_someone_hidden():
    table = setup("duel", c={"visibility": "hidden"}).when("start", order=list("acb"))
    lens = Lens.for_player({"a"}, table.state, table.state)
    assert table.told(lens).startswith("The order is A, B.")
    assert "turn" not in table.when("reorder", turn="c").told(lens)
    assert not lens.sees(table.engine.read_action({"type": "reorder", "turn": "c"}))
