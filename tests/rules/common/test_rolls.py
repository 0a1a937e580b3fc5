import pytest

from rules.dice.committed import CommittedDice
from tests.rules.common.brawl import brawlers
from tests.rules.fudge.fights import df, fencers


def roll20(*faces):
    return {"roll20": {"rolls": [{"type": "R", "sides": 6, "results": [{"v": face} for face in faces]}]}}


def test_given_rolls_are_used_and_the_server_makes_the_rest():
    dice = CommittedDice("ab" * 32, "e1", 3, None)
    table = fencers("abc").when("presence", "a", dice, targets=["b", "c"], rolls=df(c__mettle=1))
    sources = [(roll.combatant, roll.source) for roll in table.last.rolls]
    assert sources == [("a", "server"), ("b", "server"), ("c", "table")]


def test_a_roll_that_is_not_needed_is_dropped():
    assert brawlers().when("pass", "a", rolls={"attack": "++++", "grip": [1, 2]}).last.rolls == []


@pytest.mark.parametrize(
    ("rolls", "code", "complaint"),
    [
        ({"atack": "0000"}, "bad_roll", "did you mean 'attack'"),
        ({"z.attack": "0000"}, "unknown_combatant", "'z'"),
        ({"attack": "0000", "a.attack": "0000"}, "bad_roll", "given twice"),
        ({"attack": "----", "b.mettle": [2, 0, 0, 0]}, "bad_roll", "B mettle roll: 2 is not on a die"),
        ({"attack": "----", "grip": {"roll20": "?"}}, "bad_roll", "not JSON"),
    ],
)
def test_every_roll_is_checked_needed_or_not(rolls, code, complaint):
    assert complaint in brawlers().refuses(code, "attack", "a", target="b", rolls=rolls)


def test_an_action_with_no_actor_must_say_whose_each_roll_is():
    assert "COMBATANT.fatigue" in fencers().refuses("bad_roll", "next_round", force=True, rolls=df(fatigue=0))


def test_the_action_may_settle_which_dice_a_purpose_takes():
    table = brawlers()
    table.refuses("bad_roll", "grab", "a", target="b", grip="1D4", rolls={"grip": 5})
    assert table.when("grab", "a", target="b", grip="1D6x2", rolls={"grip": 5}).state.hold_by("a").score == 10


def test_a_formula_with_no_dice_asks_for_no_roll():
    assert brawlers().when("grab", "a", target="b", grip="3").state.hold_by("a").score == 3


def test_a_tabletops_roll_is_reduced_to_its_faces_needed_or_not():
    table = brawlers().when("grab", "a", target="b", rolls={"grip": roll20(3, 4)})
    assert (table.last.reduced, table.last.rolls[0].source) == ({"grip": [3, 4]}, "roll20")
    assert table.when("pass", "a", rolls={"grip": roll20(6)}).last.reduced == {"grip": [6]}
