"""A Palladium combatant on paper, and the rulings that a table may choose between."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from events.actions import example
from events.formula import FormulaText
from events.model import Count, Flag, Input, Int, Positive
from events.sheets import Options, Sheet, WeaponId, Weapons


class PalladiumWeapon(Input):
    id: WeaponId
    damage: FormulaText
    blunt: Flag = False
    """The target may roll with a blunt blow."""
    ranged: Flag = False
    wp_strike: Int = 0
    """The weapon proficiency's bonus to strike."""
    wp_parry: Int = 0
    """The weapon proficiency's bonus to parry."""


class Bonuses(Input):
    """What skills add. The bonuses of PS and PP are worked out, and do not go here."""

    initiative: Int = 0
    strike: Int = 0
    parry: Int = 0
    dodge: Int = 0
    entangle: Int = 0
    roll: Int = 0
    """To roll with a punch or a fall."""
    damage: Int = 0


class WornArmor(Input):
    ar: Count
    """A strike below this hits the armor."""
    sdc: Count


class PalladiumSheet(Sheet):
    model_config = example(
        name="Kara", hp=20, sdc=12, pp=18, hand_to_hand=True, weapons=[{"id": "sword", "damage": "2D6", "wp_strike": 3}]
    )

    column_aliases = Sheet.column_aliases | {
        "hit points": "hp",
        "physical strength": "ps",
        "physical prowess": "pp",
        "physical endurance": "pe",
        "speed bonus": "spd_bonus",
        "hth": "hand_to_hand",
        "attacks per round": "attacks",
        "attacks per melee": "attacks",
        "init": "bonuses.initiative",
        "roll with punch": "bonuses.roll",
        "armor rating": "armor.ar",
    }

    hp: Positive
    """Hit points."""
    sdc: Count = 0
    """Lost before hit points."""
    ps: Count = 10
    """Physical strength. From 16 up, it adds to melee damage."""
    pp: Count = 10
    """Physical prowess. From 16 up, it adds to melee strikes, to parries and to dodges."""
    pe: Count = 10
    """Physical endurance. Death comes this far below 0 hit points."""
    spd_bonus: Int = 0
    """Added to dodges."""
    hand_to_hand: Flag = False
    """Gives a second attack each round, and makes parrying free."""
    boxing: Flag = False
    """Gives one more attack each round."""
    extra_attacks: Count = 0
    attacks: Count | None = None
    """The final number of attacks a round, in place of what training gives."""
    bonuses: Bonuses = Field(default_factory=Bonuses)
    weapons: Weapons[PalladiumWeapon] = ()
    unarmed_damage: FormulaText = "1D4"
    """For a strike that names no weapon. It is blunt."""
    paired_weapons: Flag = False
    """May use two melee weapons at once."""
    armor: WornArmor | None = None
    natural_ar: Count | None = None
    """A strike below this bounces off."""
    critical_on: Annotated[int, Field(ge=1, le=20, strict=True)] = 20
    """The lowest natural roll that doubles damage."""

    @property
    def attacks_per_round(self) -> int:
        if self.attacks is not None:
            return self.attacks
        return 1 + self.hand_to_hand + self.boxing + self.extra_attacks

    def implied(self, path: Sequence[str]) -> int | None:
        return self.attacks_per_round if tuple(path) == ("attacks",) else None


class PalladiumOptions(Options):
    critical_defense: Literal["total", "natural_20"] = "total"
    """With `natural_20`, a natural 20 to strike is met by a natural 20 and by nothing else."""
    ar_tie: Literal["body", "armor"] = "body"
    """With `armor`, a strike that equals an AR counts as below it."""
    critical_doubles: Literal["total", "dice"] = "total"
    """With `dice`, a critical doubles the weapon's formula and not the bonuses."""
    armor_overflow: Flag = True
    """Whether what is left of the blow that destroys armor goes on to the body."""
    borrow_dodges: Flag = False
    """Whether someone with no attacks left may dodge with one of the next round's."""
    initiative: Literal["each_round", "once"] = "each_round"
