"""The state of a Palladium fight."""

from typing import Literal, Self

from events.model import Model
from events.moves import SpecialMove
from events.palladium.outcomes import Actors, Targets
from events.palladium.sheet import PalladiumOptions, PalladiumSheet
from events.rolls import Kept
from events.secrecy import Public, Sealed, Who
from events.tracks import full
from rules.state import Combatant, State, identity


class Fighter(Combatant):
    sheet: PalladiumSheet
    hp: int | None
    """Null for a mega-damage body that has none."""
    sdc: int
    armor_sdc: int | None
    """Null without armor, and 0 once it is destroyed."""
    mdc: int | None = None
    """Null without a mega-damage body."""
    armor_mdc: int | None = None
    """Null without mega-damage armor, and 0 once it is destroyed."""
    attacks_left: int
    attacks_borrowed: int = 0
    """Spent on dodges, out of the next round's."""
    turns_to_skip: int = 0
    """Given up for dodges, under `dodge_loses_turn`."""
    off_guard: bool = False
    """Has struck with two weapons, and cannot parry."""

    @classmethod
    def fresh(cls, sheet: PalladiumSheet) -> Self:
        return cls(
            **identity(sheet),
            hp=full(sheet.hp) or None,
            sdc=full(sheet.sdc),
            mdc=full(sheet.mdc) or None,
            armor_sdc=sheet.armor.sdc if sheet.armor else None,
            armor_mdc=sheet.armor.mdc if sheet.armor else None,
            attacks_left=sheet.attacks_per_round,
        )

    @property
    def life(self) -> int:
        """The track that decides their status."""
        return (self.hp if self.mdc is None else self.mdc) or 0

    @property
    def vitality(self) -> tuple[int, int]:
        """What their body has left, and has when whole."""
        if self.mdc is not None:
            return self.mdc, full(self.sheet.mdc)
        return self.life + self.sdc, full(self.sheet.hp) + full(self.sheet.sdc)

    @property
    def can_act(self) -> bool:
        return self.active and self.attacks_left > 0


class Blow(Model):
    """A strike that is on target, or a fall, and has yet to land. It keeps the dice of the weapon that made it."""

    actor: Who
    """Who rolls the damage: the striker, or the faller."""
    target: Who
    kind: Public[Literal["melee", "ranged", "fall"]]
    total: Public[int]
    """What a defense or a roll is made against."""
    awaits: Public[Literal["defend", "impact", "damage"]]
    returned: Public[bool] = False
    """Whether it is the return blow of a simultaneous attack."""
    halved: Public[bool] = False
    weapon: Actors[str | None] = None
    target_weapon: Targets[str | None] = None
    """For a return blow: what its target struck with."""
    natural_20: Actors[bool] = False
    critical: Actors[bool] = False
    blunt: Actors[bool]
    damage: Actors[str]
    second_damage: Actors[str | None] = None
    kept: Kept
    second_kept: Kept = None
    mega: Actors[bool] = False
    move: Actors[SpecialMove | None] = None

    @property
    def takes_bonuses(self) -> bool:
        """Whether PS and the damage bonus add to it."""
        return self.kind == "melee" and not self.mega


class Melee(State[Fighter]):
    options: Public[PalladiumOptions]
    blows: Public[tuple[Blow, ...]] = ()
    """Settled oldest first. There are two only in a simultaneous attack."""
    turn_spent: Sealed[bool] = False
    """Whether `turn` has acted, and moves on once the blows are settled."""

    @property
    def blow(self) -> Blow:
        """The one being settled."""
        return self.blows[0]
