"""Simulations: what was asked, how far each has got, and which are owed more work."""

import asyncio
import time
from typing import NamedTuple

from services.store import keys
from services.store.database import Database, Script
from services.store.errors import Gone
from services.store.receipts import IdempotencyKey, KeyReused, Repeated, put_once

LEASE_MS = 5000
"""After this long with no progress, another worker takes a simulation over. Doing a slice twice is harmless."""


class QueueEntry(NamedTuple):
    """A simulation in the queue."""

    asker: str
    encounter: str
    simulation: str

    def __str__(self) -> str:
        return " ".join(self)


class Stored(NamedTuple):
    asked: bytes
    progress: bytes
    """Empty until the first slice."""


_ENQUEUE = Script("""
local waiting = 0
for _, ticket in ipairs(redis.call('ZRANGE', KEYS[1], 0, -1)) do
  if ticket:sub(1, #ARGV[1]) == ARGV[1] then waiting = waiting + 1 end
end
if waiting >= tonumber(ARGV[2]) then return 0 end
redis.call('ZADD', KEYS[1], ARGV[3], ARGV[4])
return 1
""")
_TAKE = Script("""
local ticket = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[1], 'LIMIT', 0, 1)[1]
if ticket then redis.call('ZADD', KEYS[1], ARGV[2], ticket) end
return ticket
""")
_ADVANCE = Script("""
if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 0 then return 0 end
if (redis.call('HGET', KEYS[2], ARGV[1]) or '') ~= ARGV[2] then return 0 end
redis.call('HSET', KEYS[2], ARGV[1], ARGV[3])
return 1
""")


class Simulations:
    def __init__(self, db: Database) -> None:
        self.db = db

    async def add(self, queue_entry: QueueEntry, asked: bytes, idempotency: IdempotencyKey, cap: int) -> bool:
        """False if the asker has `cap` waiting already. Raises `Repeated`, `KeyReused` or `Gone`.

        The queue spans all partitions, so this takes two steps. The queue entry goes first: a worker drops one
        that has no simulation, whereas a simulation that is not queued would wait for ever.
        """
        id = queue_entry.encounter
        queued = await self.db.run(
            _ENQUEUE, [keys.SIMULATION_QUEUE], f"{queue_entry.asker} ", cap, _now() + 6 * LEASE_MS, str(queue_entry)
        )
        if not queued:
            return False
        entry = (keys.of(id, "simulations"), queue_entry.simulation, asked)
        try:
            await put_once(self.db, idempotency, id, queue_entry.simulation, entry)
        except (Repeated, KeyReused, Gone):
            await self.dequeue(queue_entry)
            raise
        await self.requeue(queue_entry)
        return True

    async def get(self, encounter: str, id: str) -> Stored | None:
        asked, progress = await asyncio.gather(*(self.db.call("HGET", key, id) for key in _hashes(encounter)))
        return Stored(asked, progress or b"") if asked else None

    async def all(self, encounter: str) -> list[Stored]:
        asked, progress = await asyncio.gather(*(self.db.call("HGETALL", key) for key in _hashes(encounter)))
        return [Stored(text, progress.get(id, b"")) for id, text in asked.items()]

    async def advance(self, encounter: str, id: str, was: bytes, progress: bytes) -> bool:
        """False if someone else has changed its progress since `was`, or it is gone."""
        return bool(await self.db.run(_ADVANCE, _hashes(encounter), id, was, progress))

    async def forget(self, encounter: str, id: str) -> None:
        await asyncio.gather(*(self.db.call("HDEL", key, id) for key in _hashes(encounter)))

    async def any_owed(self) -> bool:
        return bool(await self.db.call("ZCOUNT", keys.SIMULATION_QUEUE, "-inf", _now()))

    async def take(self) -> QueueEntry | None:
        """Leases the simulation that has waited longest for its next slice. It stays in the queue."""
        queue_entry = await self.db.run(_TAKE, [keys.SIMULATION_QUEUE], _now(), _now() + LEASE_MS)
        return QueueEntry(*queue_entry.decode().split()) if queue_entry else None

    async def requeue(self, queue_entry: QueueEntry) -> None:
        await self.db.call("ZADD", keys.SIMULATION_QUEUE, "XX", _now(), str(queue_entry))

    async def enqueue(self, queue_entry: QueueEntry) -> None:
        """Does nothing if it is queued already."""
        await self.db.call("ZADD", keys.SIMULATION_QUEUE, "NX", _now(), str(queue_entry))

    async def dequeue(self, queue_entry: QueueEntry) -> None:
        await self.db.call("ZREM", keys.SIMULATION_QUEUE, str(queue_entry))


def _hashes(encounter: str) -> tuple[str, str]:
    return keys.of(encounter, "simulations"), keys.of(encounter, "simulation_progress")


def _now() -> int:
    return int(time.time() * 1000)
