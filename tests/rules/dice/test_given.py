import pytest
from pydantic import TypeAdapter

from events.formula import parse
from events.rolls import Given
from rules.dice import given
from rules.refusals import Malformed


def read(formula, value, purpose="damage"):
    return given.read(purpose, "a", purpose, parse(formula), TypeAdapter(Given).validate_python(value))


@pytest.mark.parametrize(
    ("formula", "value", "faces", "result"),
    [
        ("d20", 15, (15,), 15),
        ("d20", [15], (15,), 15),
        ("d20", {"total": 15}, (15,), 15),
        ("2D6+4", [3, 4], (3, 4), 11),
        ("2D6x10", {"total": 7}, (), 70),
        ("1D6+1D4", [6, 4], (6, 4), 10),
        ("4dF", "+0-+", (1, 0, -1, 1), 1),
        ("4dF", "− – 0 +", (-1, -1, 0, 1), -1),
        ("4dF", [-1, 0, 0, 0], (-1, 0, 0, 0), -1),
        ("4dF", {"total": 0}, (), 0),
    ],
)
def test_a_given_roll_is_what_the_dice_showed_before_any_bonus(formula, value, faces, result):
    (roll,) = read(formula, value)
    assert (roll.faces, roll.value, roll.source) == (faces, result, "table")


@pytest.mark.parametrize(
    ("formula", "value", "complaint"),
    [
        ("d20", 21, "21 is not on a die that runs from 1 to 20"),
        ("d20", 0, "0 is not on a die"),
        ("1D6+1D4", [4, 6], "6 is not on a die that runs from 1 to 4"),
        ("d20", [3, 4], "Expected 1 face, and got 2"),
        ("d20", [], "Expected 1 face, and got 0"),
        ("2D6", 7, "give it as a `total`"),
        ("2D6+4", {"total": 13}, "between 2 and 12, never 13"),
        ("4dF", {"total": -5}, "between -4 and 4"),
        ("1D6+1D4", {"total": 5}, "only for one kind of die"),
        ("d20", "15", "Text is only for Fudge dice"),
        ("4dF", "+0-1", "Text is only for Fudge dice"),
        ("4dF", "+0-", "Expected 4 faces, and got 3"),
    ],
)
def test_an_impossible_roll_is_refused_with_the_dice_that_were_wanted(formula, value, complaint):
    with pytest.raises(Malformed) as refusal:
        read(formula, value)
    assert complaint in refusal.value.detail
    assert refusal.value.detail.endswith(f"The roll is {parse(formula).text}.")
    assert (refusal.value.code, refusal.value.faults[0][0]) == ("bad_roll", "rolls.damage")


def test_initiative_alone_takes_further_whole_throws_for_ties():
    assert [roll.total for roll in read("4dF", "++00 -000", "initiative")] == [2, -1]
    for faces in ("++00-", ""):
        with pytest.raises(Malformed, match="Expected 4 faces"):
            read("4dF", faces, "initiative")
