"""The shapes of the answers, for the OpenAPI document. Routes send plain JSON, which tests hold to these."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from events.model import Json
from events.record import Author, Role
from events.rolls import Roll
from events.timeline import TIMELINE_EVENTS, DiceMode
from projections.views.readings import Summary
from rules.creation import creation_model
from rules.registry import ENGINES
from services.runtime.problems import STATUS

if TYPE_CHECKING:  # These are made from the registry, which a type checker cannot run.
    AnyAction = Any
    AnyEvent = Any
    AnyState = Any
    AnyCreation = Any
    ErrorCode = Any
else:
    AnyAction = reduce(or_, (action for engine in ENGINES.values() for action in engine.actions.values()))
    AnyEvent = reduce(
        or_, (*TIMELINE_EVENTS.values(), *(e for engine in ENGINES.values() for e in engine.events.values()))
    )
    AnyState = reduce(or_, (engine.system.state for engine in ENGINES.values()))
    AnyCreation = reduce(or_, map(creation_model, ENGINES.values()))
    ErrorCode = Annotated[str, Field(json_schema_extra={"enum": sorted(STATUS)})]


class Shape(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True, defer_build=True)


class Fault(Shape):
    field: str
    detail: str


class Problem(Shape):
    """RFC 9457."""

    type: str
    title: str
    status: int
    code: ErrorCode
    detail: str
    errors: list[Fault] = []
    """The fields at fault."""
    current_seq: int | None = None
    """On a 409."""
    retry_after: int | None = None


class ParentLink(Shape):
    id: str
    seq: int


class DiceView(Shape):
    mode: DiceMode
    commitment: str
    secret: str | None
    """Null until the encounter is closed."""


class Due(Shape):
    combatant: str
    prompt: str | None
    """Null for a turn with attacks incoming."""
    time: str


class View(Shape):
    id: str
    name: str
    parent: ParentLink | None
    seq: int
    hash: str
    time: str
    dice: DiceView
    deadline: int | None
    due: list[Due]
    """When the clock will answer each open question."""
    meta: dict[str, str]
    can_undo: bool
    can_redo: bool
    state: AnyState
    """It also has `waiting_on_gm`, and each combatant a word for their `health`."""


class Outcome(View):
    events: list[AnyEvent]
    rolls: list[Roll]
    text: str


class Choices(Shape):
    seq: int
    choices: list[Json]
    """Actions, ready to post as they are."""


class LogRecord(Shape):
    """For a player, a record with nothing to show has only `seq` and `hash`."""

    seq: int
    hash: str
    format: int = 1
    encounter: str = ""
    time: str = ""
    by: Author | None = None
    action: Json = {}
    answers: str | None = None
    rules: int = 1
    rolls: list[Roll] = []
    events: list[AnyEvent] = []
    commitment: str | None = None
    secret: str | None = None
    salt: str | None = None
    prev: str | None = None
    text: str = ""
    round: int = 0
    """Just after the record."""
    undone: bool = False
    undid: list[int] = []
    """On a rewind: the actions that it undid."""
    restored: list[int] = []
    """On a rewind: the actions that it brought back."""


class LogPage(Shape):
    records: list[LogRecord]
    next: int | None
    """The next `after`."""


class Projection(Shape):
    seq: int
    data: Any


class Listing(Summary):
    id: str
    name: str
    parent: ParentLink | None


class Listings(Shape):
    encounters: list[Listing]
    next: str | None
    """The next `cursor`."""


class Family(Shape):
    id: str
    name: str
    parent: ParentLink | None
    seq: int
    forks: list["Family"]


class Difference(Shape):
    this: Any
    other: Any


class Branch(Shape):
    id: str
    name: str
    seq: int
    records: list[LogRecord]
    """What it did after the two parted."""
    next: int | None
    """Where its log goes on, if there is more."""


class Comparison(Shape):
    common_seq: int
    this: Branch
    other: Branch
    state: dict[str, Difference]
    combatants: dict[str, dict[str, Difference]]


class Granted(Shape):
    id: str
    label: str | None
    granted_at: str
    granted_by: Author
    revoked_at: str | None
    revoked_by: Author | None
    token: str | None = None
    """Only in the answer that grants it."""


class SeatView(Granted):
    encounter: str
    role: Role
    combatants: list[str]


class Seats(Shape):
    seats: list[SeatView]


class Keys(Shape):
    keys: list[Granted]


class Me(Shape):
    kind: Literal["admin", "key", "seat"]
    id: str
    label: str | None
    role: Role
    encounter: str | None
    combatants: list[str]


class SystemView(Shape):
    name: str
    title: str
    version: int
    tracks: list[str]
    purposes: dict[str, str | None]
    """The dice of each purpose, or null where a weapon or the action gives them."""
    sheet: Json
    options: Json
    adjustable: dict[str, Json]
    actions: dict[str, Json]


class Systems(Shape):
    systems: list[SystemView]


class Examples(Shape):
    examples: dict[str, Json]


class RebuildProgress(Shape):
    total: int
    remaining: int
    parked: dict[str, str]
    """Each encounter that could not be folded, and why."""


class Health(Shape):
    status: Literal["ok"]
