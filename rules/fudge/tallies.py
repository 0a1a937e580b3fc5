"""What Fudge's events add to the stats. Damage is counted in points, after armor."""

from collections.abc import Callable, Mapping
from typing import Any

from events.common import Event
from events.fudge import events as e
from rules.system import Tally

_DEFENSES = ("parry", "block", "dodge")

TALLIES: Mapping[type[Event], Callable[[Any], Tally]] = {
    e.Spent: lambda event: [] if event.on in _DEFENSES else [(event.actor, "actions", 1)],
    e.Pressed: lambda event: [(event.actor, "actions", 1)],
    e.Attacked: lambda event: [(event.actor, "attacks", 1)],
    e.Defended: lambda event: [(event.actor, "defenses", 1), (event.actor, "stopped", int(event.stopped))],
    e.Hurt: lambda event: [
        (event.target, "damage_taken", event.damage),
        *([(event.actor, "damage_dealt", event.damage)] if event.actor else ()),
    ],
    e.Hit: lambda event: [
        (event.actor, "hits", 1),
        (event.actor, "damage_dealt", event.damage),
        (event.target, "damage_taken", event.damage),
    ],
}
