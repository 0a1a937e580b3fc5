"""A duelist's sheet, and the options of a duel."""

from typing import Annotated, Literal

from pydantic import Field

from events.actions import example
from events.duel.moves import DuelMove
from events.growth import Added
from events.model import Flag, Input, Int, Json
from events.moves import Moves, Spends
from events.sheets import Options, Sheet, WeaponId, Weapons
from events.tracks import ROLLABLE, PositiveOrDice


class DuelWeapon(Input):
    id: WeaponId
    attack: Int = 0
    """Added to each attack made with it."""
    block: Int = 0
    """Added to each block while it is wielded."""
    ranged: Flag = False
    """It shoots, at any range. In melee its wielder fights unarmed."""
    blaster: Flag = False
    """It is ranged, and misses when the die shows 1."""
    deflects: Flag = False
    """Its wielder may block shots."""
    avoidable: Flag = True
    """Whether its shots can be avoided."""
    blockable: Flag = True
    """Whether its shots can be blocked."""
    spends: Added[Spends] = Field(default_factory=dict)
    """What each attack with it takes from the sheet's pools, such as ammunition."""

    @property
    def shoots(self) -> bool:
        return self.ranged or self.blaster


class DuelModifiers(Input):
    attack: Int = 0
    block: Int = 0
    avoid: Int = 0
    force: Added[Int] = 0
    """To attack and to block with the Force."""


class DuelSheet(Sheet):
    """A fighter in a d20 forum duel."""

    model_config = example(name="Kara", weapons=[{"id": "saber", "attack": 2, "deflects": True}])

    column_aliases = Sheet.column_aliases | {"hit points": "hp", "health": "hp"}

    hp: Annotated[PositiveOrDice, ROLLABLE] = 100
    """A number, or dice such as 10D10."""
    martial_arts: Flag = False
    """Fights unarmed without the -4."""
    weapons: Weapons[DuelWeapon] = ()
    """The first is wielded."""
    modifiers: DuelModifiers = DuelModifiers()
    """From armor or a fighting form."""
    force_user: Added[Flag] = False
    """May attack and block with the Force."""
    shield: Flag = False
    """May block shots."""
    moves: Moves[DuelMove] = ()
    """Powers and special attacks."""

    def entered_in_format_1(self) -> Json:
        return {"hp": self.hp, "wielding": self.weapons[0].id if self.weapons else None}


class DuelOptions(Options):
    """The disputed rulings of the d20 forum duel."""

    start_apart: Flag = False
    """Nobody starts in melee range."""
    halves: Literal["down", "up"] = "down"
    """Which way a halved score is rounded."""
    maneuver_needs: Literal["either", "score", "natural"] = "either"
    """What a disarm, knockdown or restraint needs against a defense: a score of 20, a die that shows 20, or either."""
    evasive_avoid: Literal["halved", "full"] = "halved"
    """Whether the avoidance of an evasive strike is halved."""
