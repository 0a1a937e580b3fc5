"""How Fudge's events change the state."""

from collections.abc import Mapping

from events.common import Event
from events.fudge import events as e
from rules.common.reducers import Reducer, unchanged
from rules.fudge.state import FudgeState, PendingAttack, PresenceResult, ReparteeResult


def _spent(state: FudgeState, event: e.Spent) -> FudgeState:
    actor = state[event.actor]
    done = actor.done if event.on in actor.done else (*actor.done, event.on)
    return state.changing(actor.id, seconds_left=actor.seconds_left - event.seconds, done=done)


def _refilled(state: FudgeState, event: e.Refilled) -> FudgeState:
    fresh = {id: c.but(seconds_left=event.seconds, done=(), attack_result=None) for id, c in state.combatants.items()}
    return state.but(combatants=fresh, may_press=None)


def _readiness(state: FudgeState, event: e.Drawn | e.Thrown) -> FudgeState:
    sheet, ready = state[event.actor].sheet, isinstance(event, e.Drawn)
    weapons = tuple(weapon.but(ready=ready) if weapon.id == event.weapon else weapon for weapon in sheet.weapons)
    return state.changing(event.actor, sheet=sheet.but(weapons=weapons))


def _attacked(state: FudgeState, event: e.Attacked) -> FudgeState:
    state = state.changing(event.actor, attack_result=event.roll.total)
    if event.missed:
        return state
    attack = PendingAttack(
        actor=event.actor,
        target=event.target,
        kind=event.kind,
        weapon=event.weapon,
        weapon_damage=event.weapon_damage,
        result=event.roll.total,
        difficulty=event.difficulty,
        move=event.move,
    )
    return state.but(attack=attack)


def _attack_over(state: FudgeState, event: Event) -> FudgeState:
    return state.but(attack=None)


def _fatigue_rolled(state: FudgeState, event: e.FatigueRolled) -> FudgeState:
    return state.changing(event.combatant, stamina=event.stamina, exhausted=event.exhausted)


def _pressed(state: FudgeState, event: e.Pressed) -> FudgeState:
    return state.changing(event.target, paces_lost=state[event.target].paces_lost + event.paces).but(may_press=None)


def _repartee_traded(state: FudgeState, event: e.ReparteeTraded) -> FudgeState:
    result = ReparteeResult(
        actor=event.actor, target=event.target, intention=event.intention, degree=event.degree, damage=event.damage
    )
    return state.but(social=(*state.social, result))


def _presence_felt(state: FudgeState, event: e.PresenceFelt) -> FudgeState:
    result = PresenceResult(actor=event.actor, target=event.target, degree=event.degree, effect=event.effect)
    return state.but(social=(*state.social, result))


REDUCERS: Mapping[type[Event], Reducer] = {
    e.Spent: _spent,
    e.Refilled: _refilled,
    e.Moved: unchanged,
    e.Drawn: _readiness,
    e.Thrown: _readiness,
    e.Attacked: _attacked,
    e.Defended: _attack_over,
    e.Undefended: _attack_over,
    e.AttackDropped: _attack_over,
    e.Hit: unchanged,
    e.Hurt: unchanged,
    e.Healed: lambda state, event: state.changing(event.combatant, body=event.body, penalty=event.penalty),
    e.BodyLost: lambda state, event: state.changing(event.combatant, body=event.body, penalty=event.penalty),
    e.PenaltyChanged: lambda state, event: state.changing(event.combatant, penalty=event.penalty),
    e.ConsciousnessRolled: unchanged,
    e.BleedingStarted: lambda state, event: state.changing(event.combatant, bleeding=True),
    e.BleedingStopped: lambda state, event: state.changing(event.combatant, bleeding=False),
    e.HealingRolled: unchanged,
    e.FatigueRolled: _fatigue_rolled,
    e.ExhaustionChanged: lambda state, event: state.changing(event.combatant, exhausted=event.exhausted),
    e.InitiativeKept: lambda state, event: state.but(may_press=event.combatant),
    e.InitiativeTaken: unchanged,
    e.Pressed: _pressed,
    e.ReparteeTraded: _repartee_traded,
    e.PresenceRolled: unchanged,
    e.PresenceFelt: _presence_felt,
}
