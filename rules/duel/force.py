"""The Force: a d20 cast to attack at any range, or to defend against anything. Being held hinders neither."""

from events.duel.actions import ForceBlock, UseForce
from events.duel.events import AttackMade, AttackMissed, ForceUsed
from events.duel.moves import DuelMove
from events.model import Json
from rules.common.gate import require_target
from rules.common.moves import find_move
from rules.common.pools import require_pools
from rules.duel.conditions import still_standing
from rules.duel.defenses import require_incoming
from rules.duel.landing import land_all
from rules.duel.meeting import meet
from rules.duel.restraint import contest_hold
from rules.duel.scores import damage_bonus, roll_force_attack, roll_force_block
from rules.duel.state import Duel, Duelist
from rules.play import Play
from rules.refusals import NotNow


def use_force(play: Play[Duel], action: UseForce) -> None:
    """With no target, what it does is the GM's to judge."""
    actor = play.state[action.actor]
    power = _power(actor, action.move)
    if action.target:
        _require_force_user(actor)
        require_target(actor, play.state[action.target])
        require_pools(actor, power)
    land_all(play, actor.id)
    if not still_standing(play, actor.id):
        return
    if action.target:
        _cast(play, actor.id, action.target, power)
    else:
        play.emit(ForceUsed(actor=actor.id))


def force_block(play: Play[Duel], action: ForceBlock) -> None:
    actor = play.state[action.actor]
    _require_force_user(actor)
    require_incoming(actor, action.type)
    meet(play, actor.id, force=roll_force_block(play, actor.id))


def _cast(play: Play[Duel], id: str, target: str, power: DuelMove | None) -> None:
    """It deals its score (ruling), or else has the power's effect."""
    score = roll_force_attack(play, id, power)
    cast: Json = {"actor": id, "targets": (target,), "kind": "force", "weapon": None, "score": score, "move": power}
    if score.total == 0:
        play.emit(AttackMissed(**cast, why="no_score"))
    elif power:
        play.emit(AttackMade(**cast))
    else:
        play.emit(AttackMade(**cast, damage=score.total, bonus=damage_bonus(play.state[id])))
    contest_hold(play, id, (target,))


def _power(actor: Duelist, id: str | None) -> DuelMove | None:
    move = find_move(actor.sheet.moves, id) if id else None
    if move and move.attack:
        raise NotNow("against_the_rules", f"The move {id!r} is a way of attacking: give it as an attack's `move`.")
    return move


def _require_force_user(actor: Duelist) -> None:
    if not actor.sheet.force_user:
        detail = f"Attacking or blocking with the Force takes `force_user` on the sheet, and {actor.name}'s lacks it."
        raise NotNow("against_the_rules", detail)
