"""Running counts for each combatant. They are folded with the state, so what is undone does not count."""

from collections.abc import Mapping, Sequence
from typing import Any

from events.common import Event
from rules.system import Counter, System

Stats = Mapping[str, Mapping[Counter, int]]


def counted(system: System[Any], stats: Stats, events: Sequence[Event]) -> Stats:
    updated = dict(stats)
    for event in events:
        if tally := system.tallies.get(type(event)):
            for id, counter, amount in tally(event):
                own = updated.get(id, {})
                updated[id] = {**own, counter: own.get(counter, 0) + amount}
    return updated
