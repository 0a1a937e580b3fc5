"""What a blow takes from each track. One point of mega-damage is 100 of ordinary damage."""

from typing import Literal, NamedTuple

from rules.palladium.armor import divide, hits_mega_armor
from rules.palladium.state import Fighter, Melee

MEGA = 100


class Losses(NamedTuple):
    armor_mdc: int = 0
    armor_sdc: int = 0
    mdc: int = 0
    sdc: int = 0
    hp: int = 0
    scaled: Literal["up", "down"] | None = None


def losses(state: Melee, damage: int) -> Losses:
    target, mega = state[state.blow.target], state.blow.mega
    if hits_mega_armor(state):
        points = damage if mega else damage // MEGA
        absorbed = min(points, target.armor_mdc or 0)
        rest = _of_mega_damage(state, points - absorbed if state.options.mega_overflow else 0)
        return rest._replace(armor_mdc=absorbed, scaled=rest.scaled if mega else "down")
    if mega:
        return _of_mega_damage(state, damage)
    absorbed, to_body = divide(state, damage)
    if target.mdc is not None:
        return Losses(armor_sdc=absorbed, mdc=to_body // MEGA, scaled="down" if to_body else None)
    return _of_flesh(target, to_body)._replace(armor_sdc=absorbed)


def _of_mega_damage(state: Melee, points: int) -> Losses:
    """Past any mega-damage armor. Ordinary armor takes its share whatever its AR, and never stops the rest."""
    target = state[state.blow.target]
    if target.mdc is not None:
        return Losses(mdc=points)
    absorbed = 0 if state.blow.kind == "fall" else min(points * MEGA, target.armor_sdc or 0)
    return _of_flesh(target, points * MEGA - absorbed)._replace(armor_sdc=absorbed, scaled="up" if points else None)


def _of_flesh(target: Fighter, damage: int) -> Losses:
    sdc = min(damage, target.sdc)
    return Losses(sdc=sdc, hp=damage - sdc)
