"""Which encounters are waiting to have their projections folded again."""

import asyncio

from services.store import keys
from services.store.database import Database


class Rebuilds:
    def __init__(self, db: Database) -> None:
        self.db = db

    async def owe_all(self) -> None:
        for partition in self.db.partitions:
            await self.db.call(
                "SUNIONSTORE", keys.partition_key(partition, "rebuild"), keys.partition_key(partition, "encounters")
            )
            await self.db.call("DEL", keys.partition_key(partition, "rebuilding"))

    async def version(self) -> int:
        """The version of the reducers for which a rebuild was last asked."""
        return int(await self.db.call("GET", keys.PROJECTIONS_VERSION) or 0)

    async def owe_all_for(self, version: int) -> None:
        await self.owe_all()
        await self.db.call("SET", keys.PROJECTIONS_VERSION, version)

    async def owed(self) -> dict[str, int]:
        """How many encounters are waiting, in each partition that has any."""
        return await self._counts("rebuild")

    async def total(self) -> int:
        return sum((await self._counts("encounters")).values())

    async def next(self, partition: str) -> str | None:
        id = await self.db.call("SRANDMEMBER", keys.partition_key(partition, "rebuild"))
        return id.decode() if id else None

    async def begin(self, id: str) -> None:
        await self.db.call("SET", keys.partition_key(keys.partition_of(id), "rebuilding"), id)

    async def begun(self, partition: str) -> str | None:
        """The encounter that is partly rebuilt, if there is one."""
        id = await self.db.call("GET", keys.partition_key(partition, "rebuilding"))
        return id.decode() if id else None

    async def done(self, id: str) -> None:
        await self.db.call("SREM", keys.partition_key(keys.partition_of(id), "rebuild"), id)
        await self.db.call("DEL", keys.partition_key(keys.partition_of(id), "rebuilding"))

    async def _counts(self, part: keys.PartitionPart) -> dict[str, int]:
        counts = await asyncio.gather(*(self.db.call("SCARD", keys.partition_key(p, part)) for p in self.db.partitions))
        return {partition: count for partition, count in zip(self.db.partitions, counts, strict=True) if count}
