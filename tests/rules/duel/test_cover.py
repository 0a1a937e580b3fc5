import pytest

from tests.rules.duel.fights import GUNNER, SABER, duel


def a_in(cover, b=GUNNER, ids="ab"):
    return duel(ids, a=GUNNER, b=b).when("take_cover", "a", cover=cover)


def test_taking_changing_and_leaving_cover_each_cost_a_turn():
    fight = a_in("semi").passes("b").when("take_cover", "a", cover="full").then("a", cover="full").passes("b")
    assert fight.when("leave_cover", "a").then("a", cover="none").turn == "b"


def test_cover_that_changes_nothing_is_refused():
    a_in("semi").passes("b").refuses("no_effect", "take_cover", "a", cover="semi")
    duel().refuses("no_effect", "leave_cover", "a")


def test_cover_comes_too_late_for_a_waiting_shot():
    duel(a=GUNNER).attacks("a", "b", 9).when("take_cover", "b", cover="full").then("b", hp=91, cover="full")


def test_no_shot_enters_or_leaves_full_cover():
    fight = a_in("full")
    fight.refuses("bad_target", "attack", "b", target="a")
    fight.passes("b").refuses("against_the_rules", "attack", "a", target="b")


@pytest.mark.parametrize(("die", "waiting"), [(13, []), (14, [("b", "shot", 14)])])
def test_semi_cover_stops_thirteen_or_less(die, waiting):
    assert a_in("semi").attacks("b", "a", die).incoming("a") == waiting


def test_semi_cover_halves_your_shots():
    assert a_in("semi").passes("b").attacks("a", "b", 15).incoming("b") == [("a", "shot", 7)]


@pytest.mark.parametrize("cover", ["semi", "full"])
def test_cover_does_nothing_in_melee(cover):
    fight = a_in(cover, b=SABER).attacks("b", "a", 5).attacks("a", "b", 15, unarmed=True).then("a", hp=95)
    assert fight.incoming("b") == [("a", "melee", 11)]


def test_nobody_steps_enters_or_evades_from_cover():
    fight = a_in("semi", b=SABER, ids="abc").attacks("b", "a", 5).when("step_out", "c")
    moves = {"step_in", "step_out", "enter_strike", "enter_block", "evasive_strike", "evasive_block"}
    assert moves.isdisjoint(choice["type"] for choice in fight.choices)
    assert "`leave_cover` first" in fight.refuses("against_the_rules", "step_out", "a")


def test_an_avoidance_in_cover_changes_no_range():
    fight = a_in("full", b=SABER).attacks("b", "a", 9).when("avoid", "a", rolls={"avoid": 10})
    fight.then("a", hp=100, in_range_of=("b",))
