"""Damage is the relative degree, the weapon and Strength, less armor. Each 2 points, rounded up, take 1 body."""

from events.fudge.events import Hit
from events.rolls import Sum
from rules.common.moves import follow_through, multiplied, with_bonus
from rules.fudge.state import FudgePlay, PendingAttack
from rules.fudge.wounds import wound


def land(play: FudgePlay, attack: PendingAttack, degree: int) -> None:
    actor = play.state[attack.actor]
    strength = 0 if attack.kind == "ranged" else actor.sheet.strength
    force = multiplied(Sum.of(degree), attack.move).plus(attack.weapon_damage, "weapon").plus(strength, "Strength")
    force = actor.modified(with_bonus(force, attack.move), "damage").at_least(0)
    armor = play.state[attack.target].sheet.armor
    damage = max(force.total - armor, 0)
    play.emit(Hit(actor=attack.actor, target=attack.target, degree=degree, force=force, armor=armor, damage=damage))
    take_damage(play, attack.target, damage)
    follow_through(play, attack.move, attack.actor, attack.target)


def take_damage(play: FudgePlay, id: str, points: int) -> None:
    if points:
        wound(play, id, (points + 1) // 2)
