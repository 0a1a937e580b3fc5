"""What is folded from the log, and can be thrown away: snapshots, projections and the encounter list."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from heapq import merge
from itertools import count
from typing import NamedTuple

import orjson

from events.model import Json
from services.store import keys
from services.store.database import Database, Script
from services.store.encounter import Encounter
from services.store.log_scripts import HOLDS

LIST_PAGE, HISTORY_PAGE = 50, 250


class NotFolded(Exception):
    """A projection is behind, or is being rebuilt."""


class Checkpoint(NamedTuple):
    """How far an encounter's projections have been folded, and by which version of the reducers."""

    version: int = 0
    seq: int = 0
    hash: str = ""


class Place(NamedTuple):
    """A position in the encounter list, which is sorted by these."""

    created_ms: int
    id: str


class ProjectionUpdate(NamedTuple):
    checkpoint: Checkpoint
    projections: Mapping[str, bytes]
    history: Sequence[bytes]
    """Points to add to `hp_history`."""
    snapshots: Mapping[int, bytes]
    created_ms: int
    parts: Mapping[str, bytes] = {}
    """What the snapshots leave out."""


_STORE = Script(f"""{HOLDS}
local head, log, projection, history, snapshots, list, owned, parked, snapshot_parts = unpack(KEYS)
local id, was_version, was_hash, version, seq, hash, created, fields, points, parts = unpack(ARGV, 1, 10)
local last = redis.call('HGET', head, 'hash')
if not last or (last ~= hash and not holds(log, seq, hash)) then return 0 end
local there = redis.call('HMGET', projection, 'version', 'hash')
if (there[1] or '0') ~= was_version or (there[2] or '') ~= was_hash then return 0 end

local after_fields = 11 + fields
local after_points = after_fields + points
local after_parts = after_points + parts
redis.call('HSET', projection, 'version', version, 'seq', seq, 'hash', hash, unpack(ARGV, 11, after_fields - 1))
if version ~= was_version then redis.call('DEL', history) end
redis.call('ZADD', list, created, id)
redis.call('ZADD', owned, created, id)
for at = after_fields, after_points - 1 do redis.call('RPUSH', history, ARGV[at]) end
for at = after_points, after_parts - 1, 2 do redis.call('HSET', snapshot_parts, ARGV[at], ARGV[at + 1]) end
for at = after_parts, #ARGV, 2 do
  redis.call('ZREMRANGEBYSCORE', snapshots, ARGV[at], ARGV[at])
  redis.call('ZADD', snapshots, ARGV[at], ARGV[at + 1])
end
redis.call('HDEL', parked, id)
return 1
""")
_HISTORY = Script("""
local version, seq = unpack(redis.call('HMGET', KEYS[1], 'version', 'seq'))
if version ~= ARGV[1] or tonumber(seq) < tonumber(ARGV[2]) then return false end
return redis.call('LRANGE', KEYS[2], ARGV[3], ARGV[4])
""")
_DISCARD = Script("""
local summary = redis.pcall('HGET', KEYS[1], 'summary')
redis.call('UNLINK', unpack(KEYS))
if type(summary) == 'string' then redis.call('HSET', KEYS[1], 'summary', summary) end
""")


class Derived:
    def __init__(self, db: Database) -> None:
        self.db = db

    async def snapshot(self, encounter: Encounter, seq: int) -> bytes | None:
        """The latest snapshot at or before `seq`."""
        for id, _, last in reversed(encounter.segments(1, seq)):
            if found := await self.db.call("ZREVRANGEBYSCORE", keys.of(id, "snapshots"), last, 0, "LIMIT", 0, 1):
                return bytes(found[0])
        return None

    async def parts(self, encounter: Encounter, hashes: Sequence[str]) -> dict[str, bytes]:
        """Those of these parts of snapshots that its family has."""
        found = await self.db.call("HMGET", keys.of(encounter.root, "snapshot_parts"), *hashes) if hashes else []
        return {hash: part for hash, part in zip(hashes, found, strict=True) if part}

    async def checkpoint(self, id: str) -> Checkpoint:
        return (await self.projection(id, "seq"))[0]

    async def projection(self, id: str, name: str) -> tuple[Checkpoint, bytes | None]:
        version, seq, hash, data = await self.db.call("HMGET", keys.of(id, "projection"), *Checkpoint._fields, name)
        return Checkpoint(int(version or 0), int(seq or 0), (hash or b"").decode()), data

    async def history(self, encounter: Encounter, to: Checkpoint) -> AsyncIterator[list[Json]]:
        """Pages of the `hp_history` points up to `to`. Raises `NotFolded` if a segment is not folded that far."""
        for id, _, last in encounter.segments(1, to.seq):
            names = [keys.of(id, "projection"), keys.of(id, "hp_history")]
            for start in count(0, HISTORY_PAGE):
                page = await self.db.run(_HISTORY, names, to.version, last, start, start + HISTORY_PAGE - 1)
                if page is None:
                    raise NotFolded
                yield (points := [point for point in map(orjson.loads, page) if point["seq"] <= last])
                if len(points) < HISTORY_PAGE:
                    break

    async def store(self, encounter: Encounter, was: Checkpoint, update: ProjectionUpdate) -> bool:
        """Compare and set: false if another worker moved the checkpoint, or the log no longer holds the new one."""
        id, partition = encounter.id, keys.partition_of(encounter.id)
        own = [keys.of(id, "head"), keys.of(id, "log"), *_disposable(id)]
        shared = [
            keys.partition_key(partition, "list"),
            keys.owned_list(partition, encounter.owner),
            keys.partition_key(partition, "parked"),
            keys.of(encounter.root, "snapshot_parts"),
        ]
        fields = [part for pair in update.projections.items() for part in pair]
        snapshots = [part for pair in update.snapshots.items() for part in pair]
        parts = [part for pair in update.parts.items() for part in pair]
        counts = (len(fields), len(update.history), len(parts))
        move = (was.version, was.hash, *update.checkpoint)
        args = (id, *move, update.created_ms, *counts, *fields, *update.history, *parts, *snapshots)
        return bool(await self.db.run(_STORE, [*own, *shared], *args))

    async def discard(self, id: str) -> None:
        """Deletes an encounter's projections and snapshots. Its summary is kept, so that it stays in the list."""
        await self.db.run(_DISCARD, _disposable(id))

    async def listed(self, owner: str | None, before: Place | None) -> AsyncIterator[list[Place]]:
        """Pages of the encounter list, newest first."""
        lists = [keys.owned_list(p, owner) if owner else keys.partition_key(p, "list") for p in self.db.partitions]
        while True:
            pages = await asyncio.gather(*(self._list_page(key, before) for key in lists))
            if not (page := list(merge(*pages, reverse=True))[:LIST_PAGE]):
                return
            yield page
            before = page[-1]

    async def places(self, family: Sequence[str]) -> list[Place]:
        """Where each member of one family stands in the list, if it is there yet."""
        scores = await self.db.call("ZMSCORE", keys.partition_key(keys.partition_of(family[0]), "list"), *family)
        return [Place(int(float(score)), id) for id, score in zip(family, scores, strict=True) if score]

    async def _list_page(self, key: str, before: Place | None) -> list[Place]:
        page: list[Place] = []
        newest, skipped = before.created_ms if before else "+inf", 0
        while len(page) < LIST_PAGE:  # Repeats only to skip encounters made in the cursor's own millisecond.
            found = await self.db.call("ZREVRANGEBYSCORE", key, newest, 0, "WITHSCORES", "LIMIT", skipped, LIST_PAGE)
            places = [Place(int(float(score)), id.decode()) for id, score in zip(found[::2], found[1::2], strict=True)]
            page += [place for place in places if not before or place < before]
            if len(places) < LIST_PAGE:
                break
            skipped += LIST_PAGE
        return page


def _disposable(id: str) -> tuple[str, str, str]:
    return keys.of(id, "projection"), keys.of(id, "hp_history"), keys.of(id, "snapshots")
