"""The records that are about the log itself: creating, rewinding, forking, importing, and what undo passes over."""

from typing import Annotated, Generic, Literal, TypeVar

from pydantic import Field

from events.actions import RosterWarnings, Seq, SheetT, example
from events.common import Event
from events.growth import Added
from events.model import Flag, Id, Input, Json, Label, Meta, Model, Note
from events.notices import Remarked
from events.record import Record
from events.secrecy import Public, Sealed
from events.sheets import MAX_COMBATANTS, Options

DiceMode = Literal["mixed", "server", "table"]
Deadline = Annotated[int, Field(ge=1, le=90 * 24 * 3600, strict=True)]
OptionsT = TypeVar("OptionsT", bound=Options)


class Create(Input, Generic[SheetT, OptionsT]):
    system: str
    name: Label | None = None
    dice: DiceMode = "mixed"
    """`mixed`: given rolls are used, and the server makes the rest. `server`: it makes all. `table`: it makes none."""
    options: OptionsT = Field(default={}, validate_default=True)
    deadline: Deadline | None = None
    """Seconds after which the clock answers for someone who must defend."""
    turn_deadline: Deadline | None = None
    """Seconds after which the clock passes a turn. It opens rounds too, and is the default for `deadline`."""
    meta: Meta = Field(default_factory=dict)
    combatants: tuple[SheetT, ...] = Field(default=(), max_length=MAX_COMBATANTS)
    warnings: RosterWarnings = ()


class Noted(Input):
    """An undo, a redo, or the revealing of a dice secret."""

    model_config = example(note="wrong target")
    note: Note | None = None
    expected_seq: Seq | None = None


class Rewind(Noted):
    model_config = example(to=3, note="meant to parry")
    to: Seq


class Fork(Input):
    model_config = example(at=3, name="What if the ogre dodges?")
    at: Seq | None = None
    """The last record that the fork shares. The default is the latest."""
    name: Label | None = None
    copy_seats: Flag = False
    """Let today's players and spectators in with the tokens that they have. The deadline comes with them."""


class Autoplay(Input):
    model_config = example(combatants=["ogre"])
    combatants: tuple[Id, ...] = Field(min_length=1, max_length=MAX_COMBATANTS)
    expected_seq: Seq | None = None


class SetDeadlines(Input):
    """What is left out stays as it is, and null takes a deadline away."""

    deadline: Deadline | None = None
    turn_deadline: Deadline | None = None

    def over(self, deadline: int | None, turn_deadline: int | None) -> "DeadlinesSet":
        now = DeadlinesSet(deadline=deadline, turn_deadline=turn_deadline)
        return now.but(**self.model_dump(exclude_unset=True))


class Parent(Model):
    id: str
    seq: int
    hash: str


class Created(Event):
    type: Public[Literal["created"]] = "created"
    system: Public[str]
    name: Public[str]
    dice: Public[DiceMode]
    options: Public[Json]
    deadline: Public[int | None]
    turn_deadline: Added[Public[int | None]] = None
    meta: dict[str, str]
    previous: Added[Public[Parent | None]] = None
    """For a sequel, the record of the earlier fight that it goes on from."""


class Rewound(Event):
    """The state is again that of record `to`."""

    type: Public[Literal["rewound"]] = "rewound"
    how: Public[Literal["rewind", "undo", "redo", "amend"]]
    to: Public[int]


class Unplayed(Model):
    seq: int
    detail: str


class Replayed(Event):
    """What came of an `amend` or a `carry`. The actions that it played are the records after this one."""

    type: Public[Literal["replayed"]] = "replayed"
    resumed: Public[bool]
    """Whether it is a `carry`."""
    last: Public[int]
    """The last of its records."""
    carried: Sealed[tuple[int, ...]]
    """The old seqs of as many records, up to `last`."""
    dropped: Sealed[tuple[Unplayed, ...]]
    stopped: Sealed[Unplayed | None]
    left: Sealed[tuple[int, ...]]
    """The old records that are yet to be carried."""


class Forked(Event):
    type: Public[Literal["forked"]] = "forked"
    name: Public[str]
    parent: Public[Parent]
    deadline: Public[int | None]
    turn_deadline: Added[Public[int | None]] = None


class DeadlinesSet(Event):
    type: Public[Literal["deadlines_set"]] = "deadlines_set"
    deadline: Public[int | None]
    turn_deadline: Public[int | None]


class Imported(Event):
    """The records before this one came from a file."""

    type: Public[Literal["imported"]] = "imported"


class SecretRevealed(Event):
    type: Public[Literal["secret_revealed"]] = "secret_revealed"


TIMELINE_EVENTS: dict[str, type[Event]] = {
    str(event.model_fields["type"].default): event
    for event in (Created, Rewound, Replayed, Forked, Imported, SecretRevealed, DeadlinesSet, Remarked)
}


def is_action(record: Record) -> bool:
    """Whether the record is a move in the game, which can be undone."""
    return record["events"][0]["type"] not in TIMELINE_EVENTS


def replayed_by(record: Record) -> Json | None:
    """The `replayed` event, if the record is an `amend` or a `carry`."""
    last = record["events"][-1]
    return last if last["type"] == "replayed" and not is_action(record) else None


def rewound_to(record: Record) -> int | None:
    first = record["events"][0]
    return int(first["to"]) if first["type"] == "rewound" else None
