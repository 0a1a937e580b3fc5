"""What each outcome adds to the statistics of a fight."""

from collections.abc import Callable, Mapping
from typing import Any

from events.common import Event
from events.palladium import outcomes as e
from rules.system import Tally


def _attack(event: e.Attack) -> Tally:
    yield event.actor, "attacks", 1


def _attack_spent(event: e.AttackSpent) -> Tally:
    if event.on_turn:
        yield event.combatant, "actions", 1


def _defended(event: e.Defended) -> Tally:
    yield event.actor, "defenses", 1
    if event.stopped:
        yield event.actor, "stopped", 1


def _damaged(event: e.Damaged) -> Tally:
    lost = _lost(event)
    yield event.target, "damage_taken", lost
    if event.actor and not event.fall:
        yield event.actor, "hits", 1
        yield event.actor, "damage_dealt", lost


def _hurt(event: e.Hurt) -> Tally:
    yield event.target, "damage_taken", _lost(event)
    if event.actor:
        yield event.actor, "damage_dealt", _lost(event)


def _lost(event: e.Loss) -> int:
    return event.armor_lost + event.sdc_lost + event.hp_lost + event.armor_mdc_lost + event.mdc_lost


TALLIES: Mapping[type[Event], Callable[[Any], Tally]] = {
    e.AttackSpent: _attack_spent,
    e.Missed: _attack,
    e.Struck: _attack,
    e.Defended: _defended,
    e.Damaged: _damaged,
    e.Hurt: _hurt,
}
