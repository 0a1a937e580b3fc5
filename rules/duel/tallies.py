"""What each event adds to the stats. A sweep is an attack on each target, and a defense one against each attack."""

from collections.abc import Callable, Mapping
from typing import Any

from events.common import Event
from events.duel import events as e
from rules.system import Tally


def _attacked(event: e.AttackRolled) -> Tally:
    return [(event.actor, "attacks", len(event.targets))]


def _landed(event: e.AttackLanded) -> Tally:
    yield event.attacker, "hits", 1
    if event.defense != "none":
        yield event.defender, "defenses", 1


def _damaged(event: e.DamageTaken) -> Tally:
    if event.by:
        yield event.by, "damage_dealt", event.damage
    yield event.combatant, "damage_taken", event.damage


TALLIES: Mapping[type[Event], Callable[[Any], Tally]] = {
    e.TurnSpent: lambda event: [(event.actor, "actions", 1)],
    e.AttackMade: _attacked,
    e.AttackMissed: _attacked,
    e.AttackStopped: lambda event: [(event.defender, "defenses", 1), (event.defender, "stopped", 1)],
    e.LockFormed: lambda event: [(event.defender, "defenses", 1)],
    e.AttackLanded: _landed,
    e.DamageTaken: _damaged,
}
