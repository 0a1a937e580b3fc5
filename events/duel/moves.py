"""What the duel adds to effects and moves."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from events.effects import ApplyEffect, Effect
from events.model import Flag
from events.moves import SpecialMove


class DuelEffect(Effect):
    impose: Annotated[tuple[Literal["prone", "disarmed", "pushed"], ...], Field(max_length=3)] = ()
    """On whoever does not save. `pushed` puts them out of the actor's range, or with no actor out of everyone's."""

    @property
    def shows(self) -> bool:
        return super().shows or bool(self.impose)


class DuelApplyEffect(DuelEffect, ApplyEffect):
    __doc__ = ApplyEffect.__doc__


class DuelMove(SpecialMove):
    effect: DuelEffect | None = None
    """It befalls the targets of `use`, or whoever does not stop the attack or the Force."""
    force: Flag = False
    """It is a power, which only `use_force` plays."""

    @model_validator(mode="after")
    def _a_power_has_one_target(self) -> Self:
        if self.force and (self.attack or self.max_targets > 1):
            raise ValueError("A move with `force` is an `effect` on one target: leave out `attack` and `max_targets`.")
        return self
