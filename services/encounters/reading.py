"""The log as a viewer reads it: each record with its narration, and whether it still counts."""

from collections.abc import AsyncGenerator

from events.model import Json
from events.timeline import is_action, rewound_to
from projections.fold.line import Line, Lines
from projections.fold.moment import Step
from projections.views.viewer import Viewer
from rules.state import AnyState
from services.encounters.history import History, Latest


async def entries(
    history: History, latest: Latest, viewer: Viewer, after: int, last: int
) -> AsyncGenerator[Json, None]:
    """The records after `after`, up to `last`."""
    lines = await history.lines(latest.encounter, latest.moment.seq)
    line = lines.to(latest.moment.seq)
    async for step in history.steps(latest.encounter, after, last):
        yield entry(step, viewer, latest.moment.state, lines, line)


def entry(step: Step, viewer: Viewer, now: AnyState, lines: Lines, line: Line) -> Json:
    shown, seq = viewer.record(step, now), step.record["seq"]
    if "text" in shown:  # A stub gains nothing.
        shown["round"] = step.after.state.round
        shown["undone"] = is_action(step.record) and seq not in line
    if rewound_to(step.record):
        shown["undid"], shown["restored"] = lines.changed_by(seq)
    return shown
