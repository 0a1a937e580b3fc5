"""What a fighter strikes and parries with: a weapon or the bare arm, so long as it is not pinned."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from events.formula import parse
from events.moves import Means
from events.palladium.sheet import PalladiumWeapon
from rules.common.fighters import find_weapon
from rules.palladium.state import Fighter, Melee
from rules.refusals import NotNow


class BareArm(NamedTuple):
    damage: str
    mega: bool
    id: None = None
    blunt: bool = True
    ranged: bool = False
    wp_strike: int = 0
    wp_parry: int = 0
    spends: Mapping[str, int] = {}


Arm = PalladiumWeapon | BareArm


def arm(fighter: Fighter, id: str | None) -> Arm:
    return find_weapon(fighter.sheet.weapons, id) if id else _bare_arm(fighter.sheet.unarmed_damage)


@lru_cache(maxsize=1024)
def _bare_arm(damage: str) -> BareArm:
    return BareArm(damage, parse(damage).mega)


def free_arms(state: Melee, fighter: Fighter) -> list[Arm]:
    """In the order of the sheet, with the bare arm last."""
    pinned = _pinned(state, fighter)
    return [each for each in (*fighter.sheet.weapons, arm(fighter, None)) if each.id not in pinned]


def free_arm(state: Melee, fighter: Fighter, id: str | None) -> Arm:
    """What is pinned can neither strike nor parry (ruling)."""
    found = arm(fighter, id)
    if id in _pinned(state, fighter):
        detail = f"{fighter.name}'s {id or 'bare arm'} is pinned, and can neither strike nor parry."
        raise NotNow("against_the_rules", f"{detail} Use something else, or `break_free` on a turn.")
    return found


def means(held: Arm) -> Means:
    return "unarmed" if held.id is None else "ranged" if held.ranged else "melee"


def is_melee_weapon(held: Arm) -> bool:
    return held.id is not None and not held.ranged


def _pinned(state: Melee, fighter: Fighter) -> list[str | None]:
    return [hold.weapon for hold in state.holds_on(fighter.id)]
