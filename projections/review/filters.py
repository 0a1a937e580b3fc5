"""Which entries of the log a reader asked for.

A filter reads an entry only as its viewer is shown it, so it can tell nobody what the entry does not.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import Field, ValidationError, ValidatorFunctionWrapHandler, WrapValidator

from events.model import Id, Input, Json, unknown
from events.rolls import Source
from events.secrecy import naming_fields
from projections.review.rolls import given_with
from rules.engine import Engine
from rules.refusals import Malformed

TIMELINE_ACTIONS = (
    "create",
    "sequel",
    "rewind",
    "undo",
    "redo",
    "amend",
    "carry",
    "fork",
    "import",
    "reveal_secret",
    "set_deadlines",
)
_BYSTANDERS = ("turn_passed", "order_set")
"""Events that name a combatant only for being next."""


def _read_time(given: Any, read: ValidatorFunctionWrapHandler) -> datetime:
    """A bare number is refused: `20270131` would be taken for seconds since 1970, and quietly match nothing."""
    with suppress(ValidationError):
        if re.match(r"[0-9]{4}-", str(given)):
            time: datetime = read(given)
            return time if time.tzinfo else time.replace(tzinfo=UTC)
    raise ValueError("Write a time as 2027-01-31 or 2027-01-31T20:00:00Z. In an address, an offset's + is %2B.")


Time = Annotated[datetime, WrapValidator(_read_time)]


class Filter(Input):
    """An entry must pass all that are given. One that is given several times is passed by any of its values."""

    combatant: list[Id] = Field(default=[])
    """Acts, is acted on, or rolls; for a rewind, in a record that it undid or restored."""
    seat: list[Id] = Field(default=[])
    """The author: the id of a seat or an API key, `admin` or `clock`."""
    type: list[str] = Field(default=[])
    """Of the action, such as `strike` or `undo`."""
    round: list[Annotated[int, Field(ge=0)]] = Field(default=[])
    """The round just after the record. It is 0 before the start."""
    since: Time | None = None
    """At this time or later. UTC, unless it gives an offset."""
    until: Time | None = None
    """At this time or earlier."""
    source: list[Source] = Field(default=[])
    """Of any roll that it used or set aside."""
    undone: bool | None = None
    corrections: bool | None = None
    """Rewinds, undos, redos, amendments with their carries, and the GM's adjustments."""

    @property
    def narrows(self) -> bool:
        return any(getattr(self, name) not in (None, []) for name in Filter.model_fields)

    def check(self, engine: Engine[Any]) -> None:
        """A mistyped type would look just like a log without it."""
        known = (*engine.actions, *TIMELINE_ACTIONS)
        for type in self.type:
            if type not in known:
                raise Malformed.of([("type", unknown(f"{engine.system.name} action", type, known))])

    def passes(self, entry: Json) -> bool:
        """All but `combatant`, which for a rewind takes other entries too."""
        if "text" not in entry:  # A stub says nothing that could match.
            return not self.narrows
        return (
            (not self.seat or entry["by"]["seat"] in self.seat)
            and (not self.type or entry["action"].get("type") in self.type)
            and (not self.round or entry["round"] in self.round)
            and (not self.since or datetime.fromisoformat(entry["time"]) >= self.since)
            and (not self.until or datetime.fromisoformat(entry["time"]) <= self.until)
            and (not self.source or any(source in self.source for source in _sources(entry)))
            and self.undone in (None, entry["undone"])
            and (self.corrections is None or self.corrections == bool(correction(entry)))
        )

    def involves(self, entry: Json, engine: Engine[Any]) -> bool:
        return "text" in entry and any(id in self.combatant for id in _involved(entry, engine))


def correction(entry: Json) -> str:
    """`rewind`, `undo`, `redo`, `amend`, `carry` or `adjustment`, if a GM changed the game other than by playing it."""
    for event in entry["events"]:
        if event["type"] == "replayed":
            return "carry"
        if event["type"] in ("rewound", "adjusted"):
            return str(event["how"]) if event["type"] == "rewound" else "adjustment"
    return ""


def _sources(entry: Json) -> Iterator[str]:
    yield from (roll["source"] for roll in entry["rolls"])
    yield from (roll.source for roll in given_with(entry))


def _involved(entry: Json, engine: Engine[Any]) -> Iterator[object]:
    yield from (roll["combatant"] for roll in entry["rolls"])
    events = [(engine.events.get(each["type"]), each) for each in entry["events"] if each["type"] not in _BYSTANDERS]
    for model, shown in ((engine.actions.get(entry["action"].get("type")), entry["action"]), *events):
        for field in naming_fields(model) if model else ():
            named = shown.get(field)
            yield from named if isinstance(named, list) else [named]
