"""A track on a sheet: its full value, or the dice that give it when the sheet enters a fight."""

from functools import cache, partial
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field, TypeAdapter

from events.formula import MAX_LENGTH, parse, refuse_range
from events.intake import new_only
from events.model import LARGEST, Count, Positive


class _Rollable:
    pass


def _number_or_dice(number: TypeAdapter[int], given: Any) -> Any:
    """Checked ahead of the union, which would find fault with each of its forms."""
    if not isinstance(given, str):
        return number.validate_python(given)
    formula = parse(given)
    if not formula.dice:
        raise ValueError(f"{given!r} has no dice: give a whole number, without quotes, or dice such as 3D6.")
    if formula.value([die[-1] for die in formula.dice]) > LARGEST:
        raise ValueError(f"A track holds at most {LARGEST:,}, and {formula.text} can come to more.")
    return given


_Dice = Annotated[str, Field(max_length=MAX_LENGTH, examples=["3D6"])]
PositiveOrDice = Annotated[
    Positive | _Dice, BeforeValidator(partial(_number_or_dice, TypeAdapter(Positive))), new_only(refuse_range)
]
CountOrDice = Annotated[
    Count | _Dice, BeforeValidator(partial(_number_or_dice, TypeAdapter(Count))), new_only(refuse_range)
]
ROLLABLE = _Rollable()
"""Marks a field of a sheet whose text is dice, to be rolled on entering."""


def unrolled(sheet: BaseModel) -> dict[str, str]:
    """The tracks that are still dice, in the order of the sheet's fields."""
    return {name: value for name in _rollable(type(sheet)) if isinstance(value := getattr(sheet, name), str)}


def full(track: int | str | None) -> int:
    """A track on a combatant's sheet, which was rolled on entering. 0 if they have no such track."""
    assert not isinstance(track, str), "a combatant's sheet holds no dice"
    return track or 0


@cache
def _rollable(sheet: type[BaseModel]) -> list[str]:
    return [name for name, field in sheet.model_fields.items() if ROLLABLE in field.metadata]
