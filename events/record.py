"""The record: one declared action with its dice and outcomes, chained to the record before it by a hash."""

import hashlib
from collections.abc import Iterator, Mapping
from typing import Any, Literal, NotRequired

import orjson
from pydantic import with_config
from typing_extensions import TypedDict

from events.model import Json
from events.rolls import Roll

FORMAT = 2
MAX_RECORDS = 100_000
MAX_INTEGER = 2**53 - 1
GIVEN = ("table", "foundry", "roll20")
"""The sources of rolls that a person gave."""

Role = Literal["gm", "player", "spectator", "auditor"]


@with_config(use_attribute_docstrings=True)  # Or its schema would depend on which model named it last.
class Author(TypedDict):
    seat: str
    """The id of a seat or an API key; or `admin`, `clock` or `bot`."""
    role: Role | Literal["clock", "bot"]
    label: str | None


class Amendment(TypedDict):
    seq: int
    """The `amend` or `carry` record that this action follows."""
    by: Author
    """Who amended."""
    carried_from: NotRequired[int]
    """The old record that it declares again."""
    replaces: NotRequired[int]
    """The old record in whose place it stands."""


class Origin(TypedDict):
    """A roll's identity: the record that first made it, and its place among that record's `made_rolls`, from 0."""

    seq: int
    index: int


class Origins(TypedDict):
    given: NotRequired[dict[str, int]]
    """For a key of the action's `rolls`, the record that first gave it. The amender gave any other."""
    made: NotRequired[list[Origin | None]]
    """One for each roll that no person gave. Null for one that is new."""


class Record(TypedDict):
    """Plain JSON and not a model, because the hash is over exactly what was stored."""

    format: int
    encounter: str
    seq: int
    time: str
    by: Author
    action: Json
    answers: NotRequired[str]
    """The id of the prompt that the action answered."""
    amendment: NotRequired[Amendment]
    """On an action that a correction played."""
    origins: NotRequired[Origins]
    """Where the dice of such an action came from."""
    rules: int
    """The version of the system's rules that decided it."""
    rolls: list[Json]
    events: list[Json]
    commitment: NotRequired[str]
    """The SHA-256 of the dice secret that rules the records after this one."""
    secret: NotRequired[str]
    """The dice secret that ruled the records up to this one."""
    salt: str
    """Kept from players, who could otherwise guess a hidden roll from the hash."""
    prev: str | None
    hash: str


def track_rolls(record: Record) -> list[Json]:
    """The rolls of newcomers' tracks, which are drawn before the record's own `rolls`."""
    return [roll for event in record["events"] if event["type"] == "joined" for roll in event.get("rolled", ())]


def made_rolls(record: Record) -> list[Json]:
    """The rolls that no person gave, in the order that they were made."""
    return [roll for roll in (*track_rolls(record), *record["rolls"]) if roll["source"] not in GIVEN]


def given_within(record: Mapping[str, Any]) -> Iterator[Json]:
    """The given rolls that a record used, or that its events set aside."""
    return _given_in([record["events"], record["rolls"]])


def _given_in(value: Any) -> Iterator[Json]:
    if isinstance(value, dict) and value.keys() == Roll.model_fields.keys() and value["source"] in GIVEN:
        if isinstance(value["combatant"], str) and isinstance(value["purpose"], str):
            yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _given_in(item)


def digest(record: Record) -> str:
    return hashlib.sha256(canonical({name: value for name, value in record.items() if name != "hash"})).hexdigest()


def canonical(value: Any) -> bytes:
    """The RFC 8785 form of a value that `check_hashable` accepts."""
    text = orjson.dumps(value, option=orjson.OPT_SORT_KEYS)
    # The RFC sorts keys as UTF-16, which differs from sorting by code point only past U+FFFF.
    return text if text.isascii() or max(text) < 0xF0 else orjson.dumps(_sorted_as_utf16(value))


def _sorted_as_utf16(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _sorted_as_utf16(value[key]) for key in sorted(value, key=lambda key: key.encode("utf-16-be"))}
    return [_sorted_as_utf16(item) for item in value] if isinstance(value, list | tuple) else value


def check_hashable(value: Any) -> None:
    """Raises `ValueError` for a number that two JSON libraries might write differently."""
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            check_hashable(item)
    elif isinstance(value, float) or (isinstance(value, int) and abs(value) > MAX_INTEGER):
        raise ValueError(f"A record holds only whole numbers up to 2^53 - 1, and {value} is not one.")
