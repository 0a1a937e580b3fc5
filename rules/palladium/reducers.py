"""How each outcome changes the state. No rule is consulted here."""

from collections.abc import Mapping
from typing import Any

from events.common import Event, TurnPassed
from events.palladium import outcomes as e
from rules.common.reducers import Reducer, unchanged
from rules.palladium.state import Blow, Melee


def _attacks_refilled(state: Melee, event: e.AttacksRefilled) -> Melee:
    return state.changing(
        event.combatant, attacks_left=event.attacks_left, attacks_borrowed=0, turns_to_skip=event.turns_to_skip
    )


def _attack_spent(state: Melee, event: e.AttackSpent) -> Melee:
    state = state.changing(event.combatant, attacks_left=event.attacks_left)
    return state.but(turn_spent=True) if event.on_turn else state


def _struck(state: Melee, event: e.Struck) -> Melee:
    blow = Blow(
        actor=event.actor,
        target=event.target,
        kind="ranged" if event.ranged else "melee",
        total=event.roll.total,
        awaits="defend",
        returned=event.returned,
        weapon=event.weapon,
        target_weapon=state.blow.weapon if event.returned else None,
        natural_20=event.roll.base == 20,
        critical=event.critical,
        blunt=event.blunt,
        damage=event.damage,
        second_damage=event.second_damage,
        kept=event.kept,
        second_kept=event.second_kept,
        mega=event.mega,
        move=event.move,
    )
    return state.but(blows=(*state.blows, blow))


def _fell(state: Melee, event: e.Fell) -> Melee:
    fall = Blow(
        actor=event.actor,
        target=event.actor,
        kind="fall",
        total=event.against,
        awaits="impact",
        blunt=True,
        damage=event.damage,
        kept=event.kept,
        mega=event.mega,
    )
    return state.but(blows=(*state.blows, fall))


def _defended(state: Melee, event: e.Defended) -> Melee:
    return _blow_over(state, event) if event.stopped else _blow_now(state, awaits="impact")


def _hit_taken(state: Melee, event: e.HitTaken) -> Melee:
    return _blow_now(state, awaits="impact" if event.at == "defend" else "damage")


def _lost(state: Melee, event: e.Loss) -> Melee:
    return state.changing(
        event.target, armor_sdc=event.armor_sdc, sdc=event.sdc, hp=event.hp, armor_mdc=event.armor_mdc, mdc=event.mdc
    )


def _turns_to_skip(state: Melee, event: e.TurnGivenUp | e.TurnSkipped) -> Melee:
    return state.changing(event.combatant, turns_to_skip=event.turns_to_skip)


def _blow_now(state: Melee, **changes: Any) -> Melee:
    return state.but(blows=(state.blow.but(**changes), *state.blows[1:]))


def _blow_over(state: Melee, event: Event) -> Melee:
    return state.but(blows=state.blows[1:])


REDUCERS: Mapping[type[Event], Reducer] = {
    TurnPassed: lambda state, event: state.but(turn=event.to, turn_spent=False),
    e.AttacksRefilled: _attacks_refilled,
    e.AttackSpent: _attack_spent,
    e.AttackBorrowed: lambda state, event: state.changing(event.combatant, attacks_borrowed=event.attacks_borrowed),
    e.GuardChanged: lambda state, event: state.changing(event.combatant, off_guard=event.off_guard),
    e.ArmorChanged: lambda state, event: state.changing(
        event.combatant, armor_sdc=event.armor_sdc, armor_mdc=event.armor_mdc
    ),
    e.BodyChanged: lambda state, event: state.changing(event.combatant, hp=event.hp, mdc=event.mdc),
    e.TurnGivenUp: _turns_to_skip,
    e.TurnSkipped: _turns_to_skip,
    e.Acted: unchanged,
    e.Missed: unchanged,
    e.Struck: _struck,
    e.Fell: _fell,
    e.Defended: _defended,
    e.RolledWithPunch: lambda state, event: _blow_now(state, awaits="damage", halved=event.halved),
    e.HitTaken: _hit_taken,
    e.Bounced: _blow_over,
    e.Damaged: lambda state, event: _lost(_blow_over(state, event), event),
    e.Hurt: _lost,
    e.Healed: lambda state, event: state.changing(event.combatant, hp=event.hp, sdc=event.sdc, mdc=event.mdc),
    e.BlowLapsed: _blow_over,
    e.HoldRenewed: unchanged,
    e.EscapeTried: unchanged,
}
