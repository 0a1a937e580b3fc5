"""An effect: damage, healing or a condition that befalls its targets, perhaps with a save."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from events.actions import Action, example
from events.common import Event
from events.conditions import Amounts, Concealable, Condition
from events.model import Flag, Input, Int, Label
from events.names import Name
from events.rolls import Sum
from events.secrecy import GM, MaybeWho, Of, Public, Subjects, Who
from events.sheets import MAX_COMBATANTS


def _each_once(ids: tuple[str, ...]) -> tuple[str, ...]:
    if twice := next((id for id in ids if ids.count(id) > 1), None):
        raise ValueError(f"{twice!r} is named twice: name each target once.")
    return ids


Targets = Annotated[Subjects, Field(min_length=1, max_length=MAX_COMBATANTS), AfterValidator(_each_once)]


class Save(Input):
    """Each target rolls `save`, as a check of this name. A success spares them the condition."""

    name: Name
    against: Int
    success: Literal["half", "none"] = "half"
    """How much of the damage or healing a success leaves. A half is rounded down."""


class Effect(Amounts):
    """Its damage or healing is rolled once, for all targets."""

    name: Label | None = None
    """For a move, its id by default."""
    armor: Flag = True
    """Whether worn armor meets the damage."""
    save: Save | None = None
    condition: Condition | None = None

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if self.damage is not None and self.heal is not None:
            raise ValueError("An effect either hurts or heals: give `damage` or `heal`, and not both.")
        if not (self.shows or self.condition):
            raise ValueError("An effect needs `damage`, `heal`, a `save` or a `condition`.")
        return self

    @property
    def shows(self) -> bool:
        """Whether it does anything besides its condition."""
        return self.damage is not None or self.heal is not None or self.save is not None

    @property
    def unnoticed(self) -> bool:
        """Whether all that it does is secret."""
        return bool(self.condition and self.condition.secret) and not self.shows


class ApplyEffect(Effect, Action):
    """Hurt, heal or put a condition on any number of targets. It takes no turn.

    The actor, or else the GM, rolls `damage` or `heal`. A save is each target's own `save` roll.
    """

    model_config = example(
        type="effect", name="fireball", targets=["ogre"], damage="4D6", save={"name": "magic", "against": 12}
    )
    interrupts = True
    type: Public[Literal["effect"]] = "effect"
    name: Public[Label]
    targets: Targets
    actor: MaybeWho = None
    """Whose doing it is."""

    @property
    def gm_only(self) -> bool:
        return self.unnoticed

    @property
    def roller(self) -> str:
        return self.actor or GM


class EffectBegan(Event, Concealable):
    """What it does to each target follows, as events of their own."""

    type: Public[Literal["effect_began"]] = "effect_began"
    name: Public[str]
    actor: MaybeWho
    targets: Subjects
    damage: Annotated[Sum | None, Of("actor")] = None
    heal: Annotated[Sum | None, Of("actor")] = None
    mega: Annotated[bool, Of("actor")] = False


class Unaffected(Event, Concealable):
    """A target is past hurting or healing."""

    type: Public[Literal["unaffected"]] = "unaffected"
    combatant: Who
