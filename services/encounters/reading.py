"""The log as a viewer reads it: each record with its narration, and whether it still counts."""

from collections.abc import AsyncGenerator
from functools import partial
from typing import NamedTuple

from events.model import Json
from events.record import Record
from events.timeline import is_action, replayed_by, rewound_to
from projections.fold.line import Line, Lines, spans
from projections.fold.moment import FoldedRecord, Moment
from projections.views.awaiting import awaited
from projections.views.corrections import Correction, tell_correction
from projections.views.rewinds import tell_rewound
from projections.views.viewer import Viewer
from rules.state import AnyState
from services.encounters import viewing
from services.encounters.history import History, LoadedEncounter
from services.runtime.pacing import aside
from services.store.encounter import Encounter


class Rewinding(NamedTuple):
    """What one rewind or correction did."""

    undid: list[int]
    restored: list[int]
    firsts: list[tuple[str, FoldedRecord, int]]
    """For each of those that is not empty: its word, its earliest record, and its length."""
    correction: Correction | None = None


async def entries(
    history: History, latest: LoadedEncounter, viewer: Viewer, after: int, last: int, *, view: bool = False
) -> AsyncGenerator[Json, None]:
    """The records after `after`, up to `last`. With `view`, each also has its `aftermath`."""
    encounter, now = latest.encounter, latest.moment
    async with history.of_one_log(latest):
        lines = await history.lines(encounter, now.seq)
        line = lines.to(now.seq)
        async for folded in history.replay(encounter, after, last):
            rewinding = await read_rewinding(history, encounter, lines, folded)
            shown = await aside(partial(entry, folded, viewer, now.state, line, rewinding), folded.after.bulk)
            yield shown | await aftermath(viewer, encounter, folded.after, now.state) if view else shown


async def aftermath(viewer: Viewer, encounter: Encounter, after: Moment, now: AnyState) -> Json:
    """Who is awaited just after a record, and the view, so that a follower need not ask."""
    seen = await aside(partial(viewing.view, viewer, encounter, after, now), after.bulk)
    return {"awaited": awaited(after.state, viewer.lens(after.state, now)), "view": seen}


async def read_rewinding(
    history: History, encounter: Encounter, lines: Lines, folded: FoldedRecord
) -> Rewinding | None:
    """None unless the record is a rewind or a correction."""
    seq, rewinds, replayed = folded.after.seq, rewound_to(folded.record), replayed_by(folded.record)
    if not rewinds and not replayed:
        return None
    undid, restored = lines.changed_by(seq) if rewinds else ([], [])
    if replayed:
        whole = lines.all_actions(seq, replayed["last"])
        return Rewinding(undid, restored, [], await read_correction(history, encounter, folded, whole=whole))
    changed = (("Undone", undid), ("Restored", restored))
    firsts = [(word, await history.folded_at(encounter, seqs[0]), len(seqs)) for word, seqs in changed if seqs]
    return Rewinding(undid, restored, firsts)


async def read_correction(
    history: History, encounter: Encounter, marker: FoldedRecord, *, whole: bool = True
) -> Correction:
    amended, was = await amended_records(history, encounter, marker.record), marker.after.seq - 1
    now = await history.at(encounter, marker.after.rest.written_by) if whole else None
    return Correction(marker, amended, await history.at(encounter, was), now)


async def amended_records(history: History, encounter: Encounter, marker: Record) -> list[FoldedRecord]:
    if not (to := rewound_to(marker)):
        return []
    return [await history.folded_at(encounter, seq) for seq in dict.fromkeys((marker["action"]["record"], to + 1))]


def entry(folded: FoldedRecord, viewer: Viewer, now: AnyState, line: Line, rewinding: Rewinding | None) -> Json:
    firsts = rewinding.firsts if rewinding else ()
    sequel = [
        tell_rewound(word, viewer.record(first, now), first.after.state, viewer.lens(first.after.state, now), count)
        for word, first, count in firsts
    ]
    if rewinding and rewinding.correction:
        sequel = tell_correction(rewinding.correction, viewer, now)
    shown, seq = viewer.record(folded, now, [told for told in sequel if told]), folded.record["seq"]
    if "text" in shown:  # Otherwise the record is hidden from this viewer, and only its seq and hash show.
        shown["round"] = folded.after.state.round
        shown["undone"] = is_action(folded.record) and seq not in line
    if rewinding and rewound_to(folded.record):
        shown["undid"], shown["restored"] = rewinding.undid, rewinding.restored
    return shown


def in_spans(entry: Json) -> Json:
    """A rewind over a long fight lists up to 100,000 seqs, which a reader may ask to have as a few spans instead."""
    if "undid" not in entry:
        return entry
    lists = ("undid", "restored")
    rest = {name: value for name, value in entry.items() if name not in lists}
    return rest | {f"{name}_spans": spans(entry[name]) for name in lists}
