"""The answers to writes, which are mostly the view."""

from typing import cast

from projections.views.shown import EventJson, RollJson
from projections.views.viewer import Viewer
from services.api.routing import Made
from services.encounters.referee import WriteResult
from services.encounters.viewing import View, placed, view
from services.runtime.pacing import aside

__all__ = ["Outcome", "View", "outcome", "placed", "view", "view_after"]


class Outcome(View):
    events: list[EventJson]
    rolls: list[RollJson]
    text: str


async def view_after(viewer: Viewer, written: WriteResult) -> Made[View]:
    moment = written.folded.after
    seen = await aside(lambda: view(viewer, written.encounter, moment, moment.state), moment.bulk)
    return Made(seen, written.repeated)


async def outcome(viewer: Viewer, written: WriteResult, *, minimal: bool = False) -> Made[Outcome]:
    """A `minimal` one has only those fields of the view that name the new record."""
    return Made(await aside(lambda: _outcome(viewer, written, minimal), written.folded.after.bulk), written.repeated)


def _outcome(viewer: Viewer, written: WriteResult, minimal: bool) -> Outcome:
    encounter, after = written.encounter, written.folded.after
    record = viewer.record(written.folded, after.state)
    if minimal:
        seen = cast(View, {"id": encounter.id, "seq": after.seq, "hash": after.hash, "time": after.time})
    else:
        seen = view(viewer, encounter, after, after.state)
    return {
        **seen,
        "events": record.get("events", []),
        "rolls": record.get("rolls", []),
        "text": record.get("text", ""),
    }
