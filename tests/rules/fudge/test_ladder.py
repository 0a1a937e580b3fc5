import jsonschema
import pytest
from pydantic import TypeAdapter, ValidationError

from events.fudge.ladder import Ladder, spell

LADDER = TypeAdapter(Ladder)
SCHEMA = jsonschema.Draft202012Validator(LADDER.json_schema())


@pytest.mark.parametrize(
    ("given", "value"),
    [
        ("Terrible", -3),
        ("poor", -2),
        ("MEDIOCRE", -1),
        (" Fair ", 0),
        ("gOOd", 1),
        ("Great", 2),
        ("Superb", 3),
        ("Superb+1", 4),
        ("superb + 2", 5),
        ("Terrible−2", -5),
        ("Terrible-1", -4),
        ("Good (+1)", 1),
        ("fair(0)", 0),
        ("−2 (Poor)", -2),
        ("Legendary", 4),
        ("Superb+1 [4]", 4),
        ("Good +1", 2),
        (7, 7),
        (-1, -1),
    ],
)
def test_a_trait_is_a_word_in_any_case_or_a_whole_number(given, value):
    assert LADDER.validate_python(given) == value
    assert SCHEMA.is_valid(given)


@pytest.mark.parametrize("given", [True, 1.5, None, "", "Epic", "Good+", "Good,1", "2", "Good Great", [1], 10**7])
def test_nothing_else_is_and_the_schema_agrees(given):
    with pytest.raises(ValidationError):
        LADDER.validate_python(given)
    assert not SCHEMA.is_valid(given)


def test_a_number_in_brackets_must_agree_with_its_word():
    with pytest.raises(ValidationError, match="the word means \\+1"):
        LADDER.validate_python("Good (+2)")


def test_results_past_the_ends_keep_their_number():
    assert [spell(value) for value in (-5, -3, 0, 3, 4)] == ["Terrible-2", "Terrible", "Fair", "Superb", "Superb+1"]
    assert all(LADDER.validate_python(spell(value)) == value for value in range(-12, 13))
