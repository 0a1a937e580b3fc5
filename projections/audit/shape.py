"""Whether a JSON value is a record of this format at all."""

from datetime import datetime
from typing import Annotated, Any, Literal

import orjson
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from events.actions import Seq
from events.formula import FormulaText
from events.growth import stored
from events.model import Id, Label, Meta, Note
from events.record import FORMAT, Record, Role, canonical
from events.rolls import Source
from events.timeline import TIMELINE_EVENTS, is_action, replayed_by
from projections.audit.report import Fault
from rules.faults import faults

_ROOM_TO_NEST = 100
"""orjson writes 254 levels. A record must leave some to the pages and messages that will hold it."""


def _real_time(text: str) -> str:
    datetime.fromisoformat(text)
    return text


Hash = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
Time = Annotated[str, Field(pattern=r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$"), AfterValidator(_real_time)]


class _Exact(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class _Typed(BaseModel):
    model_config = ConfigDict(strict=True)
    type: Id


class _Author(_Exact):
    seat: Id
    role: Role | Literal["clock", "bot"]
    label: Label | None


class _Action(_Typed):
    """The fields that are read without asking a system's rules."""

    note: Note | None = None
    entropy: Label | None = None
    on_behalf_of: Label | None = None
    rolls: dict[str, Any] | None = None


class _Setting(_Typed):
    """What a creation or a fork gives to the encounter list."""

    name: Label = ""
    meta: Meta = {}


class _Roll(_Exact):
    combatant: Id
    purpose: Id
    formula: FormulaText
    faces: list[int]
    total: int
    source: Source


class _Joined(_Typed):
    rolled: list[_Roll] = []


class _Amendment(_Exact):
    seq: Seq
    by: _Author
    carried_from: Seq = 1
    replaces: Seq = 1


class _Origin(_Exact):
    seq: Seq
    index: int


class _Origins(_Exact):
    given: dict[str, Seq] = {}
    made: list[_Origin | None] = []


class _Record(_Exact):
    format: Annotated[int, Field(ge=1, le=FORMAT)]
    encounter: Id
    seq: int
    time: Time
    by: _Author
    action: _Action
    answers: Label = ""
    amendment: _Amendment = Field(default_factory=dict)  # type: ignore[assignment]
    origins: _Origins = _Origins()
    rules: Annotated[int, Field(ge=1)]
    rolls: list[_Roll]
    events: Annotated[list[_Typed], Field(min_length=1)]
    commitment: Hash = ""
    secret: Hash = ""
    salt: Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]
    prev: Hash | None
    hash: Hash


def as_record(value: Any) -> Record:
    """Raises `Fault`."""
    if not isinstance(value, dict) or "format" not in value:
        raise Fault("It is not a record: an export holds JSON objects, each with a `format`.")
    if type(value["format"]) is int and value["format"] > FORMAT:
        raise Fault(f"It is in format {value['format']}, and this Fracas reads up to {FORMAT}. Upgrade to read it.")
    if "text" in value and "undone" in value:
        raise Fault("It is an entry of the log, with narration added. Use the export, which has the bare records.")
    _check_writable(value)
    record: Any = value
    try:
        _Record.model_validate(record)
        for event in record["events"]:
            if event["type"] == "joined":
                _Joined.model_validate(event)
        if not is_action(record):
            _check_timeline_event(record["events"][0])
            if replayed := replayed_by(record):
                _check_timeline_event(replayed)
    except ValidationError as error:
        path, why = faults(error.errors(), record)[0]
        raise Fault(f"It is not a well-formed record, at `{path[:100]}`. {why[:300]}") from None
    checked: Record = record
    return checked


def _check_writable(value: Any) -> None:
    for _ in range(_ROOM_TO_NEST):
        value = [value]
    try:
        orjson.dumps(value, option=orjson.OPT_STRICT_INTEGER)
    except orjson.JSONEncodeError as error:
        if "UTF-8" in str(error):
            raise Fault("Its text is not UTF-8. An editor may have saved the file in another encoding.") from None
        raise Fault(f"It cannot be hashed: {error}.") from None


def _check_timeline_event(event: Any) -> None:
    """The store reads these as they are written, so they must not merely convert to the right thing."""
    if canonical(stored(TIMELINE_EVENTS[event["type"]].model_validate(event))) != canonical(event):
        raise Fault(f"Its `{event['type']}` event has a value of the wrong kind.")
    _Setting.model_validate(event)
