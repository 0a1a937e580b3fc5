"""Each encounter's next deadline, in a sorted set for each partition."""

import asyncio

from services.store import keys
from services.store.database import Database, Script

BATCH = 100

_SET = Script("""
local head = redis.call('HGET', KEYS[2], 'hash')
if head and head ~= ARGV[2] then return end
if head and ARGV[3] ~= '' then
  redis.call('ZADD', KEYS[1], ARGV[3], ARGV[1])
else
  redis.call('ZREM', KEYS[1], ARGV[1])
end
""")


class Deadlines:
    def __init__(self, db: Database) -> None:
        self.db = db

    async def set(self, id: str, head: str, milliseconds: int | None) -> None:
        """Does nothing if the log has moved past the hash `head`, so a slow worker cannot undo a quick one's work."""
        key = keys.partition_key(keys.partition_of(id), "deadlines")
        await self.db.run(_SET, [key, keys.of(id, "head")], id, head, milliseconds or "")

    async def passed(self, now: int) -> list[tuple[str, int]]:
        """Each encounter whose time has come, with that time."""
        per_partition = (keys.partition_key(partition, "deadlines") for partition in self.db.partitions)
        asked = (
            self.db.call("ZRANGEBYSCORE", key, "-inf", now, "WITHSCORES", "LIMIT", 0, BATCH) for key in per_partition
        )
        return [
            (id.decode(), int(float(time)))
            for found in await asyncio.gather(*asked)
            for id, time in zip(found[::2], found[1::2], strict=True)
        ]
