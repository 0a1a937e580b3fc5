"""One watched encounter. Each new record is read and folded once, and rendered once for each distinct view."""

import asyncio
import logging
from collections.abc import Collection, Sequence
from functools import partial

from events.timeline import is_action, rewound_to
from projections.fold.line import Lines
from projections.fold.moment import FoldedRecord
from services.core import Core
from services.encounters.history import LoadedEncounter, position
from services.encounters.reading import aftermath, entry, in_spans, read_rewinding
from services.live.standing import lapsed
from services.live.watcher import Reason, Watcher, frame
from services.runtime.pacing import Pace, aside
from services.store.encounter import Head, Position
from services.store.errors import Diverged, Gone, RedisError

log = logging.getLogger(__name__)

BATCH, BATCH_BULK = 32, 2**22
"""Records, and bytes of their states, between two chances to send, so that a burst makes no watcher look slow."""


class Channel:
    def __init__(self, core: Core, latest: LoadedEncounter, quiet: float) -> None:
        self._core, self._encounter, self._moment, self._quiet = core, latest.encounter, latest.moment, quiet
        self.watchers: set[Watcher] = set()
        self._marks: dict[int, int] | None = None
        self._announced = latest.moment.seq
        self._unsure = True
        self._woken = asyncio.Event()
        self._woken.set()
        self.task = asyncio.create_task(self._run())

    def wake(self, seq: int = 0) -> None:
        """With a seq, there is such a record. With none, anything may have happened."""
        # A seq that is announced again may be another record's.
        self._announced, self._unsure = max(self._announced, seq), self._unsure or seq <= self._announced
        self._woken.set()

    def end(self, reason: Reason) -> None:
        for watcher in self.watchers:
            watcher.end(reason)

    async def dismiss_revoked(self, watchers: Collection[Watcher]) -> None:
        """Call it after learning that a record exists, and before sending it: an earlier revocation shows by then."""
        if ended := await lapsed(self._core.grants, self._encounter, watchers):
            await self._core.log.head(self._encounter.id)  # Seats also vanish when the encounter is deleted.
            for watcher, reason in ended.items():
                watcher.end(reason)

    async def _run(self) -> None:
        """Ends with the encounter, or with a failure that a fresh channel may not have."""
        try:
            await self._follow()
        except Gone:
            self.end("deleted")
        except Diverged:
            self.end("interrupted")
        except Exception:
            log.exception("Could not follow an encounter", extra={"encounter": self._encounter.id})
            self.end("interrupted")

    async def _follow(self) -> None:
        while True:
            # A wake-up can be lost, so a quiet spell ends in a look at the log.
            timer = asyncio.get_running_loop().call_later(self._quiet, self._look_anyway)
            try:
                await self._woken.wait()
            finally:
                timer.cancel()
            self._woken.clear()
            try:
                await self._advance(await self._head())
            except Diverged:
                raise
            except RedisError:  # The hub reports it, and wakes every channel when Redis is back.
                self._unsure = True

    def _look_anyway(self) -> None:
        self.wake()
        for watcher in self.watchers:
            watcher.beat()

    async def _head(self) -> int:
        if not self._unsure:
            return self._announced
        self._unsure = False
        held = {watcher: watcher.sent for watcher in self.watchers}  # A catch-up can be ahead of the channel.
        head = await self._core.log.head(self._encounter.id)
        if _is_lost(position(self._moment), head):
            raise Diverged
        for watcher, sent in held.items():
            if _is_lost(sent, head):
                watcher.end("interrupted")
        return head.seq

    async def _advance(self, head: int) -> None:
        if self._marks is None:
            self._marks = await self._core.log.marks(self._encounter, self._moment.seq)
        while True:
            # Both go to Redis in one trip.
            folded_records, _ = await asyncio.gather(self._read(head), self.dismiss_revoked(tuple(self.watchers)))
            if folded_records:
                await self._deliver(folded_records, self._marks)
            if self._moment.seq >= head:
                break
        if self._moment.state.status == "closed":
            for watcher in self.watchers:
                watcher.close()

    async def _read(self, head: int) -> list[FoldedRecord]:
        last, folded_records, bulk = min(head, self._moment.seq + BATCH), [], 0
        async for folded in self._core.history.walk(self._encounter, self._moment, last):
            folded_records.append(folded)
            if (bulk := bulk + folded.after.bulk) > BATCH_BULK:
                break
        return folded_records

    async def _deliver(self, folded_records: Sequence[FoldedRecord], marks: dict[int, int]) -> None:
        marks.update(
            {after.seq: rewound_to(record) or 0 for record, _, after in folded_records if not is_action(record)}
        )
        if any(watcher.view for watcher in self.watchers):  # Its name or its sequels may have changed.
            self._encounter = (await self._core.log.head(self._encounter.id)).encounter
        lines, history = Lines(marks), self._core.history
        rewindings = [await read_rewinding(history, self._encounter, lines, folded) for folded in folded_records]
        self._moment = now = folded_records[-1].after
        line, pace = lines.to(now.seq), Pace()
        if now.halfway:  # Whoever is concealed at the end of a correction is concealed all through it.
            now = await history.at(self._encounter, now.rest.written_by)
        for folded, rewinding in zip(folded_records, rewindings, strict=True):
            frames: dict[tuple[frozenset[str] | None, bool, bool, bool], bytes] = {}
            for watcher in tuple(self.watchers):  # One who joins meanwhile catches up from the log.
                viewer = watcher.viewer
                # Seats with the same combatants see the same, except that an author sees all that they declared.
                view = (
                    viewer.own,
                    viewer.own is not None and viewer.seat == folded.record["by"]["seat"],
                    watcher.spans,
                    watcher.view,
                )
                if view not in frames:
                    shown = await aside(partial(entry, folded, viewer, now.state, line, rewinding), folded.after.bulk)
                    if watcher.view:
                        shown |= await aftermath(viewer, self._encounter, folded.after, now.state)
                    frames[view] = frame(in_spans(shown) if watcher.spans else shown)
                    await pace.rest()
                watcher.offer(folded.record, frames[view])


def _is_lost(held: Position, head: Head) -> bool:
    """As far as the head shows. If the log has grown past it again, the next record's `prev` does."""
    return held.seq >= head.seq and held.hash != head.hash
