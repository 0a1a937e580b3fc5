"""The log of each encounter: a Redis stream that is only ever appended to."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from typing import NamedTuple

import orjson

from events.record import Record
from events.timeline import is_action, rewound_to
from rules.refusals import Malformed
from services.runtime.pacing import Pace
from services.store import keys, log_scripts, streams
from services.store.database import Arg, Database, Script
from services.store.encounter import HEAD_FIELDS, Encounter, Head, Position
from services.store.errors import Diverged, Gone
from services.store.receipts import NO_KEY, IdempotencyKey

PAGE = 500
STAGING_SECONDS = 3600
FAMILY_BYTES = 512 * 2**20
"""Once a family's records and snapshots come to this, it takes no record but a `close`."""


class StaleHead(Exception):
    """Another writer got there first."""


class LogDamaged(Exception):
    """The stream does not hold what its head says."""


class LogEntry(NamedTuple):
    """A record, and what is stored atomically with it."""

    record: Record
    snapshot: bytes = b""
    secret: str = ""
    """The new dice secret, if the record commits to one."""
    parts: Mapping[str, bytes] = {}
    """What the snapshot leaves out."""
    leading: Sequence["LogEntry"] = ()
    """Records that come just before it, and are appended with it or not at all."""


class Log:
    def __init__(self, db: Database) -> None:
        self.db = db

    async def head(self, id: str) -> Head:
        seq, hash, secret, *fields = await self.db.call(
            "HMGET", keys.of(id, "head"), "seq", "hash", "secret", *HEAD_FIELDS
        )
        if not fields[0]:
            raise Gone
        return Head(Encounter.decode(id, *fields), int(seq), hash.decode(), (secret or b"").decode())

    async def record(self, encounter: Encounter, seq: int) -> Record | None:
        ((id, _, _),) = encounter.segments(seq, seq)
        found = await self.db.call("XRANGE", keys.of(id, "log"), f"{seq}-0", f"{seq}-0")
        return orjson.loads(found[0][1][b"record"]) if found else None

    async def holds(self, encounter: Encounter, position: Position) -> bool:
        record = await self.record(encounter, position.seq)
        return bool(record and record["hash"] == position.hash)

    async def exists(self, id: str) -> bool:
        return bool(await self.db.call("EXISTS", keys.of(id, "head")))

    async def describe(self, id: str, *, name: str | None = None, archived: bool | None = None) -> None:
        """Changes what lives beside the log. None leaves a field as it is."""
        fields = {"name": name, "archived": None if archived is None else int(archived)}
        given = _flat((field, value) for field, value in fields.items() if value is not None)
        if given and not await self.db.run(log_scripts.DESCRIBE, [keys.of(id, "head")], *given):
            raise Gone

    async def begin(
        self,
        encounter: Encounter,
        entry: LogEntry,
        idempotency: IdempotencyKey = NO_KEY,
        seats: Mapping[str, bytes] | None = None,
        webhooks: Mapping[str, bytes] | None = None,
        source_end: Position | None = None,
    ) -> None:
        """Makes an encounter exist, with its first own record: a creation, a fork, or the end of an import.

        `source_end` is where the log that a fork or a sequel was made from ended. Raises `Diverged` if that record has
        been lost since, or any that were staged.
        """
        id, partition, source = encounter.id, keys.partition_of(encounter.id), encounter.parent or encounter.previous
        names = [keys.receipts(source["id"] if source else partition), keys.of(id, "seats"), keys.webhooks(id)]
        names += [keys.of(encounter.root, "family"), keys.partition_key(partition, "encounters")]
        names += [keys.of(encounter.root, "head"), keys.of(source["id"] if source else id, "log")]
        hosts = []
        if encounter.previous and not encounter.ancestors:
            earlier, campaign = (await self.head(encounter.previous["id"])).encounter, encounter.campaign
            hosts = [*(segment.encounter for segment in earlier.ancestors), earlier.id]
            names += [keys.of(earlier.id, "head"), keys.fights(campaign), keys.hosts(campaign)]
            names += map(keys.campaign_of, hosts)
        beside = {"seats": _texts(seats), "webhooks": _texts(webhooks), "campaign": encounter.campaign, "hosts": hosts}
        args = (encounter.encode(), encounter.first, orjson.dumps(beside | {"source": tuple(source_end or ())}))
        result = f"{entry.record['seq']} {id}"
        await self._write(log_scripts.BEGIN, id, encounter.root, entry, idempotency, result, names, args)

    async def append(self, encounter: Encounter, entry: LogEntry, idempotency: IdempotencyKey = NO_KEY) -> None:
        """Raises `StaleHead` unless the record follows the head, and `Repeated` or `KeyReused` if the key is spent.

        The head is stale too if `encounter` is. To a player whose seat has been revoked, the encounter is `Gone`.
        """
        id, by, seq = encounter.id, _first(entry)["by"], str(entry.record["seq"])
        more_keys, player = (keys.receipts(id), keys.of(id, "seats")), by["seat"] if by["role"] == "player" else ""
        args = [player, encounter.revision, *_flat(map(_row, entry.leading))]
        await self._write(log_scripts.APPEND, id, encounter.root, entry, idempotency, seq, more_keys, args)

    async def stage(self, id: str, entries: Sequence[LogEntry], root: str | None = None) -> int:
        """Stores records that nobody can see until `begin`, and that expire if it never comes.

        `root` is that of the family, for a fork. Gives the family's bytes.
        """
        rows = [_row(entry) for entry in entries]
        names = (*_staged(id), *_shared(root or id), keys.of(root or id, "head"))
        args = (STAGING_SECONDS, 3 + 4 * len(rows), *_flat(rows), *_parts(entries))
        return int(await self.db.run(log_scripts.STAGE, names, *args))

    async def unstage(self, id: str) -> None:
        await self.db.call("UNLINK", *_staged(id), *_shared(id))

    async def pages(self, encounter: Encounter, after: int, last: int) -> AsyncIterator[list[bytes]]:
        """The stored text of the records after `after`, up to `last`, in pages that are bounded by bytes."""
        for id, start, end in encounter.segments(after + 1, last):
            async for page in streams.pages(self.db, keys.of(id, "log"), f"{start}-0", b"%d-0" % end, PAGE):
                if page[-1][0] != b"%d-0" % (start + len(page) - 1):
                    break
                start += len(page)
                yield [text for _, _, text in page]
            if start <= end:
                await self.head(id)
                if await self.db.run(log_scripts.IS_WHOLE, [keys.of(id, "head"), keys.of(id, "log")]):
                    raise Diverged(f"The log of {id} has just lost its last records.")
                raise LogDamaged(f"The stream of {id} lacks records between {start} and {end}.")

    async def sized_records(self, encounter: Encounter, after: int, last: int) -> AsyncIterator[tuple[Record, int]]:
        """Each with its bytes. It rests between records, and so paces whatever is done with them."""
        async for page in self.pages(encounter, after, last):
            pace = Pace()
            for text in page:
                yield orjson.loads(text), len(text)
                await pace.rest()

    async def records(self, encounter: Encounter, after: int, last: int) -> AsyncIterator[Record]:
        async for record, _ in self.sized_records(encounter, after, last):
            yield record

    async def marks(self, encounter: Encounter, last: int) -> dict[int, int]:
        """Each record that is not an action: for a rewind its `to`, and otherwise 0."""
        segments = encounter.segments(1, last)
        stored = await asyncio.gather(*(self.db.call("HGETALL", keys.of(s.encounter, "marks")) for s in segments))
        pairs = zip(segments, stored, strict=True)
        return {int(seq): int(to) for segment, marks in pairs for seq, to in marks.items() if int(seq) <= segment.last}

    async def family(self, root: str) -> list[str]:
        """Oldest first, so a parent comes before its forks."""
        return [id.decode() for id in await self.db.call("LRANGE", keys.of(root, "family"), 0, -1)]

    async def family_size(self, root: str) -> int:
        return int(await self.db.call("LLEN", keys.of(root, "family")))

    async def _write(
        self,
        script: Script,
        id: str,
        root: str,
        entry: LogEntry,
        idempotency: IdempotencyKey,
        result: str,
        more_keys: Sequence[str],
        more_args: Sequence[Arg],
    ) -> None:
        record = entry.record
        feed = keys.partition_key(keys.partition_of(id), "feed")
        own = (keys.of(id, "head"), *_staged(id), feed, *_shared(root), *more_keys)
        link = (id, record["seq"], _first(entry)["prev"] or "", record["hash"])
        stored = (orjson.dumps(record), _mark(record), entry.snapshot, entry.secret)
        args: tuple[Arg, ...] = (*link, *stored, idempotency.field, idempotency.receipt(result), _budget(record))
        args += (len(args) + len(more_args) + 2, *more_args, *_parts([*entry.leading, entry]))
        outcome, *receipt = await self.db.run(script, own, *args)
        match outcome:
            case b"repeated":
                idempotency.check(receipt[0])
            case b"stale":
                raise StaleHead
            case b"gone":
                raise Gone
            case b"full":
                raise family_full()
            case b"diverged":
                raise Diverged("Records that this request had read or stored have just been lost.")
            case b"damaged":
                raise LogDamaged(f"The stream of {id} does not end where its head says.")


def family_full() -> Malformed:
    held = f"This encounter and its forks have stored their {FAMILY_BYTES >> 20} MiB"
    return Malformed("limit_exceeded", f"{held}. You can still read, export and `close` it. To play on, start anew.")


def _budget(record: Record) -> str | int:
    """There is none for a close, nor for an import's last record, so that a full family's export can be imported."""
    return "" if any(event["type"] in ("closed", "imported") for event in record["events"]) else FAMILY_BYTES


def _first(entry: LogEntry) -> Record:
    return (entry.leading[0] if entry.leading else entry).record


def _row(entry: LogEntry) -> Sequence[Arg]:
    return entry.record["seq"], orjson.dumps(entry.record), _mark(entry.record), entry.snapshot


def _parts(entries: Iterable[LogEntry]) -> list[Arg]:
    return _flat({hash: part for entry in entries for hash, part in entry.parts.items()}.items())


def _flat(rows: Iterable[Sequence[Arg]]) -> list[Arg]:
    return [part for row in rows for part in row]


def _texts(values: Mapping[str, bytes] | None) -> dict[str, str]:
    return {name: value.decode() for name, value in (values or {}).items()}


def _shared(root: str) -> tuple[str, str]:
    return keys.of(root, "family_bytes"), keys.of(root, "snapshot_parts")


def _staged(id: str) -> tuple[str, str, str]:
    return keys.of(id, "log"), keys.of(id, "marks"), keys.of(id, "snapshots")


def _mark(record: Record) -> str | int:
    return "" if is_action(record) else rewound_to(record) or 0
