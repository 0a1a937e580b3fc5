import pytest

from tests.rules.duel.fights import SABER, a_and_b_locked, c_in_two_locks, duel


def roll(fight, **dice):
    for actor, die in dice.items():
        fight.when("roll_lock", actor, rolls={"lock": die})
    return fight


def test_a_tied_block_locks_in_place_of_the_attack_and_holds_the_turn():
    fight = a_and_b_locked().then("b", hp=100, incoming=())
    assert (fight.locks, fight.asked, fight.turn) == ([("a", "b", 1)], [("a", "lock"), ("b", "lock")], "b")
    fight.refuses("prompt_open", "pass", "b")


@pytest.mark.parametrize("dice", [{"a": 6, "b": 17}, {"b": 17, "a": 6}])
def test_in_either_order_the_higher_roll_is_the_damage_and_then_the_turn_passes(dice):
    fight = roll(a_and_b_locked(), **dice).then("a", hp=83).then("b", hp=100)
    assert (fight.locks, fight.asked, fight.turn, fight.state.round) == ([], [], "a", 2)


def test_nobody_rolls_twice_or_without_a_lock():
    roll(a_and_b_locked(), a=6).refuses("prompt_open", "roll_lock", "a")
    duel().refuses("no_prompt", "roll_lock", "a")


def test_a_lock_takes_the_actions_modifier_and_none_from_the_sheet():
    fight = a_and_b_locked().adjusts("a", modifiers={"attack": 9, "block": 9})
    roll(fight, a=10).when("roll_lock", "b", modifier=2, rolls={"lock": 9}).then("a", hp=89)


def test_a_lock_never_heals():
    fight = a_and_b_locked().when("roll_lock", "a", modifier=-9, rolls={"lock": 1})
    fight.when("roll_lock", "b", modifier=-9, rolls={"lock": 2}).then("a", hp=100)
    assert "A takes no damage" in fight.told()


def test_a_second_tie_asks_both_again_and_a_third_ends_the_lock_harmlessly():
    fight = roll(a_and_b_locked(), a=7, b=7)
    assert (fight.locks, len(fight.asked)) == ([("a", "b", 2)], 2)
    roll(fight, a=15, b=15).then("a", hp=100).then("b", hp=100)
    assert (fight.locks, fight.asked, fight.turn) == ([], [], "a")


def test_several_locks_are_fought_one_at_a_time_in_the_order_of_their_attacks():
    fight = c_in_two_locks()
    assert (fight.locks, fight.asked) == ([("a", "c", 1), ("b", "c", 1)], [("a", "lock"), ("c", "lock")])
    roll(fight, a=3, c=5)
    assert (fight.asked, fight.turn) == ([("b", "lock"), ("c", "lock")], "c")
    roll(fight, b=9, c=2).then("a", hp=95).then("c", hp=91)
    assert fight.turn == "a"


def test_losing_one_lock_fatally_ends_the_next():
    fight = roll(c_in_two_locks(c={**SABER, "hp": 5}), a=9, c=2)
    assert (fight.locks, fight.asked, fight.turn) == ([], [], "a")


def test_an_attacker_who_falls_in_a_lock_leaves_nothing_waiting():
    fight = duel("abc", a={**SABER, "hp": 5}, b={**SABER, "side": "x"}, c={**SABER, "side": "x"})
    fight.attacks("a", "c", 8).attacks("b", "a", 9).when("block", "c", rolls={"block": 8})
    assert roll(fight, a=2, c=9).then("a", status="defeated", incoming=()).state.winner == "x"


def test_the_other_attacks_land_before_a_lock_is_fought():
    fight = duel("abc", c={"hp": 5}).attacks("a", "c", 8).attacks("b", "c", 15).when("block", "c", rolls={"block": 10})
    assert (fight.state["c"].status, fight.locks, fight.asked, fight.turn) == ("defeated", [], [], "a")


def test_a_lock_with_a_defeated_attacker_ends_at_once():
    fight = duel("abc").attacks("a", "b", 8).adjusts("a", hp=0).when("block", "b", rolls={"block": 8})
    assert (fight.state["b"].hp, fight.locks, fight.turn) == (100, [], "c")


def test_standing_orders_roll_for_a_lock():
    eager = {**SABER, "orders": "always roll lock"}
    fight = duel(a=eager, b=eager).attacks("a", "b", 11)
    fight.when("block", "b", rolls={"block": 11, "lock": 4, "a.lock": 9}).then("b", hp=91)
