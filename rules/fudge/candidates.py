"""What a combatant might do now: foes before friends, and the better weapon first."""

from collections.abc import Iterator

from events.actions import Deed, Pass
from events.fudge import actions as a
from events.fudge.sheet import Weapon
from rules.common.fighters import targets_for
from rules.common.moves import attacks_with, uses
from rules.fudge.attack import BARE_HANDS, means
from rules.fudge.defense import parrying_weapons
from rules.fudge.seconds import YARDS_A_SECOND
from rules.fudge.state import FudgeCombatant, FudgeState


def candidates(state: FudgeState, id: str) -> Iterator[Deed]:
    return _defenses(state[id]) if state.attack else _turn(state, state[id])


def _defenses(actor: FudgeCombatant) -> Iterator[Deed]:
    for weapon in sorted(parrying_weapons(actor), key=lambda weapon: -actor.sheet.skill(weapon.skill_name)):
        yield a.Parry(actor=actor.id, weapon=weapon.id)
    yield from (a.Block(actor=actor.id), a.Dodge(actor=actor.id), a.TakeHit(actor=actor.id))


def _turn(state: FudgeState, actor: FudgeCombatant) -> Iterator[Deed]:
    others = targets_for(state, actor)
    if "attack" not in actor.done:
        yield from _attacks(actor, others)
    yield from uses(state, actor, actor.sheet.moves)
    if state.may_press == actor.id:
        yield from (a.Press(actor=actor.id, target=other.id) for other in others)
    yield from (a.Heal(actor=actor.id, target=patient.id) for patient in (actor, *others[::-1]) if patient.bleeding)
    yield from (a.Draw(actor=actor.id, weapon=weapon.id) for weapon in actor.sheet.weapons if not weapon.ready)
    yield from _words(actor, [other for other in others if other.active])
    yield from (a.Move(actor=actor.id, yards=YARDS_A_SECOND), a.Other(actor=actor.id), Pass(actor=actor.id))


def _attacks(actor: FudgeCombatant, targets: list[FudgeCombatant]) -> Iterator[Deed]:
    weapons = [*(weapon for weapon in actor.sheet.weapons if weapon.ready), BARE_HANDS]
    weapons.sort(key=lambda weapon: -actor.sheet.skill(weapon.skill_name) - weapon.damage)
    specials = attacks_with(actor.sheet.moves, weapons, means)
    for target in targets:
        for weapon in weapons:
            yield a.Attack(actor=actor.id, target=target.id, weapon=_named(weapon))
        for move, weapon in specials:
            yield a.Attack(actor=actor.id, target=target.id, weapon=_named(weapon), move=move.id)


def _named(weapon: Weapon) -> str | None:
    return None if weapon is BARE_HANDS else weapon.id


def _words(actor: FudgeCombatant, listeners: list[FudgeCombatant]) -> Iterator[Deed]:
    if "repartee" not in actor.done:
        yield from (a.Repartee(actor=actor.id, target=other.id, intention="shake_confidence") for other in listeners)
    if "presence" not in actor.done:
        if len(foes := tuple(other.id for other in listeners if other.side != actor.side)) > 1:
            yield a.Presence(actor=actor.id, targets=foes)
        yield from (a.Presence(actor=actor.id, targets=(other.id,)) for other in listeners)
