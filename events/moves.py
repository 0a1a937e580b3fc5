"""A move: a spell or a way of attacking that is on a sheet, so that the GM has agreed to it in advance."""

from typing import Annotated, Literal, Self, TypeVar

from pydantic import Field, model_validator

from events.actions import Deed, example
from events.common import Event
from events.effects import Effect, Targets
from events.growth import Added
from events.model import Count, Input, Int, Label, Positive
from events.names import ByName, distinct
from events.secrecy import Of, Public, Who
from events.sheets import MAX_COMBATANTS

MAX_MOVES = 50
Means = Literal["unarmed", "melee", "ranged"]
Spends = ByName[Count]
MoveName = Annotated[Label | None, Of("actor")]


class WayOfAttacking(Input):
    means: Literal[Means, "any"] = Field(default="any", alias="with")
    """What it is made with. `melee` is a melee weapon or bare hands."""
    modifier: Int = 0
    """Added to the roll to attack."""
    damage_times: Annotated[int, Field(ge=0, le=100, strict=True)] = 1
    """Multiplies the dice before bonuses: in the duel the score, and in Fudge the degree."""
    damage_bonus: Int = 0


class SpecialMove(Input):
    id: Label
    cost: Positive = 1
    """Attacks or seconds. In the duel a move costs the turn."""
    spends: Spends = Field(default_factory=dict)
    """What it takes from each of the sheet's pools."""
    attack: WayOfAttacking | None = None
    """Makes it a way of attacking, which an attack names as its `move`. Any other move is played with `use`."""
    max_targets: Annotated[int, Field(ge=1, le=MAX_COMBATANTS, strict=True)] = 1
    """For `use`."""
    effect: Effect | None = None
    """It befalls the targets of `use`, or whoever the attack was not stopped by."""

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not (self.attack or self.effect):
            raise ValueError("A move needs an `attack`, an `effect` or both.")
        if self.attack and self.max_targets > 1:
            raise ValueError("`max_targets` is for a move that is played with `use`, and this one has an `attack`.")
        return self

    def __str__(self) -> str:
        return self.id


M = TypeVar("M", bound=SpecialMove)
Moves = Added[Annotated[tuple[M, ...], Field(max_length=MAX_MOVES, fail_fast=True), distinct("moves")]]


class Use(Deed):
    """Play one of the sheet's moves, such as a spell. Rolls `damage` or `heal`. A save is each target's own roll."""

    model_config = example(type="use", actor="kara", move="fireball", targets=["ogre"])
    type: Public[Literal["use"]] = "use"
    move: Annotated[Label, Of("actor")]
    targets: Targets


class PoolSpent(Event):
    type: Public[Literal["pool_spent"]] = "pool_spent"
    combatant: Who
    pool: str
    spent: int
    left: int
