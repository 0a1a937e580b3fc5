"""Disarms, knockdowns and restraints: scored as blows, with no damage. `landing` says what they do."""

from events.duel.actions import Disarm, Knockdown, Restrain
from events.duel.events import AttackMade
from events.rolls import Sum
from rules.duel.blows import melee_weapon
from rules.duel.conditions import require_free, still_may, still_near
from rules.duel.landing import land_all
from rules.duel.movement import require_in_range
from rules.duel.restraint import contest_hold, require_can_restrain
from rules.duel.scores import roll_attack
from rules.duel.state import Duel, Duelist
from rules.play import Play
from rules.refusals import NotNow


def maneuver(play: Play[Duel], action: Disarm | Knockdown | Restrain) -> None:
    actor, targets = play.state[action.actor], (action.target,)
    _require_possible(play.state, action)
    weapon = melee_weapon(actor, action)
    land_all(play, actor.id)
    if not (still_may(play, actor.id, "attack", weapon) and still_near(play, actor.id, targets)):
        return
    score = roll_attack(play, actor.id, weapon, 1)
    wielded, twenty = weapon.id if weapon else None, _has_its_twenty(play.state, score)
    play.emit(AttackMade(actor=actor.id, targets=targets, kind=action.type, weapon=wielded, score=score, twenty=twenty))
    contest_hold(play, actor.id, targets)


def _require_possible(state: Duel, action: Disarm | Knockdown | Restrain) -> None:
    actor, target = state[action.actor], state[action.target]
    require_free(state, actor)
    require_in_range(actor, target)
    if action.type == "restrain":
        require_can_restrain(state, actor, target)
    elif action.type == "disarm" and _plainly_empty_handed(target):
        raise NotNow("bad_target", f"A disarm needs a target who wields a weapon, and {target.name} has none in hand.")


def _plainly_empty_handed(target: Duelist) -> bool:
    """A refusal would tell, for free, that someone veiled has no weapon. So that disarm is made, and lapses."""
    return target.disarmed if target.visibility == "veiled" else not target.wielding


def _has_its_twenty(state: Duel, score: Sum) -> bool:
    natural, scored = score.base == 20, score.total >= 20
    return {"either": natural or scored, "score": scored, "natural": natural}[state.options.maneuver_needs]
