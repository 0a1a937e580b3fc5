"""What a GM asks for, to correct the past. `docs/corrections.md` explains it."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from events.actions import Seq, example
from events.model import Flag, Json, Label
from events.rolls import Given
from events.timeline import Noted

MAX_CARRIED, MAX_NEW = 1000, 20


class Correcting(Noted):
    preview: Flag = False
    """Give the same answer, and write nothing."""


class Amend(Correcting):
    """Give exactly one of `rolls`, `actions` and `before`."""

    model_config = example(record=3, rolls={"damage": [6, 6]}, note="misread the dice")
    record: Seq
    """An action that is not undone."""
    rolls: Annotated[dict[Label, Given], Field(min_length=1, max_length=1000)] | None = None
    """The same action, with these of its dice corrected."""
    actions: Annotated[tuple[Json, ...], Field(max_length=MAX_NEW)] | None = None
    """These in its place. An empty list strikes it out."""
    before: Annotated[tuple[Json, ...], Field(min_length=1, max_length=MAX_NEW)] | None = None
    """These first, and then the record."""

    @model_validator(mode="after")
    def _one_correction(self) -> Self:
        if [self.rolls, self.actions, self.before].count(None) != 2:
            raise ValueError("Give exactly one of `rolls`, `actions` and `before`.")
        return self


class Carry(Correcting):
    model_config = example(**{"from": 4})
    first: Seq | None = Field(alias="from")
    """The old record to go on from. Any that are left before it are skipped, and null gives up all that is left."""
