"""The log of each encounter: a Redis stream that is only ever appended to."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from typing import NamedTuple

import orjson

from events.record import Record
from events.timeline import is_action, rewound_to
from services.store import keys
from services.store.database import Arg, Database, Script
from services.store.encounter import Encounter, Head
from services.store.errors import Gone
from services.store.receipts import NO_KEY, IdempotencyKey

PAGE = 500
STAGING_SECONDS = 3600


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


_NAMES = """
local head, log, marks, snapshots, feed, receipts = unpack(KEYS)
local id, seq, prev, hash, record, mark, snapshot, secret, field, receipt = unpack(ARGV, 1, 10)

-- A client that lost the reply may send the very same append again.
local there = redis.call('HMGET', head, 'seq', 'hash', 'first')
if there[1] and there[2] ~= prev then
  local stored = redis.call('XRANGE', log, seq .. '-0', seq .. '-0')[1]
  if stored and stored[2][2] == record then return {'written'} end
end
local earlier = redis.call('HGET', receipts, field)
if earlier then return {'repeated', earlier} end
"""
_WRITE = """
redis.call('XADD', log, seq .. '-0', 'record', record)
local entry = redis.call('XADD', feed, '*', 'encounter', id, 'seq', seq)
redis.call('HSET', head, 'seq', seq, 'hash', hash, 'last_entry', entry)
if secret ~= '' then redis.call('HSET', head, 'secret', secret) end
if mark ~= '' then redis.call('HSET', marks, seq, mark) end
if snapshot ~= '' then redis.call('ZADD', snapshots, seq, snapshot) end
if field ~= '' then redis.call('HSET', receipts, field, receipt) end
"""
_APPEND = Script(f"""{_NAMES}
if not there[1] then return {{'gone'}} end
local seats, player = KEYS[7], ARGV[11]
if player and not string.find(redis.call('HGET', seats, player) or '', '"revoked_at":null', 1, true) then
  return {{'gone'}}
end
if there[2] ~= prev or there[1] + 1 ~= tonumber(seq) then return {{'stale'}} end
if there[3] + redis.call('XLEN', log) ~= tonumber(seq) then return {{'damaged'}} end
{_WRITE}
return {{'written'}}
""")
_BEGIN = Script(f"""{_NAMES}
local seats, family, encounters, root = unpack(KEYS, 7)
local encounter, first = ARGV[11], ARGV[12]
if root ~= head and redis.call('EXISTS', root) == 0 then return {{'gone'}} end
if there[1] or first + redis.call('XLEN', log) ~= tonumber(seq) then return {{'damaged'}} end
{_WRITE}
redis.call('HSET', head, 'encounter', encounter, 'first', first, 'receipt', field)
-- The record that made it: a fork's is its first, though a simulated run follows it; an import's is its last.
redis.call('HSET', head, 'made_seq', root == head and seq or first, 'made_entry', entry)
for at = 13, #ARGV, 2 do redis.call('HSET', seats, ARGV[at], ARGV[at + 1]) end
for _, staged in ipairs({{log, marks, snapshots}}) do redis.call('PERSIST', staged) end
redis.call('RPUSH', family, id)
redis.call('SADD', encounters, id)
return {{'written'}}
""")
_STAGE = Script("""
for at = 2, #ARGV, 4 do
  local seq, record, mark, snapshot = unpack(ARGV, at, at + 3)
  redis.call('XADD', KEYS[1], seq .. '-0', 'record', record)
  if mark ~= '' then redis.call('HSET', KEYS[2], seq, mark) end
  if snapshot ~= '' then redis.call('ZADD', KEYS[3], seq, snapshot) end
end
for _, key in ipairs(KEYS) do redis.call('EXPIRE', key, ARGV[1]) end
""")
_DELETE = Script("""
local family, root, receipts, encounters, list, owned, parked, feed = unpack(KEYS, 1, 8)
if redis.call('LLEN', family) ~= #ARGV then return 0 end
-- Even a full Redis finishes a script that begins by deleting, and this one is the way to make room.
redis.call('HDEL', receipts, redis.call('HGET', root, 'receipt') or '')
for at = 9, #KEYS do redis.call('UNLINK', KEYS[at]) end
for _, id in ipairs(ARGV) do
  redis.call('SREM', encounters, id)
  redis.call('ZREM', list, id)
  redis.call('ZREM', owned, id)
  redis.call('HDEL', parked, id)
  redis.call('XADD', feed, '*', 'encounter', id, 'seq', 0)
end
return 1
""")


class Log:
    def __init__(self, db: Database) -> None:
        self.db = db

    async def head(self, id: str) -> Head:
        encounter, seq, hash, secret = await self.db.call(
            "HMGET", keys.of(id, "head"), "encounter", "seq", "hash", "secret"
        )
        if not encounter:
            raise Gone
        return Head(Encounter.decode(id, encounter), int(seq), hash.decode(), (secret or b"").decode())

    async def begin(
        self,
        encounter: Encounter,
        entry: LogEntry,
        idempotency: IdempotencyKey = NO_KEY,
        seats: Mapping[str, bytes] | None = None,
    ) -> None:
        """Makes an encounter exist, with its first own record: a creation, a fork, or the end of an import."""
        id, partition = encounter.id, keys.partition_of(encounter.id)
        receipts = keys.receipts(encounter.ancestors[-1].encounter if encounter.ancestors else partition)
        family = (
            keys.of(encounter.root, "family"),
            keys.partition_key(partition, "encounters"),
            keys.of(encounter.root, "head"),
        )
        args = (encounter.encode(), encounter.first, *(part for seat in (seats or {}).items() for part in seat))
        result = f"{entry.record['seq']} {id}"
        await self._write(_BEGIN, id, entry, idempotency, result, (receipts, keys.of(id, "seats"), *family), args)

    async def append(self, id: str, entry: LogEntry, idempotency: IdempotencyKey = NO_KEY) -> None:
        """Raises `StaleHead` unless the record follows the head, and `Repeated` or `KeyReused` if the key is spent.

        To a player whose seat has been revoked, the encounter is `Gone`.
        """
        by, more_keys = entry.record["by"], (keys.receipts(id), keys.of(id, "seats"))
        player = (by["seat"],) if by["role"] == "player" else ()
        await self._write(_APPEND, id, entry, idempotency, str(entry.record["seq"]), more_keys, player)

    async def stage(self, id: str, entries: Sequence[LogEntry]) -> None:
        """Stores records that nobody can see until `begin`, and that expire if it never comes."""
        parts = [(e.record["seq"], orjson.dumps(e.record), _mark(e.record), e.snapshot) for e in entries]
        await self.db.run(_STAGE, _staged(id), STAGING_SECONDS, *(part for entry in parts for part in entry))

    async def unstage(self, id: str) -> None:
        await self.db.call("UNLINK", *_staged(id))

    async def pages(self, encounter: Encounter, after: int, last: int) -> AsyncIterator[list[bytes]]:
        """The stored text of the records after `after`, up to `last`."""
        for id, first, end in encounter.segments(after + 1, last):
            for start in range(first, end + 1, PAGE):
                stop = min(start + PAGE - 1, end)
                page = await self.db.call("XRANGE", keys.of(id, "log"), f"{start}-0", f"{stop}-0")
                if len(page) != stop - start + 1:
                    await self.head(id)
                    raise LogDamaged(f"The stream of {id} lacks records between {start} and {stop}.")
                yield [fields[b"record"] for _, fields in page]

    async def records(self, encounter: Encounter, after: int, last: int) -> AsyncIterator[Record]:
        async for page in self.pages(encounter, after, last):
            for text in page:
                yield orjson.loads(text)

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

    async def delete(self, root: Encounter) -> None:
        partition = keys.partition_of(root.id)
        shared = [keys.of(root.id, "family"), keys.of(root.id, "head"), keys.receipts(partition)]
        shared += [
            keys.partition_key(partition, "encounters"),
            keys.partition_key(partition, "list"),
            keys.owned_list(partition, root.owner),
        ]
        shared += [keys.partition_key(partition, "parked"), keys.partition_key(partition, "feed")]
        while family := await self.family(root.id):  # Try again if a fork was made meanwhile.
            if await self.db.run(_DELETE, [*shared, *(key for id in family for key in keys.all_of(id))], *family):
                return

    async def _write(
        self,
        script: Script,
        id: str,
        entry: LogEntry,
        idempotency: IdempotencyKey,
        result: str,
        more_keys: Sequence[str],
        more_args: Sequence[Arg],
    ) -> None:
        record = entry.record
        own = (keys.of(id, "head"), *_staged(id), keys.partition_key(keys.partition_of(id), "feed"), *more_keys)
        link = (id, record["seq"], record["prev"] or "", record["hash"])
        stored = (orjson.dumps(record), _mark(record), entry.snapshot, entry.secret)
        outcome, *receipt = await self.db.run(
            script, own, *link, *stored, idempotency.field, idempotency.receipt(result), *more_args
        )
        match outcome:
            case b"repeated":
                idempotency.check(receipt[0])
            case b"stale":
                raise StaleHead
            case b"gone":
                raise Gone
            case b"damaged":
                raise LogDamaged(f"The stream of {id} does not end where its head says.")


def _staged(id: str) -> tuple[str, str, str]:
    return keys.of(id, "log"), keys.of(id, "marks"), keys.of(id, "snapshots")


def _mark(record: Record) -> str | int:
    return "" if is_action(record) else rewound_to(record) or 0
