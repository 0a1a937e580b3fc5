"""What may be declared in a Palladium fight, besides the actions that all systems share."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import model_validator

from events.actions import Action, Deed, example
from events.formula import FormulaText
from events.moves import MoveName
from events.secrecy import MaybeWho, Of, Public, Who
from events.sheets import WeaponId

WeaponName = Annotated[WeaponId | None, Of("actor")]


class Strike(Deed):
    """Attack someone, for one attack. Rolls `strike`; `damage` and `second_damage` may be given with it."""

    model_config = example(type="strike", actor="kara", target="ogre", weapon="sword", rolls={"strike": 15})
    type: Public[Literal["strike"]] = "strike"
    target: Who
    weapon: WeaponName = None
    """The bare arm, if none is named."""
    second_weapon: WeaponName = None
    """With paired weapons: strike with both, and give up parrying until the next turn."""
    move: MoveName = None
    """One of the sheet's moves that is a way of attacking."""


class BreakFree(Deed):
    """Try to escape an entangle, for one attack. Rolls `dodge`."""

    model_config = example(type="break_free", actor="ogre")
    type: Public[Literal["break_free"]] = "break_free"
    holder: MaybeWho = None
    """Whose hold to break: the oldest, if none is named."""


class Other(Deed):
    """Spend one attack on anything else, such as drawing a weapon or moving. The `note` says what."""

    model_config = example(type="other", actor="kara", note="kicks the door shut")
    type: Public[Literal["other"]] = "other"


class Release(Deed):
    """Let go of an entangled opponent. It costs nothing, and does not end a turn."""

    model_config = example(type="release", actor="kara")
    answers = ("upkeep",)
    type: Public[Literal["release"]] = "release"


class _Answer(Deed):
    answers: ClassVar[tuple[str, ...]] = ("defend",)
    on_turn = False


class Parry(_Answer):
    """Knock a blow aside: free with hand to hand training, else for one attack. Rolls `parry`."""

    model_config = example(type="parry", actor="kara", weapon="sword")
    type: Public[Literal["parry"]] = "parry"
    weapon: WeaponName = None
    """If none is named: the bare arm or, against a return blow, the first free melee weapon."""


class Dodge(_Answer):
    """Get out of the way, for one attack. Rolls `dodge`."""

    model_config = example(type="dodge", actor="ogre", rolls={"dodge": 14})
    type: Public[Literal["dodge"]] = "dodge"


class AutoDodge(_Answer):
    """Get out of the way for free, with a sheet that has `auto_dodge`. Rolls `dodge`."""

    model_config = example(type="auto_dodge", actor="kara")
    type: Public[Literal["auto_dodge"]] = "auto_dodge"


class Entangle(_Answer):
    """Stop a blow and pin what made it, for one attack. Rolls `entangle`, which must beat the strike."""

    model_config = example(type="entangle", actor="kara")
    type: Public[Literal["entangle"]] = "entangle"


class Simultaneous(_Answer):
    """Strike back instead of defending, for one attack. Rolls `strike`."""

    model_config = example(type="simultaneous", actor="ogre", weapon="club")
    type: Public[Literal["simultaneous"]] = "simultaneous"
    weapon: WeaponName = None
    """The bare arm, if none is named."""
    second_weapon: WeaponName = None
    """With paired weapons: strike back with both."""
    parry_with: WeaponName = None
    """With paired weapons: parry with this one as well. Rolls `parry`."""

    @model_validator(mode="after")
    def _has_two_hands(self) -> Self:
        if self.second_weapon and self.parry_with:
            raise ValueError("The other weapon either strikes or parries: give `second_weapon` or `parry_with`.")
        return self


class TakeHit(_Answer):
    """Make no defense, or do not roll with the blow. It costs nothing."""

    model_config = example(type="take_hit", actor="ogre")
    answers = ("defend", "impact")
    gives_up = True
    type: Public[Literal["take_hit"]] = "take_hit"


class RollWithPunch(_Answer):
    """Try to halve a blunt blow or a fall, for one attack. Rolls `roll`."""

    model_config = example(type="roll_with_punch", actor="kara")
    answers = ("impact",)
    type: Public[Literal["roll_with_punch"]] = "roll_with_punch"


class KeepEntangle(_Answer):
    """Hold on for another round, for one attack. A new `entangle` roll becomes the score."""

    model_config = example(type="keep_entangle", actor="kara")
    answers = ("upkeep",)
    type: Public[Literal["keep_entangle"]] = "keep_entangle"


class Fall(Action):
    """The GM has a combatant fall. It spends no turn, and armor does not help. The faller rolls `damage`."""

    model_config = example(type="fall", actor="ogre", damage="3D6", note="off the bridge")
    type: Public[Literal["fall"]] = "fall"
    actor: Who
    damage: Annotated[FormulaText, Of("actor")]
