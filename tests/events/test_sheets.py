import pytest
from pydantic import ValidationError

from events.sheets import Orders, Sheet


@pytest.mark.parametrize(
    "orders",
    [
        "always parry; never take the hit",
        "Always Parry. Never take a hit.",
        "always parry,\r\nnever take_hit",
        "always parry and never take the hit",
        {"always": ["parry"], "never": ["take_hit"]},
    ],
)
def test_standing_orders_are_read_as_they_are_spoken(orders):
    assert Sheet(name="A", orders=orders).orders == Orders(always=("parry",), never=("take_hit",))


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"orders": "sometimes parry"}, "Cannot read the order 'sometimes parry'"),
        ({"orders": "always"}, "Cannot read the order"),
        ({"visibilty": "open"}, "did you mean 'visibility'"),
        ({"zzz": 1}, "use one of .*count, id, meta"),
        ({"name": ""}, "at least 1 character"),
        ({"name": "\ud800"}, "valid string"),
        ({"id": "Kara"}, "pattern"),
        ({"id": "kara\n"}, "pattern"),
        ({"count": True}, "valid integer"),
        ({"count": 201}, "less than or equal to 200"),
        ({"meta": {"token": 7}}, "valid string"),
    ],
)
def test_a_mistake_on_a_sheet_is_named(fields, complaint):
    with pytest.raises(ValidationError, match=complaint):
        Sheet.model_validate({"name": "A", **fields})


def test_a_changed_copy_leaves_the_original_alone_and_takes_no_unknown_field():
    sheet = Sheet(name="A")
    assert (sheet.but(side="x"), sheet.side) == (Sheet(name="A", side="x"), None)
    with pytest.raises(TypeError, match="no field"):
        sheet.but(team="x")
