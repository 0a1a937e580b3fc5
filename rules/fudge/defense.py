"""Parry, block or dodge, for a second each. The attack must be higher than the defense."""

from events.fudge.actions import Answer, Block, Dodge, Parry, TakeHit
from events.fudge.events import AttackDropped, Defended, Undefended
from events.fudge.sheet import Weapon
from rules.common.conditions import may_defend
from rules.common.gate import OUT_OF_REACH
from rules.fudge.attack import ready_weapon
from rules.fudge.checks import skill_check
from rules.fudge.damage import land
from rules.fudge.seconds import spend
from rules.fudge.state import FudgeCombatant, FudgePlay, PendingAttack
from rules.play import Question
from rules.refusals import NotNow


def ask_or_resolve(play: FudgePlay, attack: PendingAttack) -> None:
    """Asks the target to defend, if they have any choice in it. A blow outlives its maker, but not their leaving."""
    target = play.state[attack.target]
    if play.state[attack.actor].status == "left" or target.status in OUT_OF_REACH:
        play.ask()
        play.emit(AttackDropped(actor=attack.actor, target=attack.target))
    elif defenses := _defenses(target, attack):
        play.ask(Question(target.id, "defend", (*defenses, "take_hit")))
    else:
        play.ask()
        _undefended(play, attack)


def parry(play: FudgePlay, action: Parry) -> None:
    weapon = _parrying_weapon(play.state[action.actor], action.weapon)
    if _pending(play).kind != "melee":
        raise NotNow("against_the_rules", "A missile cannot be parried. It can be blocked with a shield, or dodged.")
    _defend(play, action, weapon.skill_name, weapon.id)


def block(play: FudgePlay, action: Block) -> None:
    actor = play.state[action.actor]
    if not actor.sheet.shield:
        raise NotNow("against_the_rules", f"A block needs a shield, and {actor.name} has none. Answer another way.")
    _defend(play, action, "shield")


def dodge(play: FudgePlay, action: Dodge) -> None:
    _defend(play, action, "dodge")


def take_hit(play: FudgePlay, action: TakeHit) -> None:
    _undefended(play, _pending(play))


def parrying_weapons(defender: FudgeCombatant) -> list[Weapon]:
    return [weapon for weapon in defender.sheet.weapons if weapon.ready and not weapon.ranged]


def _defenses(target: FudgeCombatant, attack: PendingAttack) -> list[str]:
    if not target.active or not target.seconds_left:
        return []
    possible = {
        "parry": attack.kind == "melee" and parrying_weapons(target),
        "block": target.sheet.shield,
        "dodge": "dodge" not in target.done,
    }
    return [defense for defense, allowed in possible.items() if allowed and may_defend(target, defense)]


def _parrying_weapon(defender: FudgeCombatant, id: str | None) -> Weapon:
    weapon = ready_weapon(defender, id) if id else next(iter(parrying_weapons(defender)), None)
    if not weapon or weapon.ranged:
        why = f"{id} is a ranged one" if id else f"{defender.name} has none"
        raise NotNow("against_the_rules", f"A parry needs a ready melee weapon, and {why}. Answer another way.")
    return weapon


def _defend(play: FudgePlay, action: Answer, skill: str, weapon: str | None = None) -> None:
    attack = _pending(play)
    spend(play, action)
    roll = skill_check(play, action.actor, action.type, skill)
    stopped = roll.total >= attack.result
    play.emit(Defended(actor=action.actor, defense=action.type, weapon=weapon, roll=roll, stopped=stopped))
    if not stopped:
        beaten = roll.total if attack.kind == "melee" else max(roll.total, attack.difficulty)
        land(play, attack, attack.result - beaten)


def _undefended(play: FudgePlay, attack: PendingAttack) -> None:
    play.emit(Undefended(actor=attack.target))
    land(play, attack, attack.result - attack.difficulty)


def _pending(play: FudgePlay) -> PendingAttack:
    assert play.state.attack, "a `defend` prompt is open only while an attack is pending"
    return play.state.attack
