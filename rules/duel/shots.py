"""Shots, and the cover that only they care about."""

from events.duel.actions import LeaveCover, TakeCover
from events.duel.events import AttackMade, AttackMissed, CoverChanged, Miss
from events.duel.sheet import DuelWeapon
from events.model import Json
from events.moves import SpecialMove
from events.rolls import Sum
from rules.common.gate import require_target
from rules.duel.conditions import require_footing, require_free, still_may
from rules.duel.landing import land_all
from rules.duel.restraint import contest_hold
from rules.duel.scores import damage_bonus, roll_attack
from rules.duel.state import Duel, Duelist
from rules.play import Play
from rules.refusals import NotNow

SEMI_COVER_STOPS = 13


def shoot(
    play: Play[Duel], actor: Duelist, gun: DuelWeapon, targets: tuple[str, ...], move: SpecialMove | None
) -> None:
    if len(targets) > 1:
        raise NotNow("against_the_rules", "A shot has one target. To strike several in range, set `unarmed`.")
    target = play.state[targets[0]]
    require_target(actor, target)
    _require_line_of_fire(actor, target)
    land_all(play, actor.id)
    if not still_may(play, actor.id, "attack", gun):
        return
    score = roll_attack(play, actor.id, gun, 1, "from cover" if actor.cover == "semi" else "", move)
    shot: Json = {"actor": actor.id, "targets": targets, "kind": "shot", "weapon": gun.id, "score": score, "move": move}
    if why := _miss(gun, score, target):
        play.emit(AttackMissed(**shot, why=why))
    else:
        made = AttackMade(**shot, damage=score.total, bonus=damage_bonus(play.state[actor.id]))
        play.emit(made.but(blockable=gun.blockable, avoidable=gun.avoidable))
    contest_hold(play, actor.id, targets)


def take_cover(play: Play[Duel], action: TakeCover) -> None:
    actor = play.state[action.actor]
    require_footing(play.state, actor)
    if actor.cover == action.cover:
        raise NotNow("no_effect", f"{actor.name} is already in {actor.cover} cover.")
    land_all(play, actor.id)
    if still_may(play, actor.id, "move"):
        play.emit(CoverChanged(combatant=actor.id, cover=action.cover))


def leave_cover(play: Play[Duel], action: LeaveCover) -> None:
    actor = play.state[action.actor]
    require_free(play.state, actor)
    if actor.cover == "none":
        raise NotNow("no_effect", f"{actor.name} is not in cover.")
    land_all(play, actor.id)
    if still_may(play, actor.id, "action"):
        play.emit(CoverChanged(combatant=actor.id, cover="none"))


def _require_line_of_fire(actor: Duelist, target: Duelist) -> None:
    if actor.cover == "full":
        raise NotNow(
            "against_the_rules", f"No shot leaves full cover: {actor.name} must `leave_cover`, or take semi cover."
        )
    if target.cover == "full":
        raise NotNow("bad_target", f"No shot enters full cover: {target.name} can be attacked only in melee.")


def _miss(gun: DuelWeapon, score: Sum, target: Duelist) -> Miss | None:
    if gun.blaster and score.base == 1:
        return "blaster"
    if score.total == 0:
        return "no_score"
    if target.cover == "semi" and score.total <= SEMI_COVER_STOPS:
        return "cover"
    return None
