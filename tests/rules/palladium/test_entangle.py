import pytest

from tests.rules.palladium.fights import PAIRED, given, pinned


@pytest.mark.parametrize(("die", "holds", "sdc"), [(10, [], 3), (11, [("b", "a", "sword", 13)], 10)])
def test_an_entangle_costs_an_attack_and_must_be_higher(die, holds, sdc):
    fight = given(b={"pp": 30, "bonuses": {"entangle": 2}}).strike(12).when("entangle", "b", rolls={"entangle": die})
    assert fight.then("b", sdc=sdc, attacks_left=1).holds == holds


@pytest.mark.parametrize(("weapon", "damage"), [("sword", (3, 4)), (None, 3)])
def test_what_is_pinned_can_neither_strike_nor_parry_and_the_rest_can(weapon, damage):
    fight = pinned(weapon, damage).strike(12, actor="b", target="a")
    assert "pinned" in fight.refuses("against_the_rules", "parry", "a", weapon=weapon)
    fight.when("parry", "a", weapon="knife", rolls={"parry": 12})
    assert "pinned" in fight.refuses("against_the_rules", "strike", "a", target="b", weapon=weapon)
    assert fight.strike(12, "club").asked == [("b", "defend")]


def test_with_the_only_arm_pinned_there_is_no_parry_and_no_striking_back():
    fight = pinned(None, 3, a={"weapons": []}).strike(12, actor="b", target="a")
    assert fight.options == {"dodge", "entangle", "take_hit"}


def test_of_two_weapons_the_first_is_pinned():
    fight = given(a=PAIRED).when("strike", "a", target="b", weapon="knife", second_weapon="sword", rolls={"strike": 9})
    assert fight.when("entangle", "b", rolls={"entangle": 10}).holds == [("b", "a", "knife", 10)]


def test_a_holder_holds_one_thing_at_a_time():
    fight = pinned(b={"attacks": 4}).when("pass", "b").strike(12, "club")
    assert "entangle" not in fight.options
    assert "one thing at a time" in fight.refuses("against_the_rules", "entangle", "b")


def test_upkeep_comes_before_the_first_turn_and_its_roll_is_the_new_score():
    fight = pinned().next_round()
    assert (fight.asked, fight.turn) == ([("b", "upkeep")], None)
    fight.when("keep_entangle", "b", rolls={"entangle": 2}).then("b", attacks_left=1)
    assert (fight.holds, fight.turn) == ([("b", "a", "sword", 2)], "a")


def held_twice():
    """B holds A's sword at 13, and then C holds A's club at 15."""
    fight = pinned(c={}).when("pass", "b").when("pass", "c")
    return fight.strike(12, "club", target="c").when("entangle", "c", rolls={"entangle": 15})


def test_all_holders_are_asked_at_once_and_answer_in_any_order():
    fight = held_twice().next_round()
    assert fight.asked == [("b", "upkeep"), ("c", "upkeep")]
    fight.when("release", "c").then("c", attacks_left=2)
    assert (fight.asked, fight.turn) == ([("b", "upkeep")], None)


def test_a_holder_who_cannot_pay_for_upkeep_lets_go_unasked():
    fight = pinned().adjust("b", attacks=0).next_round()
    assert (fight.holds, fight.asked, fight.turn) == ([], [], "a")


@pytest.mark.parametrize(("die", "bonus", "freed"), [(11, 2, True), (10, 2, False), (20, -9, True)])
def test_breaking_free_is_a_dodge_against_the_score(die, bonus, freed):
    fight = pinned(a={"spd_bonus": bonus}).when("pass", "b").when("break_free", "a", rolls={"dodge": die})
    assert (not fight.then("a", attacks_left=0).holds) == freed


@pytest.mark.parametrize(("holder", "left"), [(None, "c"), ("c", "b")])
def test_the_oldest_hold_is_broken_unless_another_is_named(holder, left):
    fight = held_twice().next_round()
    fight.when("keep_entangle", "c", rolls={"entangle": 9}).when("keep_entangle", "b", rolls={"entangle": 9})
    fight.when("break_free", "a", holder=holder, rolls={"dodge": 9})
    assert [hold[0] for hold in fight.holds] == [left]


def test_a_release_on_a_turn_is_free_and_does_not_end_it():
    fight = pinned().when("release", "b").then("b", attacks_left=1)
    assert (fight.holds, fight.turn) == ([], "b")


def test_without_a_hold_there_is_nothing_to_release_or_break():
    given().refuses("no_effect", "release", "a")
    given().refuses("no_effect", "break_free", "a")
    pinned(c={}).when("pass", "b").when("pass", "c").refuses("no_effect", "break_free", "a", holder="c")


def test_a_hold_ends_when_either_goes_down():
    assert pinned(a={"hp": 1, "sdc": 0}).hit(12, actor="b", target="a").holds == []
    assert pinned().adjust("b", hp=0).holds == []
