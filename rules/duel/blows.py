"""Attacks in melee. An attack does not resolve when it is made: it waits for its target's turn."""

from events.duel.actions import Attack, EnterStrike, Offense
from events.duel.events import AttackMade, AttackMissed
from events.duel.sheet import DuelWeapon
from rules.duel.conditions import require_free, still_may
from rules.duel.landing import land_all
from rules.duel.movement import close_with, require_can_close, require_in_range
from rules.duel.restraint import contest_hold
from rules.duel.scores import roll_attack
from rules.duel.shots import shoot
from rules.duel.state import Duel, Duelist
from rules.play import Play


def attack(play: Play[Duel], action: Attack) -> None:
    actor = play.state[action.actor]
    targets = (action.target,) if action.target else action.targets
    require_free(play.state, actor)
    if (gun := actor.weapon) and gun.shoots and not action.unarmed:
        shoot(play, actor, gun, targets)
        return
    for target in targets:
        require_in_range(actor, play.state[target])
    land_all(play, actor.id)
    strike(play, actor.id, melee_weapon(actor, action), targets)


def enter_strike(play: Play[Duel], action: EnterStrike) -> None:
    actor = play.state[action.actor]
    require_can_close(play.state, actor, play.state[action.target])
    land_all(play, actor.id)
    if still_may(play, actor.id, "move"):
        close_with(play, actor.id, action.target)
        strike(play, actor.id, melee_weapon(actor, action), (action.target,), halved="to close")


def melee_weapon(actor: Duelist, action: Offense) -> DuelWeapon | None:
    """What the blow was declared with, so `actor` is as they were before anything landed. None is unarmed."""
    weapon = actor.weapon
    return weapon if weapon and not weapon.shoots and not action.unarmed else None


def strike(play: Play[Duel], id: str, weapon: DuelWeapon | None, targets: tuple[str, ...], halved: str = "") -> None:
    """A weapon does its score as damage. A fist does a d10, rolled now and never halved."""
    if not still_may(play, id, "attack", weapon):
        return
    score = roll_attack(play, id, weapon, len(targets), halved)
    wielded = weapon.id if weapon else None
    if score.total == 0:
        play.emit(AttackMissed(actor=id, targets=targets, kind="melee", weapon=wielded, score=score, why="no_score"))
    else:
        damage = score.total if weapon else play.plain_roll(id, "damage").total
        play.emit(AttackMade(actor=id, targets=targets, kind="melee", weapon=wielded, score=score, damage=damage))
    contest_hold(play, id, targets)
