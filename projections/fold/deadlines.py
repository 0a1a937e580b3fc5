"""When the clock will answer each open question."""

from datetime import datetime, timedelta
from typing import NamedTuple

from projections.fold.moment import Moment
from rules.absence import unanswered


class Due(NamedTuple):
    combatant: str
    prompt: str | None
    """Null for a turn with attacks incoming."""
    time: str


def due(moment: Moment) -> list[Due]:
    """Soonest first. Empty while a roll is awaited: those are table dice, which the server never rolls.

    Empty too while a correction has something left to carry.
    """
    if not moment.setting.deadline or moment.state.waiting or moment.to_carry:
        return []
    wait = timedelta(seconds=moment.setting.deadline)
    found = [
        Due(combatant, prompt, _later(moment.asked.get(key, moment.time), wait))
        for key, combatant, prompt in unanswered(moment.engine.system, moment.state)
    ]
    return sorted(found, key=lambda each: each.time)


def _later(time: str, wait: timedelta) -> str:
    return (datetime.fromisoformat(time) + wait).isoformat(timespec="milliseconds").replace("+00:00", "Z")
