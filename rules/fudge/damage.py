"""Damage is the relative degree, the weapon and Strength, less armor. Each 2 points, rounded up, take 1 body."""

from events.fudge.events import Hit
from events.rolls import Sum
from rules.fudge.state import FudgePlay, PendingAttack
from rules.fudge.wounds import wound


def land(play: FudgePlay, attack: PendingAttack, degree: int) -> None:
    strength = 0 if attack.kind == "ranged" else play.state[attack.actor].sheet.strength
    force = Sum.of(degree).plus(attack.weapon_damage, "weapon").plus(strength, "Strength").at_least(0)
    armor = play.state[attack.target].sheet.armor
    damage = max(force.total - armor, 0)
    play.emit(Hit(actor=attack.actor, target=attack.target, degree=degree, force=force, armor=armor, damage=damage))
    if damage:
        wound(play, attack.target, (damage + 1) // 2)
