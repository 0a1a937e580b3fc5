"""Attacks in melee. An attack does not resolve when it is made: it waits for its target's turn."""

from events.duel.actions import Attack, EnterStrike, Offense
from events.duel.events import AttackMade, AttackMissed
from events.duel.sheet import DuelWeapon
from events.model import Json
from events.moves import Means, SpecialMove
from rules.common.moves import way_of_attacking
from rules.common.pools import require_pools
from rules.duel.conditions import require_free, still_may, still_near
from rules.duel.landing import land_all
from rules.duel.movement import close_with, require_can_close, require_in_range
from rules.duel.restraint import contest_hold
from rules.duel.scores import damage_bonus, roll_attack
from rules.duel.shots import shoot
from rules.duel.state import Duel, Duelist
from rules.play import Play


def attack(play: Play[Duel], action: Attack) -> None:
    actor = play.state[action.actor]
    targets = (action.target,) if action.target else action.targets
    require_free(play.state, actor)
    weapon = weapon_for(actor, action)
    move = way_of_attacking(actor.sheet.moves, action.move, means(weapon))
    require_pools(actor, weapon, move)
    if weapon and weapon.shoots:
        shoot(play, actor, weapon, targets, move)
        return
    for target in targets:
        require_in_range(actor, play.state[target])
    land_all(play, actor.id)
    if near := still_near(play, actor.id, targets):
        strike(play, actor.id, weapon, near, move=move)


def enter_strike(play: Play[Duel], action: EnterStrike) -> None:
    actor = play.state[action.actor]
    require_can_close(play.state, actor, play.state[action.target])
    land_all(play, actor.id)
    if still_may(play, actor.id, "move"):
        close_with(play, actor.id, action.target)
        strike(play, actor.id, melee_weapon(actor, action), (action.target,), halved="to close")


def weapon_for(actor: Duelist, action: Offense) -> DuelWeapon | None:
    """Only `attack` shoots."""
    return actor.weapon if isinstance(action, Attack) and not action.unarmed else melee_weapon(actor, action)


def means(weapon: DuelWeapon | None) -> Means:
    return "unarmed" if not weapon else "ranged" if weapon.shoots else "melee"


def melee_weapon(actor: Duelist, action: Offense) -> DuelWeapon | None:
    """What the blow was declared with, so `actor` is as they were before anything landed. None is unarmed."""
    weapon = actor.weapon
    return weapon if weapon and not weapon.shoots and not action.unarmed else None


def strike(
    play: Play[Duel],
    id: str,
    weapon: DuelWeapon | None,
    targets: tuple[str, ...],
    halved: str = "",
    move: SpecialMove | None = None,
) -> None:
    """A weapon does its score as damage. A fist does a d10, rolled now and never halved."""
    if not still_may(play, id, "attack", weapon):
        return
    score = roll_attack(play, id, weapon, len(targets), halved, move)
    blow: Json = {"actor": id, "targets": targets, "kind": "melee", "weapon": weapon and weapon.id, "move": move}
    if score.total == 0:
        play.emit(AttackMissed(**blow, score=score, why="no_score"))
    else:
        damage = score.total if weapon else play.plain_roll(id, "damage").total
        play.emit(AttackMade(**blow, score=score, damage=damage, bonus=damage_bonus(play.state[id])))
    contest_hold(play, id, targets)
