"""Reads the feeds in the consumer group. An entry is acknowledged only when its work is stored."""

import asyncio
import logging
from collections.abc import Sequence
from itertools import groupby

from services.core import Core
from services.hooks import WorkerHooks
from services.runtime.tasks import stop_tasks
from services.store.errors import Gone, RedisError
from services.store.feeds import Wakeup
from services.store.upkeep import refuses_to_grow
from services.worker.projector import project

log = logging.getLogger(__name__)

WAIT_MS = 1000
ABANDONED_MS = 2000
"""After this long another worker takes an entry over. Doing one twice is harmless, so it can be short."""
MAX_TRIES = 3
BATCH_WAIT_SECONDS = 0.05
"""How long a batch may keep the next one waiting. A slow encounter finishes in the background."""


class Consumer:
    def __init__(
        self, core: Core, name: str, all_hooks: Sequence[WorkerHooks], abandoned_ms: int = ABANDONED_MS
    ) -> None:
        self._core, self._name, self._abandoned_ms = core, name, abandoned_ms
        self._followers = [hooks.follow for hooks in all_hooks if hooks.follow]
        self._forgetters = [hooks.forget for hooks in all_hooks if hooks.forget]
        self._working: dict[str, asyncio.Task[None]] = {}
        self._owed: dict[str, list[tuple[Wakeup, int]]] = {}
        self._away: set[str] = set()
        self._to_replay = set(core.feeds.all)

    async def read(self, feeds: Sequence[str]) -> None:
        """Replays after an outage: a failover may have kept an entry's acknowledgement, and lost the work done."""
        try:
            if self._to_replay.intersection(feeds):
                self._to_replay.difference_update(feeds)
                await self._core.feeds.replay(feeds)
            wakeups = await self._core.feeds.read(feeds, self._name, WAIT_MS)
        except RedisError:
            self._away.update(feeds)
            self._to_replay.update(feeds)
            raise
        if self._away.intersection(feeds):
            self._away.difference_update(feeds)
            # Other shards' entries cause work here too. Only now, or they would be replayed all through the outage.
            self._to_replay.update(set(self._core.feeds.all).difference(feeds))
        await asyncio.gather(self._take([(wakeup, 0) for wakeup in wakeups]), asyncio.sleep(_pace(len(wakeups))))

    async def take_over(self) -> None:
        """Finishes what a dead worker began, and tries again what failed."""
        for feed in self._core.feeds.all:
            await self._take(await self._core.feeds.take_over(feed, self._name, self._abandoned_ms))

    async def stop(self) -> None:
        await stop_tasks(self._working.values())

    async def _take(self, entries: Sequence[tuple[Wakeup, int]]) -> None:
        started = []
        for id, own in groupby(entries, key=lambda entry: entry[0].encounter):
            self._owed.setdefault(id, []).extend(own)
            if id not in self._working:
                self._working[id] = asyncio.create_task(self._work_on(id))
                started.append(self._working[id])
        if started:
            await asyncio.wait(started, timeout=BATCH_WAIT_SECONDS)

    async def _work_on(self, id: str) -> None:
        try:
            while entries := self._owed.pop(id, None):
                if await self._handle(id, last_try=any(tries + 1 >= MAX_TRIES for _, tries in entries)):
                    await self._core.feeds.acknowledge([wakeup for wakeup, _ in entries])
        except RedisError as error:  # Not this encounter's fault. Its entries stay pending, and are taken up later.
            self._owed.pop(id, None)
            if not refuses_to_grow(error):  # That lasts, and the sweeps have said so once.
                log.warning("Redis failed, so an encounter waits", extra={"encounter": id, "error": error})
        finally:
            del self._working[id]

    async def _handle(self, id: str, *, last_try: bool) -> bool:
        """Projects the encounter and runs the hooks. Gives whether its entries can be acknowledged."""
        try:
            latest = await project(self._core, id)
            for follow in self._followers:
                await follow(self._core, latest)
        except Gone:
            self._core.history.forget(id)
            for forget in self._forgetters:
                await forget(self._core, id)
        except Exception as error:
            if isinstance(error, RedisError) and "WRONGTYPE" not in str(error):
                raise
            log.exception("Parked an encounter" if last_try else "Could not project", extra={"encounter": id})
            if last_try:
                await self._core.feeds.park(id, error)
            return last_try
        return True


def _pace(wakeups: int) -> float:
    """The least time between batches. It grows with the load, so that more records share each store and its fsync."""
    return min(max(0.02, wakeups * 0.003), 0.08)
