import pytest
from pydantic import TypeAdapter, ValidationError

from events.rolls import FoundryRoll, Given, Roll, Roll20Roll, Sum, Total

GIVEN = TypeAdapter(Given)


@pytest.mark.parametrize(
    ("given", "read"),
    [
        (15, 15),
        ([3, 4], (3, 4)),
        ("+0-+", "+0-+"),
        ({"total": 7}, Total(total=7)),
        ({"foundry": "{}"}, FoundryRoll(foundry="{}")),
        ({"roll20": {}}, Roll20Roll(roll20={})),
    ],
)
def test_each_way_of_giving_a_roll(given, read):
    assert GIVEN.validate_python(given) == read


@pytest.mark.parametrize("given", [True, 3.0, None, [1.5], [[1]], {"total": "7"}, {"sum": 7}, 2**53, [1] * 401])
def test_any_other_gets_one_message_that_lists_them(given):
    with pytest.raises(ValidationError, match="Give a face") as error:
        GIVEN.validate_python(given)
    assert error.value.error_count() == 1


@pytest.mark.parametrize("faces", [(3, 4), ()])
def test_a_roll_has_the_same_value_from_its_faces_or_its_total(faces):
    assert Roll(combatant="a", purpose="damage", formula="2D6x10+1", faces=faces, total=7, source="table").value == 71


@pytest.mark.parametrize(
    ("sum", "working", "total"),
    [
        (Sum.of(12).plus(2, "PP").plus(-3, "wounds"), "12 + 2 PP - 3 wounds", 11),
        (Sum.of(7).plus(2, "PS").times(2, "critical").plus(1, "magic"), "(7 + 2 PS) × 2 critical + 1 magic", 19),
        (Sum.of(7).times(2, "critical").halved().plus(1, "magic"), "(7 × 2 critical, halved) + 1 magic", 8),
        (Sum.of(7).halved(), "7, halved", 3),
        (Sum.of(7).halved("by the roll", up=True), "7, halved by the roll", 4),
        (Sum.of(-2).at_least(0), "-2, at least 0", 0),
        (Sum.of(30).at_most(20), "30, at most 20", 20),
        (Sum.of(5).plus(0, "PP").times(1, "plain").at_least(0).at_most(9), "5", 5),
    ],
)
def test_a_sum_shows_each_step_that_changed_it(sum, working, total):
    assert (sum.working, sum.total) == (working, total)
