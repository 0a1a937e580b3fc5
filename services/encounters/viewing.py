"""The view: an encounter as one viewer sees it, in an answer, a stream or a webhook."""

from typing_extensions import TypedDict

from projections.fold.moment import Moment
from projections.views.shown import MomentView
from projections.views.viewer import Viewer
from rules.state import AnyState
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
