"""How long each open question has waited, and when the clock will answer it."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, NamedTuple

from rules.absence import unanswered

if TYPE_CHECKING:
    from projections.fold.moment import Moment


class Due(NamedTuple):
    combatant: str
    prompt: str | None
    """Null for a turn with attacks incoming."""
    time: str


def clocked(moment: "Moment", running: Mapping[str, str]) -> "Moment":
    """The moment with a clock on each open question: the one that is `running`, or one that starts now."""
    if not moment.setting.deadline:
        return moment._replace(asked={}) if moment.asked else moment
    open = unanswered(moment.engine.system, moment.state)
    return moment._replace(asked={question.key: running.get(question.key, moment.time) for question in open})


def due(moment: "Moment") -> list[Due]:
    """Soonest first. None while a roll is awaited, for the server never rolls at such a table."""
    if not moment.setting.deadline or moment.state.waiting:
        return []
    wait = timedelta(seconds=moment.setting.deadline)
    found = [
        Due(combatant, prompt, _later(moment.asked.get(key, moment.time), wait))
        for key, combatant, prompt in unanswered(moment.engine.system, moment.state)
    ]
    return sorted(found, key=lambda each: each.time)


def _later(time: str, wait: timedelta) -> str:
    return (datetime.fromisoformat(time) + wait).isoformat(timespec="milliseconds").replace("+00:00", "Z")
