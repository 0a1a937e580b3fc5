"""What damage takes from each track. One point of mega-damage is 100 of ordinary damage."""

from typing import Literal, NamedTuple

from events.palladium.sheet import PalladiumOptions
from rules.palladium.armor import Contact, contact_of_blow, divide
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
    """To the blow that is being settled."""
    return losses_from(contact_of_blow(state), state.options, damage)


def losses_from(contact: Contact, options: PalladiumOptions, damage: int) -> Losses:
    target, mega = contact.target, contact.mega
    if contact.on_mega_armor:
        points = damage if mega else damage // MEGA
        absorbed = min(points, target.armor_mdc or 0)
        rest = _of_mega_damage(contact, points - absorbed if options.mega_overflow else 0)
        return rest._replace(armor_mdc=absorbed, scaled=rest.scaled if mega else "down")
    if mega:
        return _of_mega_damage(contact, damage)
    absorbed, to_body = divide(contact, options, damage)
    if target.mdc is not None:
        return Losses(armor_sdc=absorbed, mdc=to_body // MEGA, scaled="down" if to_body else None)
    return _of_flesh(target, to_body)._replace(armor_sdc=absorbed)


def _of_mega_damage(contact: Contact, points: int) -> Losses:
    """Past any mega-damage armor. Ordinary armor takes its share whatever its AR, and never stops the rest."""
    target = contact.target
    if target.mdc is not None:
        return Losses(mdc=points)
    absorbed = min(points * MEGA, target.armor_sdc or 0) if contact.armored else 0
    return _of_flesh(target, points * MEGA - absorbed)._replace(armor_sdc=absorbed, scaled="up" if points else None)


def _of_flesh(target: Fighter, damage: int) -> Losses:
    sdc = min(damage, target.sdc)
    return Losses(sdc=sdc, hp=damage - sdc)
