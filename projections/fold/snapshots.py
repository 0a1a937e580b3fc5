"""A moment as it is stored. A large one leaves out its sheets, which seldom change, and names each by its hash."""

import hashlib
import zlib
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import orjson

from events.model import Json
from events.record import Record
from events.timeline import rewound_to
from projections.fold.moment import SNAPSHOT_EVERY, VERSION, Moment, Rest, Setting
from rules.registry import ENGINES

INLINE_BULK = 2**14
_SHARED = ("sheet", "meta")


class Snapshot(NamedTuple):
    body: bytes = b""
    parts: Mapping[str, bytes] = {}
    """What the body leaves out, by hash. A family stores each part once, however many snapshots name it."""


def is_due(record: Record) -> bool:
    """Each rewind has a snapshot, so folding on from one never needs an earlier moment."""
    starts_anew = "commitment" in record and record["prev"]
    return bool(record["seq"] % SNAPSHOT_EVERY == 0 or rewound_to(record) or starts_anew)


def snapshot(moment: Moment) -> Snapshot:
    fields = moment._asdict() | {"setting": moment.setting._asdict(), "state": moment.state.dump(), "version": VERSION}
    fields["rest"] = tuple(moment.rest)
    parts = {}
    for combatant, name in _left_out(fields):
        part = orjson.dumps(combatant[name])
        combatant[name] = _hash(part)
        parts[combatant[name]] = part
    return Snapshot(zlib.compress(orjson.dumps(fields), 1), parts)


class Opened:
    """A stored body. One that is another version's, or unreadable, restores to None: the log is the truth."""

    def __init__(self, body: bytes) -> None:
        self.wanted: list[str] = []
        """The parts that it names."""
        self.of: tuple[int, str] | None = None
        """Its record's seq and hash."""
        try:
            fields = orjson.loads(zlib.decompress(body))
            self._fields: Json = fields if fields.pop("version") == VERSION else {}
            self.wanted = list({combatant[name] for combatant, name in _left_out(self._fields)})
            self.of = fields["seq"], fields["hash"]
        except (zlib.error, ValueError, KeyError, TypeError):
            self._fields = {}
        self.bulk: int = self._fields.get("bulk", 0)

    def restore(self, parts: Mapping[str, bytes]) -> Moment | None:
        fields, intact = self._fields, {_hash(part): part for part in parts.values()}
        try:
            for combatant, name in _left_out(fields):
                combatant[name] = orjson.loads(intact[combatant[name]])
            state = ENGINES[fields["state"]["system"]].system.state.model_validate(fields["state"])
            fields |= {"setting": Setting(**fields["setting"]), "state": state, "redo": tuple(fields["redo"])}
            written_by, left, why = fields["rest"]
            return Moment(**fields)._replace(rest=Rest(written_by, tuple(left), why))
        except (ValueError, KeyError, TypeError):
            return None


def restore(stored: Snapshot) -> Moment | None:
    return Opened(stored.body).restore(stored.parts)


def _left_out(fields: Json) -> Iterator[tuple[Json, str]]:
    if fields["bulk"] > INLINE_BULK:
        yield from ((combatant, name) for combatant in fields["state"]["combatants"].values() for name in _SHARED)


def _hash(part: bytes) -> str:
    return hashlib.sha256(part).hexdigest()[:32]
