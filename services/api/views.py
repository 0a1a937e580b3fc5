"""An encounter as a viewer sees it, which is the answer to most writes."""

from typing import cast

from typing_extensions import TypedDict

from projections.fold.moment import Moment
from projections.views.shown import EventJson, MomentView, RollJson
from projections.views.viewer import Viewer
from rules.state import AnyState
from services.api.routing import Made
from services.encounters.referee import WriteResult
from services.runtime.pacing import aside
from services.store.encounter import Encounter, ParentLink


class Placed(TypedDict):
    """What is known of an encounter beside its log."""

    id: str
    name: str
    parent: ParentLink | None
    archived: bool
    previous: ParentLink | None
    """The fight that this one is the sequel of, and its last record then."""
    next: list[str]
    """Its sequels."""


class View(Placed, MomentView):
    pass


class Outcome(View):
    events: list[EventJson]
    rolls: list[RollJson]
    text: str


def placed(encounter: Encounter) -> Placed:
    return {
        "id": encounter.id,
        "name": encounter.name,
        "parent": encounter.parent,
        "archived": encounter.archived,
        "previous": encounter.previous,
        "next": list(encounter.next),
    }


def view(viewer: Viewer, encounter: Encounter, moment: Moment, now: AnyState) -> View:
    return {**placed(encounter), **viewer.view(moment, now)}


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
