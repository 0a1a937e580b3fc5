"""When the clock will answer each open question."""

from datetime import datetime, timedelta
from typing import NamedTuple

from projections.fold.moment import Moment
from rules.absence import idle, unanswered


class Due(NamedTuple):
    combatant: str | None
    """Null for the opening of the next round."""
    prompt: str | None
    """Null for a turn."""
    time: str


def due(moment: Moment) -> list[Due]:
    """Soonest first. Empty while a roll is awaited: those are table dice, which the server never rolls.

    Empty too while a correction has something left to carry, and once the clock has stopped.
    """
    if not moment.setting.answer_deadline or moment.state.waiting or moment.to_carry or moment.clock_stopped:
        return []
    wait = timedelta(seconds=moment.setting.answer_deadline)
    found = [
        Due(combatant, prompt, _later(moment.asked.get(key, moment.time), wait))
        for key, combatant, prompt in unanswered(moment.engine.system, moment.state)
    ]
    if moment.setting.turn_deadline:
        for key, combatant, _ in idle(moment.engine.system, moment.state):
            # A round opens at once, except after an undo: the GM could otherwise never undo past its opening.
            wait = timedelta(seconds=moment.setting.turn_deadline if combatant or moment.redo else 0)
            found.append(Due(combatant, None, _later(moment.asked.get(key, moment.time), wait)))
    return sorted(found, key=lambda each: each.time)


def _later(time: str, wait: timedelta) -> str:
    return (datetime.fromisoformat(time) + wait).isoformat(timespec="milliseconds").replace("+00:00", "Z")
