"""The GM's actions, at awkward moments."""

import pytest

from tests.rules.duel.fights import ENGINE, TWO_WEAPONS, Duel, a_and_b_locked, a_holds_b, c_in_two_locks, duel


def test_leaving_ends_the_blows_made_and_awaited_and_every_range():
    fight = duel("abc").attacks("a", "c", 9).passes("b").attacks("c", "b", 5).attacks("a", "c", 5).when("leave", "c")
    fight.then("b", incoming=(), in_range_of=("a",)).then("c", incoming=(), in_range_of=(), hp=91)
    assert fight.turn == "b"


def test_leaving_on_your_turn_passes_it_forward():
    assert duel("abc").passes("a").when("leave", "b").turn == "c"


@pytest.mark.parametrize("who", "ab")
@pytest.mark.parametrize(("action", "fields"), [("leave", {}), ("adjust", {"set": {"hp": 0}})])
def test_losing_either_fighter_ends_a_lock_and_passes_the_turn_once(who, action, fields):
    fight = a_and_b_locked("abc").when("roll_lock", "a", rolls={"lock": 20}).when(action, who, **fields)
    assert (fight.locks, fight.asked, fight.state.lock_rolls, fight.turn) == ([], [], {}, "c")


def test_a_bystander_may_come_and_go_during_a_lock():
    fight = a_and_b_locked("abc")
    prompts = fight.state.prompts
    fight.adjusts("c", hp=0).when("leave", "c")
    assert (fight.state.prompts, fight.turn) == (prompts, "b")


def test_a_roll_in_one_lock_outlasts_the_end_of_another():
    fight = c_in_two_locks().when("roll_lock", "c", rolls={"lock": 9}).when("leave", "b")
    fight.when("roll_lock", "a", rolls={"lock": 3}).then("a", hp=91)


def test_a_roll_in_an_ended_lock_does_not_carry_over():
    fight = c_in_two_locks().when("roll_lock", "c", rolls={"lock": 9}).when("leave", "a")
    assert fight.asked == [("b", "lock"), ("c", "lock")]


def test_leaving_ends_a_hold():
    assert a_holds_b("abc").when("leave", "a").holds == []


def test_a_newcomer_goes_last_and_is_in_nobodys_range():
    fight = duel().passes("a").when("join", combatant={"name": "C"}).passes("b").then("c", in_range_of=())
    assert (fight.turn, fight.state.round) == ("c", 1)


def test_one_who_left_before_the_start_is_in_nobodys_range_and_one_who_was_down_is_in_everyones():
    fight = Duel(ENGINE, {id: {} for id in "abcd"}).when("leave", "c").adjusts("d", hp=0)
    fight.when("start", rolls=fight.initiative("a", "b")).adjusts("d", hp=5).then("a", in_range_of=("b", "d"))
    assert fight.state.order == ("a", "b", "d")


def test_hit_points_stop_at_zero_and_defeat_clears_what_was_waiting():
    fight = duel().attacks("a", "b", 9).when("adjust", "b", add={"hp": -500})
    fight.then("b", hp=0, status="defeated", incoming=())
    assert (fight.turn, fight.state.winner) == ("a", "a")


def test_healing_the_defeated_reopens_the_fight():
    fight = duel().adjusts("b", hp=0).adjusts("b", hp=10).then("b", status="active").passes("a")
    assert (fight.turn, fight.state.decided) == ("b", False)


def test_when_everyone_is_down_the_turn_goes_to_the_first_revived():
    fight = duel().adjusts("a", hp=0).adjusts("b", hp=0)
    assert (fight.turn, fight.state.decided, fight.state.winner) == (None, True, None)
    assert fight.adjusts("a", hp=1).turn == "a"


def test_healing_does_not_bring_back_one_who_left():
    duel("abc").when("leave", "c").adjusts("c", hp=50).then("c", status="left")


def test_the_gm_may_throw_a_holder_down():
    assert a_holds_b().adjusts("a", prone=True).holds == []


def test_the_gm_may_take_a_weapon_away_and_give_it_back():
    fight = duel().adjusts("a", disarmed=True).then("a", wielding=None, dropped=("saber",))
    fight.adjusts("a", disarmed=False).then("a", wielding="saber", dropped=())
    duel(a={}).refuses("no_effect", "adjust", "a", set={"disarmed": True})


def test_the_gm_may_put_any_weapon_of_the_sheet_in_hand():
    fight = duel(a=TWO_WEAPONS).adjusts("a", disarmed=True).adjusts("a", wielding="saber")
    fight.then("a", disarmed=False, dropped=()).refuses("unknown_weapon", "adjust", "a", set={"wielding": "axe"})


@pytest.mark.parametrize(
    ("sheet", "weapons", "wielding"),
    [
        (TWO_WEAPONS, [], None),
        (TWO_WEAPONS, ["knife"], "knife"),
        (TWO_WEAPONS, ["axe", "saber"], "saber"),
        ({}, ["axe"], "axe"),
    ],
)
def test_what_is_wielded_follows_a_new_list_of_weapons(sheet, weapons, wielding):
    duel(a=sheet).adjusts("a", weapons=[{"id": id} for id in weapons]).then("a", wielding=wielding)


def test_a_dropped_weapon_taken_off_the_sheet_cannot_be_recovered():
    fight = duel().adjusts("a", disarmed=True).adjusts("a", weapons=[]).then("a", disarmed=False)
    fight.refuses("no_effect", "recover_weapon", "a")


def test_a_waiting_shot_outlasts_its_weapon():
    fight = duel(a={"weapons": [{"id": "rocket", "ranged": True, "avoidable": False}]}).attacks("a", "b", 9)
    fight.adjusts("a", weapons=[]).when("avoid", "b", rolls={"avoid": 20}).then("b", hp=91)
