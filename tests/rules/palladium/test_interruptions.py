"""The GM's `adjust`, `leave` and `join`, at the worst moments."""

import pytest

from tests.rules.palladium.fights import FIGHTER, KNIFE, given, pinned


@pytest.mark.parametrize(("who", "turn"), [("a", "b"), ("b", "c")])
def test_a_blow_ends_with_no_effect_when_either_leaves(who, turn):
    fight = given(c={}).strike(12).when("leave", who).then("b", sdc=10)
    assert (fight.asked, fight.state.blows, fight.turn) == ([], (), turn)


def test_both_simultaneous_blows_end_when_either_leaves():
    fight = given().strike(12, "club").when("simultaneous", "b", rolls={"strike": 9, "damage": 4}).when("leave", "b")
    assert (fight.then("a", sdc=10).state.blows, fight.state.winner) == ((), "a")


def test_a_bystander_who_leaves_does_not_disturb_a_prompt_and_nobody_joins_during_one():
    fight = given(c={}).strike(12)
    prompts = fight.state.prompts
    fight.refuses("prompt_open", "join", combatant={"name": "D", **FIGHTER})
    assert fight.when("leave", "c").state.prompts == prompts


@pytest.mark.parametrize(("hp", "sdc"), [(0, 3), (-10, 10)])
def test_a_blow_lands_on_a_target_put_in_a_coma_and_not_on_a_dead_one(hp, sdc):
    assert given().strike(12).adjust("b", hp=hp).then("b", sdc=sdc).asked == []


def test_a_striker_put_down_still_lands_the_blow_but_is_not_held():
    given().strike(12).adjust("a", hp=0).when("take_hit", "b").then("b", sdc=3)
    fight = given().strike(12).adjust("a", hp=-10)
    fight.refuses("bad_target", "simultaneous", "b")
    assert fight.when("entangle", "b", rolls={"entangle": 19}).then("b", sdc=10).holds == []


def test_a_blow_keeps_the_dice_of_a_weapon_that_is_taken_away():
    given().strike(12).adjust("a", weapons=[]).when("take_hit", "b").then("b", sdc=3)


def test_a_hold_ends_only_when_its_own_weapon_is_taken_away():
    assert pinned().adjust("a", weapons=[KNIFE]).holds == []
    assert pinned("knife", 3).adjust("a", weapons=[KNIFE]).holds == [("b", "a", "knife", 13)]


def test_an_open_prompt_keeps_its_id_and_follows_the_attacks_left():
    fight = given().strike(12)
    id = fight.state.prompts[0].id
    fight.adjust("b", attacks_left=0)
    assert (fight.state.prompts[0].id, fight.options) == (id, {"parry", "take_hit"})


def test_an_impact_that_can_no_longer_be_paid_for_lands():
    given().strike(12, "club").when("take_hit", "b").adjust("b", attacks_left=0).then("b", sdc=3)


@pytest.mark.parametrize(
    ("type", "fields"), [("leave", {}), ("adjust", {"set": {"hp": 0}}), ("adjust", {"set": {"attacks_left": 0}})]
)
def test_upkeep_ends_with_a_holder_who_can_no_longer_answer(type, fields):
    fight = pinned().next_round().when(type, "b", **fields)
    assert (fight.holds, fight.asked, fight.turn) == ([], [], "a")


def test_the_turn_follows_the_attacks_left():
    fight = given().adjust("a", attacks_left=0)
    assert fight.turn == "b"
    assert fight.adjust("b", attacks_left=0).turn is None
    assert fight.adjust("a", attacks_left=1).turn == "a"


def test_status_follows_hit_points_and_pe_even_from_death():
    fight = given().adjust("b", hp=-10).then("b", status="dead").adjust("b", pe=11).then("b", status="coma")
    assert not fight.when("adjust", "b", add={"hp": 11}).then("b", status="active").state.decided


def test_adding_to_attacks_starts_from_what_training_gives_and_counts_from_the_next_round():
    fight = given().when("adjust", "a", add={"attacks": 1}).then("a", attacks_left=2)
    fight.next_round().then("a", attacks_left=3)


def test_the_armor_track_follows_the_suit_on_the_sheet():
    fight = given()
    assert "wears no armor" in fight.refuses("invalid_request", "adjust", "b", set={"armor_sdc": 5})
    fight.adjust("b", armor={"ar": 14, "sdc": 30}).then("b", armor_sdc=30)
    fight.hit(12).adjust("b", armor={"ar": 15}).then("b", armor_sdc=23)
    fight.adjust("b", armor={"sdc": 50}, armor_sdc=40).then("b", armor_sdc=40)
    fight.adjust("b", armor={"sdc": 60}, armor_sdc=40).then("b", armor_sdc=40)
    fight.adjust("b", armor=None).then("b", armor_sdc=None)
