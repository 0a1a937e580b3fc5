"""One for each API process. It reads the feeds for all its watchers, so their number costs Redis no connections."""

import asyncio
import logging
from collections.abc import AsyncGenerator, AsyncIterator, Iterator, Sequence
from contextlib import aclosing, asynccontextmanager, contextmanager, suppress

from services.access.callers import Caller
from services.core import Core
from services.encounters.history import LoadedEncounter
from services.encounters.reading import entries, in_spans
from services.live.channel import Channel
from services.live.watcher import OPENING, Watcher, frame, last_frame
from services.runtime.tasks import stop_tasks
from services.store.encounter import Encounter, Position
from services.store.errors import Gone, RedisError

log = logging.getLogger(__name__)

QUIET = 5.0
"""Seconds without a record, after which watchers get a heartbeat and the log is checked."""
WAIT_MS = 2000
RECONNECT = 0.25
PAGE, PAGE_BYTES = 50, 2**18


class Hub:
    def __init__(self, core: Core, stopping: asyncio.Event, quiet: float = QUIET) -> None:
        self._core, self._stopping, self._quiet = core, stopping, quiet
        self.channels: dict[str, Channel] = {}
        self._watched = asyncio.Event()

    @asynccontextmanager
    async def running(self) -> AsyncIterator["Hub"]:
        jobs = (self._end_all_on_stopping(), *map(self._listen, self._core.feeds.groups))
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            yield self
        finally:
            self._stopping.set()
            await stop_tasks([*tasks, *(channel.task for channel in self.channels.values())])

    async def stream(
        self, caller: Caller, latest: LoadedEncounter, after: Position, *, spans: bool = False, view: bool = False
    ) -> AsyncGenerator[bytes]:
        """The body of a stream: the records after `after`, then each new one, then why it ended."""
        watcher = Watcher(caller, after, spans=spans, view=view)
        # It joins before it catches up, so that the two overlap and no record can fall between them.
        with self._joined(watcher, latest) as channel:
            yield OPENING
            try:
                async for page in self._catch_up(watcher, channel, latest.encounter.id):
                    yield page
            except Gone:
                watcher.end("deleted")
            except Exception as error:
                facts = {"encounter": latest.encounter.id, "error": error}
                log.warning("Could not catch a watcher up", extra=facts, exc_info=not isinstance(error, RedisError))
                watcher.end("interrupted")
            while not watcher.ended:
                yield await watcher.take()
        reason = watcher.ended
        if reason == "interrupted":
            with suppress(RedisError):  # Then the reader learns it by resuming.
                reason = "diverged" if await self._holds_lost_record(watcher, latest.encounter) else reason
        yield last_frame(reason)

    async def _holds_lost_record(self, watcher: Watcher, encounter: Encounter) -> bool:
        return watcher.sent.seq > 0 and not await self._core.log.holds(encounter, watcher.sent)

    async def _catch_up(self, watcher: Watcher, channel: Channel, id: str) -> AsyncIterator[bytes]:
        history = self._core.history
        latest = await history.latest(id)
        await channel.dismiss_revoked([watcher])
        if watcher.sent.seq > latest.moment.seq or await self._holds_lost_record(watcher, latest.encounter):
            watcher.end("diverged")
            return
        page: list[bytes] = []
        reached, head, size = watcher.sent, latest.moment.seq, 0
        async with aclosing(entries(history, latest, watcher.viewer, reached.seq, head, view=watcher.view)) as missed:
            async for entry in missed:
                if watcher.ended:
                    return
                page.append(frame(in_spans(entry) if watcher.spans else entry))
                reached, size = Position(entry["seq"], entry["hash"]), size + len(page[-1])
                if reached.seq < head and (len(page) == PAGE or size > PAGE_BYTES):
                    watcher.sent = reached
                    yield b"".join(page)
                    page, size = [], 0
        # The last page follows the last read, so that an outage cannot end a stream that has caught up.
        if page and not watcher.ended:
            watcher.sent = reached
            yield b"".join(page)
        if latest.moment.state.status == "closed":
            watcher.end("closed")

    @contextmanager
    def _joined(self, watcher: Watcher, latest: LoadedEncounter) -> Iterator[Channel]:
        id = latest.encounter.id
        if not (channel := self.channels.get(id)) or channel.task.done():
            channel = self.channels[id] = Channel(self._core, latest, self._quiet)
        channel.watchers.add(watcher)
        self._watched.set()
        if self._stopping.is_set():
            watcher.end("shutting_down")
        try:
            yield channel
        finally:
            channel.watchers.remove(watcher)
            if not channel.watchers:
                channel.task.cancel()
                if self.channels.get(id) is channel:
                    del self.channels[id]

    async def _end_all_on_stopping(self) -> None:
        await self._stopping.wait()
        for channel in self.channels.values():
            channel.end("shutting_down")

    async def _listen(self, feeds: Sequence[str]) -> None:
        failing = False
        while not self._stopping.is_set():
            await self._watched.wait()
            try:
                places = await self._core.feeds.ends(feeds)
                failing = False
                await self._relay(places)
            except RedisError as error:
                if not failing:
                    log.warning("Streams are waiting for Redis", extra={"error": error})
                failing = True
                await asyncio.sleep(RECONNECT)

    async def _relay(self, places: dict[str, str]) -> None:
        """Passes wake-ups on, until nobody is watching."""
        for channel in self.channels.values():  # They missed any wake-ups before these places.
            channel.wake()
        while self.channels and not self._stopping.is_set():
            for wakeup in await self._core.feeds.read_after(places, WAIT_MS):
                places[wakeup.feed] = wakeup.entry
                if watched := self.channels.get(wakeup.encounter):
                    watched.wake(wakeup.seq)
        self._watched.clear()
