"""A Palladium combatant on paper, and the rulings that a table may choose between."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, Self

from pydantic import Field, ValidationError, model_validator
from pydantic_core import InitErrorDetails

from events.actions import example
from events.formula import FormulaText, parse
from events.growth import Added
from events.model import Count, Flag, Input, Int, Json
from events.moves import Moves, SpecialMove, Spends
from events.sheets import Options, Sheet, WeaponId, Weapons
from events.tracks import ROLLABLE, CountOrDice, PositiveOrDice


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
    mega: Added[Flag] = False
    """It deals mega-damage, with no PS or damage bonus. A formula that ends in M.D. sets it."""
    spends: Added[Spends] = Field(default_factory=dict)
    """What each attack with it takes from the sheet's pools, such as ammunition."""

    @model_validator(mode="after")
    def _formula_may_say_mega(self) -> Self:
        return self.but(mega=True) if parse(self.damage).mega and not self.mega else self


class Bonuses(Input):
    """What skills add. The bonuses of PS and PP are worked out, and go here only with `totals`."""

    initiative: Int = 0
    strike: Int = 0
    parry: Int = 0
    dodge: Int = 0
    entangle: Int = 0
    roll: Int = 0
    """To roll with a punch or a fall."""
    damage: Int = 0


class WornArmor(Input):
    """Ordinary armor has `ar` and `sdc`. Mega-damage armor has `mdc` alone."""

    ar: Count | None = None
    """A strike below this hits the armor."""
    sdc: Count | None = None
    mdc: Added[Count | None] = None

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        if self.mdc is None:
            _require(self, "ar", "sdc")
        elif self.ar is not None or self.sdc is not None:
            raise ValueError("Mega-damage armor has no AR and no SDC: give `mdc` alone, or `ar` and `sdc`.")
        return self


def _require(model: Input, *fields: str) -> None:
    """Fields that are needed only sometimes are missed in the same words as any other."""
    if missing := [field for field in fields if getattr(model, field) is None]:
        errors: list[InitErrorDetails] = [{"type": "missing", "loc": (field,), "input": None} for field in missing]
        raise ValidationError.from_exception_data(type(model).__name__, errors)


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

    hp: Annotated[PositiveOrDice | None, ROLLABLE] = None
    """Hit points: a number, or dice such as 3D6. Needed unless there is `mdc`."""
    sdc: Annotated[CountOrDice, ROLLABLE] = 0
    """Lost before hit points."""
    mdc: Added[Annotated[PositiveOrDice | None, ROLLABLE]] = None
    """A mega-damage body, which loses this in place of SDC and hit points."""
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
    totals: Added[Flag] = False
    """Whether `bonuses` and `auto_dodge` already hold the bonuses of PP and PS, as a player's sheet lists them."""
    auto_dodge: Added[Int | None] = None
    """The bonus to an automatic dodge, which is free. Leave it out for someone who has none."""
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
    moves: Moves[SpecialMove] = ()
    """Spells and special attacks."""

    @model_validator(mode="after")
    def _has_a_body(self) -> Self:
        if self.mdc is None:
            _require(self, "hp")
        for name, dice in (("hp", self.hp), ("sdc", self.sdc)):
            if isinstance(dice, str) and parse(dice).mega:
                raise ValueError(f"`{name}` is not mega-damage: give {dice!r} as `mdc`.")
        return self

    @property
    def attacks_per_round(self) -> int:
        if self.attacks is not None:
            return self.attacks
        return 1 + self.hand_to_hand + self.boxing + self.extra_attacks

    def implied(self, path: Sequence[str]) -> int | None:
        return self.attacks_per_round if tuple(path) == ("attacks",) else super().implied(path)

    def displaced(self, values: Mapping[tuple[str, ...], object]) -> Json:
        """Armor of the other kind is a new suit, and is not merged into the old."""
        worn = ("mdc",) if self.armor and self.armor.mdc is not None else ("ar", "sdc")
        other = (("armor", name) for name in ("ar", "sdc", "mdc") if name not in worn)
        return {"armor": None} if any(values.get(path) is not None for path in other) else {}

    def entered_in_format_1(self) -> Json:
        trained = 1 + self.hand_to_hand + self.boxing + self.extra_attacks
        return {
            "hp": self.hp,
            "sdc": self.sdc,
            "armor_sdc": self.armor.sdc if self.armor else None,
            "attacks_left": trained if self.attacks is None else self.attacks,
        }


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
    mega_overflow: Added[Flag] = False
    """Whether what is left of the blow that destroys mega-damage armor goes on to the body."""
    dodge_shots: Added[Int] = 0
    """Added to dodges against ranged strikes. Many tables use -10."""
    dodge_loses_turn: Added[Flag] = False
    """Whether the attack that a dodge costs is the dodger's next turn, which is skipped."""
