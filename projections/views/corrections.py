"""What a correction changed and what came of it, in words."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from events.model import Json
from events.record import given_within
from events.timeline import Replayed
from projections.fold.moment import FoldedRecord, Moment
from projections.views.comparison import in_words
from projections.views.rewinds import headline
from projections.views.viewer import Viewer
from rules.state import AnyState
from rules.words import listed, words

MAX_LINES = 8


class Correction(NamedTuple):
    marker: FoldedRecord
    """The `amend` or `carry` record."""
    amended: Sequence[FoldedRecord]
    """The record that it names, and then any earlier one that gave the dice. Empty for a `carry`."""
    was: Moment
    now: Moment | None
    """None in a fork that leaves it halfway."""

    @property
    def outcome(self) -> Replayed:
        return next(event for event in self.marker.events if isinstance(event, Replayed))


def tell_correction(correction: Correction, viewer: Viewer, head: AnyState) -> list[str]:
    """Players are told what they could work out from two views, and no more."""
    marker, amended, was, now = correction
    told = []
    if amended:
        state = amended[0].after.state
        if what := headline(viewer.record(amended[0], head), state, viewer.lens(state, head)):
            told.append(_what_changed(correction, f"{what} in record {amended[0].after.seq}", viewer.own is None))
    if not now:
        return told
    lens = viewer.lens(now.state, head)
    for id, combatant in was.state.combatants.items():
        lens = lens.concealing(id, combatant.visibility)
    lines = in_words(marker.after.engine.system, now.state, was.state, lens)
    if amended and not correction.outcome.stopped:  # After a stop, most of the difference is yet to be carried.
        told += lines if len(lines) <= MAX_LINES else [*lines[:MAX_LINES], "There is more."]
    return told if lens.restricted else [*told, *_how_it_went(correction.outcome)]


def _what_changed(correction: Correction, what: str, with_dice: bool) -> str:
    asked = correction.marker.record["action"]
    if not with_dice:
        return f"Corrected: {what}." if not asked.get("before") else ""
    if isinstance(rolls := asked.get("rolls"), dict):
        return f"Corrected: {what}, {listed([*_dice(rolls, correction.amended)])}."
    new = asked.get("before") or asked.get("actions")
    kinds = (
        listed([words(str(each.get("type"))) for each in new if isinstance(each, dict)]) if type(new) is list else ""
    )
    if asked.get("before"):
        return f"Added before {what}: {kinds}."
    return f"Replaced: {what}, by another action ({kinds})." if kinds else f"Struck out: {what}."


def _dice(rolls: Json, amended: Sequence[FoldedRecord]) -> Iterator[str]:
    had = [roll for folded in amended for roll in (*folded.record["rolls"], *given_within(folded.record))]
    for key, value in rolls.items():
        combatant, _, purpose = key.rpartition(".")
        old = [roll for roll in had if roll["purpose"] == purpose and combatant in ("", roll["combatant"])]
        was = f" from {_faces(old[0]['faces'] or {'total': old[0]['total']})} to" if old else ""
        yield f"{words(key)}{was} {_faces(value)}"


def _faces(value: Any) -> str:
    if isinstance(value, list):
        return str(value[0]) if len(value) == 1 else f"({', '.join(map(str, value))})"
    return f"a total of {value.get('total')}" if isinstance(value, dict) else str(value)


def _how_it_went(outcome: Replayed) -> Iterator[str]:
    kept, dropped = len(outcome.carried), len(outcome.dropped)
    counts = [f"{kept} action{'s' * (kept != 1)} kept", f"{dropped} dropped" * bool(dropped)]
    yield ", ".join(filter(None, [*counts, f"{len(outcome.left)} left to carry" * bool(outcome.left)])) + "."
    if outcome.stopped:
        yield f"Stopped at record {outcome.stopped.seq}: {outcome.stopped.detail}".replace("`", "")
