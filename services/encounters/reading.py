"""The log as a viewer reads it: each record with its narration, and whether it still counts."""

from collections.abc import AsyncGenerator

from events.model import Json
from events.timeline import is_action, rewound_to
from projections.fold.line import Line, Lines
from projections.fold.moment import FoldedRecord
from projections.views.viewer import Viewer
from rules.state import AnyState
from services.encounters.history import History, LoadedEncounter


async def entries(
    history: History, latest: LoadedEncounter, viewer: Viewer, after: int, last: int
) -> AsyncGenerator[Json, None]:
    """The records after `after`, up to `last`."""
    lines = await history.lines(latest.encounter, latest.moment.seq)
    line = lines.to(latest.moment.seq)
    async for folded in history.replay(latest.encounter, after, last):
        yield entry(folded, viewer, latest.moment.state, lines, line)


def entry(folded: FoldedRecord, viewer: Viewer, now: AnyState, lines: Lines, line: Line) -> Json:
    shown, seq = viewer.record(folded, now), folded.record["seq"]
    if "text" in shown:  # A stub gains nothing.
        shown["round"] = folded.after.state.round
        shown["undone"] = is_action(folded.record) and seq not in line
    if rewound_to(folded.record):
        shown["undid"], shown["restored"] = lines.changed_by(seq)
    return shown
