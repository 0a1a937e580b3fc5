import pytest

from tests.rules.fudge.fights import SWORD, fencers


@pytest.mark.parametrize(("yards", "left"), [(1, 5), (5, 5), (6, 4), (15, 3), (30, 0)])
def test_moving_takes_a_second_for_each_five_yards_or_part(yards, left):
    fencers().when("move", "a", yards=yards).then("a", seconds_left=left)


def test_an_action_that_needs_more_seconds_than_are_left_is_refused():
    table = fencers().when("other", "a", seconds=4)
    assert "takes 3 seconds, and A has 2 left" in table.refuses("cannot_pay", "move", "a", yards=11)


def test_other_takes_one_second_unless_told_and_needs_no_note():
    table = fencers().when("other", "a").then("a", seconds_left=5)
    assert table.told() == "A is busy for 1 second."
    table.refuses("invalid_request", "other", "a", seconds=0)


def test_drawing_takes_a_second_and_makes_the_weapon_ready():
    table = fencers(a={"weapons": [{"id": "dirk", "ready": False}, SWORD | {"ready": False}]})
    assert "takes a `draw`" in table.refuses("against_the_rules", "attack", "a", target="b", weapon="sword")
    table.when("draw", "a", weapon="sword").then("a", seconds_left=5)
    assert [weapon.ready for weapon in table.state["a"].sheet.weapons] == [False, True]
    table.refuses("no_effect", "draw", "a", weapon="sword")
    table.refuses("unknown_weapon", "draw", "a", weapon="axe")


def test_passing_keeps_the_rest_for_defense():
    table = fencers().when("other", "a", seconds=5).when("pass", "a")
    table.attack(0, "b", "a").defend("parry", 0, "a").then("a", seconds_left=0, body=4)


def test_a_defense_before_the_turn_is_paid_from_the_same_seconds():
    table = fencers().attack(0).defend("parry", 0).when("pass", "a")
    table.refuses("cannot_pay", "move", "b", yards=30)


def test_no_seconds_carry_over():
    fencers().when("other", "a").end_round().then("a", seconds_left=6).then("b", seconds_left=6)
