"""An attack must meet its difficulty before anyone need defend against it."""

from events.fudge import ladder
from events.fudge.actions import Attack, Range
from events.fudge.events import Attacked, AttackKind, Thrown
from events.fudge.sheet import Weapon
from events.moves import Means
from rules.common.fighters import find_weapon
from rules.common.gate import require_target
from rules.common.moves import aimed, way_of_attacking
from rules.common.pools import pay, require_pools
from rules.fudge.checks import skill_check
from rules.fudge.seconds import spend
from rules.fudge.state import FudgeCombatant, FudgePlay, FudgeState
from rules.refusals import NotNow

BARE_HANDS = Weapon(id="brawling")
USUAL_RANGE: Range = "medium"
DIFFICULTY: dict[Range, int] = {
    "point_blank": ladder.POOR,
    "short": ladder.MEDIOCRE,
    "medium": ladder.FAIR,
    "long": ladder.GOOD,
    "extreme": ladder.GREAT,
}


def attack(play: FudgePlay, action: Attack) -> None:
    actor = play.state[action.actor]
    weapon = ready_weapon(actor, action.weapon) if action.weapon else BARE_HANDS
    require_target(actor, play.state[action.target])
    difficulty = _difficulty(play.state, action, weapon)
    move = way_of_attacking(actor.sheet.moves, action.move, means(weapon))
    require_pools(actor, weapon, move)
    spend(play, action, move.cost if move else 1)
    pay(play, actor.id, weapon, move)
    roll = aimed(skill_check(play, actor.id, "attack", weapon.skill_name), move)
    play.emit(
        Attacked(
            actor=actor.id,
            target=action.target,
            kind=_kind(weapon),
            weapon=action.weapon,
            weapon_damage=weapon.damage,
            roll=roll,
            difficulty=difficulty,
            missed=roll.total < difficulty,
            move=move,
        )
    )
    if weapon.thrown:
        play.emit(Thrown(actor=actor.id, weapon=weapon.id))


def ready_weapon(owner: FudgeCombatant, id: str) -> Weapon:
    weapon = find_weapon(owner.sheet.weapons, id)
    if not weapon.ready:
        raise NotNow("against_the_rules", f"{owner.name}'s {id} is not ready: it takes a `draw`, on their own turn.")
    return weapon


def means(weapon: Weapon) -> Means:
    return "unarmed" if weapon is BARE_HANDS else "ranged" if weapon.ranged else "melee"


def _difficulty(state: FudgeState, action: Attack, weapon: Weapon) -> int:
    if weapon.ranged:
        return DIFFICULTY[action.range or USUAL_RANGE] if action.difficulty is None else action.difficulty
    if action.range is not None or action.difficulty is not None:
        raise NotNow(
            "against_the_rules", "Only a ranged attack has a `range` or a `difficulty`. In melee, give neither."
        )
    return state.options.undefended


def _kind(weapon: Weapon) -> AttackKind:
    return "thrown" if weapon.thrown else "ranged" if weapon.ranged else "melee"
