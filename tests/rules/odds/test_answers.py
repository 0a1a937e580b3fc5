"""Odds that can be worked out on paper."""

import pytest
from icepool import d
from pytest import approx

from rules.dice.seeded import SeededDice
from rules.odds.answers import answers, odds
from rules.odds.forecast import Forecast
from rules.odds.throws import TooLarge
from tests.rules.duel.fights import ENGINE, SABER, Duel, a_and_b_locked, a_holds_b, c_in_two_locks, duel
from tests.rules.fudge.fights import fencers
from tests.rules.palladium.fights import PAIRED, given, pinned


def odds_at(table, id="b", veiled=None):
    """The first of each type."""
    found = odds(table.engine, table.state, answers(table.engine, table.state, id), veiled)
    return {each.action.type: each for each in reversed(found)}


def struck_with(formula, die=14, **sheet):
    table = given(a={"weapons": [{"id": "axe", "damage": formula}]}, b=sheet)
    return table.when("strike", "a", target="b", weapon="axe", rolls={"strike": die})


def test_each_palladium_defense_has_its_chance_and_its_price():
    found = odds_at(struck_with("2D6", bonuses={"parry": 3}))
    assert {type: (each.success, each.expected_damage, each.cost) for type, each in found.items()} == {
        "parry": (0.5, 3.5, 0),
        "dodge": (0.35, 4.55, 1),
        "entangle": (0.3, 4.9, 1),
        "simultaneous": (0, 7, 1),
        "take_hit": (0, 7, 0),
    }


@pytest.mark.parametrize(("formula", "die"), [("4D10+3", 4 @ d(10) + 3), ("1D6x10", d(6) * 10), ("20D4", 20 @ d(4))])
def test_damage_and_going_down_agree_with_icepool(formula, die):
    parry = odds_at(struck_with(formula))["parry"]
    assert parry.expected_damage == approx(0.65 * die.mean())
    assert parry.down == approx(0.65 * die.probability(">=", 30))


def test_what_armor_takes_is_not_damage():
    assert odds_at(struck_with("1D6", armor={"ar": 15, "sdc": 4}))["take_hit"].expected_damage == approx(3 / 6)


def test_a_later_prompt_gets_the_free_answer_or_else_the_standing_order():
    assert odds_at(given().strike(11, "club", (4, 4)))["take_hit"].expected_damage == 8
    rolling = odds_at(given(b={"orders": "always roll with a punch"}).strike(11, "club", (4, 4)))["take_hit"]
    assert (rolling.success, rolling.expected_damage, rolling.cost) == (0, 6, 0)


def test_rolling_with_a_punch_succeeds_when_it_halves():
    rolled = odds_at(given().strike(11, "club", (4, 4)).when("take_hit", "b"))["roll_with_punch"]
    assert (rolled.success, rolled.expected_damage, rolled.cost) == (0.5, 6, 1)


def test_striking_back_and_parrying_without_training_costs_both():
    both = odds_at(given(b=PAIRED | {"hand_to_hand": False, "attacks": 2}).strike(14))["simultaneous"]
    assert (both.action.parry_with, both.success, both.cost) == ("club", 0.35, 2)


def test_the_held_have_odds_of_escaping_on_their_turn():
    assert {type: each.success for type, each in odds_at(pinned().when("pass", "b"), "a").items()} == {
        "break_free": 0.4
    }
    assert odds_at(a_holds_b().passes("a"))["escape"].success == 0.45
    assert odds_at(a_holds_b().attacks("a", "b", 5))["escape"].success == 210 / 400


def test_upkeep_succeeds_if_the_hold_goes_on():
    found = odds_at(pinned().next_round())
    assert {type: (each.success, each.cost) for type, each in found.items()} == {
        "keep_entangle": (1, 1),
        "release": (0, 0),
    }


def test_fudge_counts_levels_of_body_and_the_roll_to_stay_awake():
    found = odds_at(fencers().attack(3))
    assert (found["dodge"].success, found["dodge"].cost) == (approx(5 / 81), 1)
    assert (found["take_hit"].expected_damage, found["take_hit"].down) == (4, approx(80 / 81))


def test_a_tied_block_is_not_a_success_and_is_followed_through_its_lock():
    lost_lock = sum(face * (face - 1) for face in range(1, 21)) / 400 * (1 + 1 / 20)
    block = odds_at(duel().attacks("a", "b", 7))["block"]
    assert (block.success, block.expected_damage) == (0.65, approx(6 / 20 * 7 + lost_lock / 20))


def test_a_lock_succeeds_for_whoever_wins_it():
    assert odds_at(a_and_b_locked())["roll_lock"].success == approx(190 / 400 * (1 + 1 / 20))
    assert odds_at(a_and_b_locked().when("roll_lock", "a", rolls={"lock": 15}))["roll_lock"].success == approx(
        5 / 20 + 190 / 400 / 20
    )


def test_success_is_stopping_all_that_is_incoming():
    assert odds_at(duel("abc").attacks("a", "c", 12).attacks("b", "c", 5), "c")["avoid"].success == 6 / 20


def test_there_are_no_odds_on_a_plain_turn_or_out_of_turn_or_while_a_roll_is_awaited():
    assert odds_at(duel(), "a") == odds_at(given().strike(14), "a") == {}
    assert odds_at(given().strike(14).when("dodge", "b")) == {}


def test_when_the_harm_is_too_large_to_work_out_success_is_still_given():
    parry = odds_at(struck_with("100D1000"))["parry"]
    assert (parry.success, parry.expected_damage, parry.down, parry.too_large) == (0.35, None, None, True)
    assert odds_at(c_in_two_locks(), "c")["roll_lock"].too_large


def test_a_player_has_the_chance_of_stopping_a_crowd_of_fists_whose_damage_is_unseen():
    table = duel("acdefb", **{id: {} for id in "acdef"}, b={"modifiers": {"block": 4}})
    for id in "acdef":
        table.attacks(id, "b", 12)
    block = odds_at(table, veiled=[])["block"]
    assert (block.success, block.too_large) == (8 / 20, True)


def test_unseen_damage_counts_against_an_escape_that_it_could_cut_short():
    table = a_holds_b("abc", c={}, b={"hp": 6}).attacks("c", "b", 12).passes("a")
    (escape,) = [deed for deed in answers(table.engine, table.state, "b") if deed.type == "escape"]
    assert Forecast(table.engine, table.state, "b", with_harm=False).of(escape, []).success == approx(0.45 / 2)


def test_when_even_success_is_too_large_that_is_said():
    ids = [f"f{number}" for number in range(200)]
    table = duel("ab")
    table.last = table.engine.open(table.state.options, [table.state["a"].sheet.but(id=id) for id in ids])
    table.when("start", dice=SeededDice(1, 1, 1))
    first, second = table.state.order[:2]
    with pytest.raises(TooLarge):
        odds_at(table.attacks(first, second, 7), second)


def test_more_answers_than_the_budget_could_cover_are_refused_before_any_is_tried(monkeypatch):
    ids = [f"f{number}" for number in range(130)]
    table = Duel(ENGINE, dict.fromkeys(ids, SABER)).when("start", order=ids)
    for id in ids[:-1]:
        table.attacks(id, ids[-1], 7)
    monkeypatch.setattr(Forecast, "of", lambda *_: pytest.fail("An answer was tried."))
    with pytest.raises(TooLarge):
        odds_at(table, ids[-1])
