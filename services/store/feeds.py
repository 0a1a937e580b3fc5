"""The feeds, one to a partition. An entry is only a wake-up, so order and repeats do not matter."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from redis.exceptions import ResponseError

from services.store import keys
from services.store.database import Database

GROUP = "workers"
BATCH = 256
LINGER_MS = 60_000
"""How long a finished entry is kept, for the API processes, which read outside the consumer group, and for `replay`."""


class Wakeup(NamedTuple):
    feed: str
    entry: str
    encounter: str
    seq: int
    """0 when something changed that is not a record: a seat was revoked, or the encounter deleted."""


def wakeups(feed: str, entries: Sequence[tuple[bytes, dict[bytes, bytes]]]) -> list[Wakeup]:
    return [Wakeup(feed, id.decode(), f[b"encounter"].decode(), int(f[b"seq"])) for id, f in entries if f]


class Feeds:
    def __init__(self, db: Database) -> None:
        self.db = db
        self.groups = [[keys.partition_key(partition, "feed") for partition in group] for group in db.partition_groups]
        """The feeds that one command may read together."""
        self.all = [feed for group in self.groups for feed in group]

    async def wake(self, id: str) -> None:
        await self.db.call("XADD", keys.partition_key(keys.partition_of(id), "feed"), "*", "encounter", id, "seq", 0)

    async def join(self, feeds: Sequence[str] = ()) -> None:
        for feed in feeds or self.all:
            with suppress(ResponseError, KeyError):
                await self._group(feed)
                continue  # A full Redis would refuse to create the group, even though it is there.
            try:
                await self.db.call("XGROUP CREATE", feed, GROUP, "0", "MKSTREAM")
            except ResponseError as error:
                if "BUSYGROUP" not in str(error):
                    raise

    async def replay(self, feeds: Sequence[str]) -> None:
        """Joins the group, and has it read again what these feeds still hold."""
        await self.join(feeds)
        await asyncio.gather(*(self.db.call("XGROUP SETID", feed, GROUP, "0") for feed in feeds))

    async def read(self, feeds: Sequence[str], consumer: str, wait_ms: int) -> list[Wakeup]:
        options = ("GROUP", GROUP, consumer, "COUNT", BATCH, "BLOCK", wait_ms)
        found = await self.db.block("XREADGROUP", *options, "STREAMS", *feeds, *(">" for _ in feeds))
        return [wakeup for feed, entries in found or () for wakeup in wakeups(feed.decode(), entries)]

    async def ends(self, feeds: Sequence[str]) -> dict[str, str]:
        """The last entry of each feed: where a reader outside the group starts."""
        found = await asyncio.gather(*(self.db.call("XREVRANGE", feed, "+", "-", "COUNT", 1) for feed in feeds))
        return {feed: last[0][0].decode() if last else "0" for feed, last in zip(feeds, found, strict=True)}

    async def read_after(self, places: dict[str, str], wait_ms: int) -> list[Wakeup]:
        """The entries after these places. Reading outside the group takes nothing from the workers."""
        found = await self.db.block("XREAD", "COUNT", BATCH, "BLOCK", wait_ms, "STREAMS", *places, *places.values())
        return [wakeup for feed, entries in found or () for wakeup in wakeups(feed.decode(), entries)]

    async def take_over(self, feed: str, consumer: str, idle_ms: int) -> list[tuple[Wakeup, int]]:
        """Entries that some worker took and never finished, each with how often it has been tried."""
        pending = await self.db.client.xpending_range(feed, GROUP, "-", "+", BATCH, idle=idle_ms)
        if not (tries := {entry["message_id"].decode(): entry["times_delivered"] for entry in pending}):
            return []
        claimed = await self.db.client.xclaim(feed, GROUP, consumer, idle_ms, list(tries))
        return [(wakeup, tries[wakeup.entry]) for wakeup in wakeups(feed, claimed)]

    async def acknowledge(self, done: Sequence[Wakeup]) -> None:
        by_feed: dict[str, list[str]] = {}
        for wakeup in done:
            by_feed.setdefault(wakeup.feed, []).append(wakeup.entry)
        await asyncio.gather(*(self.db.call("XACK", feed, GROUP, *entries) for feed, entries in by_feed.items()))

    async def park(self, id: str, error: Exception) -> None:
        reason = f"{type(error).__name__}: {error}"[:500]
        await self.db.call("HSET", keys.partition_key(keys.partition_of(id), "parked"), id, reason)

    async def parked(self) -> dict[str, str]:
        """Why each encounter that keeps failing was set aside."""
        per_partition = await asyncio.gather(
            *(self.db.call("HGETALL", keys.partition_key(p, "parked")) for p in self.db.partitions)
        )
        return {id.decode(): reason.decode() for parked in per_partition for id, reason in parked.items()}

    async def trim(self, feed: str, linger_ms: int = LINGER_MS) -> None:
        """Drops what every worker is done with. It stops before any entry that is pending or unread."""
        # In this order, an entry delivered between the two reads is still spared.
        group = await self._group(feed)
        pending = await self.db.client.xpending(feed, GROUP)
        oldest_wanted = int((pending["min"] or group["last-delivered-id"]).split(b"-")[0])
        delivered = int(group["last-delivered-id"].split(b"-")[0])
        await self.db.call("XTRIM", feed, "MINID", min(oldest_wanted, delivered, int(time.time() * 1000) - linger_ms))

    async def forget_idle_consumers(self, feed: str, idle_ms: int) -> None:
        """Removes stopped workers from the group, to which each start adds a new name."""
        for consumer in await self.db.client.xinfo_consumers(feed, GROUP):
            if not consumer["pending"] and consumer["idle"] > idle_ms:
                await self.db.call("XGROUP DELCONSUMER", feed, GROUP, consumer["name"])

    async def backlog(self, feed: str) -> int:
        """Entries that are unread or unfinished."""
        with suppress(ResponseError, KeyError):
            group = await self._group(feed)
            return int(group["pending"] + (group.get("lag") or 0))
        return int(await self.db.call("XLEN", feed))

    async def lag(self, feed: str) -> float:
        """The age in seconds of the oldest entry that is unread or unfinished."""
        start = b"-"
        with suppress(ResponseError, KeyError):  # No worker has ever joined, so all are unread.
            start = b"(" + (await self._group(feed))["last-delivered-id"]
            start = (await self.db.client.xpending(feed, GROUP))["min"] or start
        oldest = await self.db.call("XRANGE", feed, start, "+", "COUNT", 1)
        return max(0, time.time() - int(oldest[0][0].split(b"-")[0]) / 1000) if oldest else 0

    async def _group(self, feed: str) -> Any:
        groups = await self.db.client.xinfo_groups(feed)
        return {group["name"]: group for group in groups}[GROUP.encode()]
