"""How each event changes a duel."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from events.common import Event, HoldEnded, Lock
from events.duel import events as e
from rules.common.reducers import unchanged
from rules.duel.state import Duel, Duelist, Incoming


def _attack_made(state: Duel, event: e.AttackMade) -> Duel:
    attack = Incoming(
        attacker=event.actor,
        kind=event.kind,
        score=event.score.total,
        damage=event.damage,
        unarmed=event.kind == "melee" and event.weapon is None,
        twenty=event.twenty,
        blockable=event.blockable,
        avoidable=event.avoidable,
        move=event.move,
        bonus=event.bonus,
    )
    return _replacing(state, (state[id].but(incoming=(*state[id].incoming, attack)) for id in event.targets))


def _attack_resolved(state: Duel, event: e.AttackResolved) -> Duel:
    """The attacker's name is enough: all that they have waiting on one target is resolved in one action."""
    waiting = tuple(attack for attack in state[event.defender].incoming if attack.attacker != event.attacker)
    return state.changing(event.defender, incoming=waiting)


def _lock_formed(state: Duel, event: e.LockFormed) -> Duel:
    lock = Lock(attacker=event.attacker, defender=event.defender, ties=1)
    return _attack_resolved(state, event).but(locks=(*state.locks, lock))


def _lock_tied(state: Duel, event: e.LockTied) -> Duel:
    return state.but(locks=(state.locks[0].but(ties=event.ties), *state.locks[1:]), lock_rolls={})


def _lock_ended(state: Duel, event: e.LockEnded) -> Duel:
    ended = [lock.attacker for lock in state.locks].index(event.attacker)  # After a `reorder`, they may be in two.
    locks = (*state.locks[:ended], *state.locks[ended + 1 :])
    return state.but(locks=locks, lock_rolls=state.lock_rolls if ended else {})


def _disarmed(state: Duel, event: e.Disarmed) -> Duel:
    dropped = (*state[event.combatant].dropped, event.weapon)
    return state.changing(event.combatant, wielding=None, disarmed=True, dropped=dropped)


def _weapon_readied(state: Duel, event: e.WeaponReadied) -> Duel:
    dropped = _without(state[event.combatant].dropped, event.weapon)
    return state.changing(event.combatant, wielding=event.weapon, disarmed=False, dropped=dropped)


def _weapon_removed(state: Duel, event: e.WeaponRemoved) -> Duel:
    duelist = state[event.combatant]
    wielding = None if duelist.wielding == event.weapon else duelist.wielding
    dropped = _without(duelist.dropped, event.weapon)
    return state.changing(duelist.id, wielding=wielding, disarmed=event.disarmed, dropped=dropped)


def _all_engaged(state: Duel, event: e.AllEngaged) -> Duel:
    present = tuple(id for id, duelist in state.combatants.items() if duelist.status != "left")
    return _replacing(state, (state[id].but(in_range_of=_without(present, id)) for id in present))


def _range_changed(state: Duel, event: e.RangeChanged) -> Duel:
    def moved(duelist: Duelist, other: str) -> Duelist:
        near = {*duelist.in_range_of, other} if event.in_range else {*duelist.in_range_of} - {other}
        return duelist.but(in_range_of=tuple(id for id in state.combatants if id in near))

    return _replacing(state, (moved(state[event.actor], event.other), moved(state[event.other], event.actor)))


def _disengaged(state: Duel, event: e.Disengaged) -> Duel:
    actor = state[event.actor]
    others = (state[id].but(in_range_of=_without(state[id].in_range_of, actor.id)) for id in actor.in_range_of)
    return _replacing(state, (actor.but(in_range_of=()), *others))


def _hold_ended(state: Duel, event: HoldEnded) -> Duel:
    holds = tuple(hold for hold in state.entanglements if hold.held != event.held)
    return state.changing(event.held, hold_contested=False).but(entanglements=holds)


def _replacing(state: Duel, duelists: Iterable[Duelist]) -> Duel:
    return state.but(combatants=state.combatants | {duelist.id: duelist for duelist in duelists})


def _without(ids: tuple[str, ...], unwanted: str) -> tuple[str, ...]:
    return tuple(id for id in ids if id != unwanted)


REDUCERS: Mapping[type[Event], Callable[[Duel, Any], Duel]] = {
    e.AttackMade: _attack_made,
    e.AttackMissed: unchanged,
    e.DefenseRolled: unchanged,
    e.AttackStopped: _attack_resolved,
    e.AttackLanded: _attack_resolved,
    e.AttackLapsed: _attack_resolved,
    e.LockFormed: _lock_formed,
    e.LockRolled: lambda state, event: state.but(lock_rolls=state.lock_rolls | {event.actor: event.roll.total}),
    e.LockTied: _lock_tied,
    e.LockEnded: _lock_ended,
    e.DamageTaken: lambda state, event: state.changing(event.combatant, hp=event.hp.total),
    e.Healed: lambda state, event: state.changing(event.combatant, hp=event.hp.total),
    e.Disarmed: _disarmed,
    e.WeaponReadied: _weapon_readied,
    e.WeaponRemoved: _weapon_removed,
    e.PostureChanged: lambda state, event: state.changing(event.combatant, prone=event.prone),
    e.CoverChanged: lambda state, event: state.changing(event.combatant, cover=event.cover),
    e.AllEngaged: _all_engaged,
    e.RangeChanged: _range_changed,
    e.Disengaged: _disengaged,
    e.HoldContested: lambda state, event: state.changing(event.held, hold_contested=True),
    e.EscapeTried: lambda state, event: state.changing(event.actor, hold_contested=False),
    HoldEnded: _hold_ended,
    e.ForceUsed: unchanged,
    e.TurnSpent: unchanged,
    e.ActionLost: unchanged,
}
