import pytest

from tests.rules.duel.fights import GUNNER, apart, duel


def test_a_step_in_closes_with_one_and_range_is_mutual():
    fight = apart("abc").when("step_in", "a", target="c")
    fight.then("a", in_range_of=("c",)).then("b", in_range_of=()).then("c", in_range_of=("a",))
    assert fight.turn == "b"


def test_a_step_out_leaves_everyones_range():
    duel("abc").when("step_out", "a").then("a", in_range_of=()).then("b", in_range_of=("c",))


def test_a_step_out_does_not_escape_a_waiting_blow():
    duel().attacks("a", "b", 9).when("step_out", "b").then("b", hp=91, in_range_of=())


def test_a_step_that_leads_nowhere_is_refused():
    apart().refuses("no_effect", "step_out", "a")
    duel().refuses("bad_target", "step_in", "a", target="b")
    duel().refuses("bad_target", "enter_strike", "a", target="b")


def test_an_entering_strike_closes_and_is_halved():
    fight = apart().attacks("a", "b", 15, "enter_strike").then("a", in_range_of=("b",))
    assert fight.incoming("b") == [("a", "melee", 7)]


@pytest.mark.parametrize(("die", "hp"), [(14, 100), (11, 94)])
def test_the_chase_closes_with_a_halved_block(die, hp):
    fight = duel().attacks("a", "b", 13, "evasive_strike").when("enter_block", "b", target="a", rolls={"block": die})
    fight.then("b", hp=hp, in_range_of=("a",))


def test_the_chase_closes_whatever_lands():
    fight = apart(a=GUNNER, b={"hp": 5}).attacks("a", "b", 13).when("enter_block", "b", target="a", rolls={"block": 2})
    fight.then("b", status="defeated", in_range_of=("a",))
