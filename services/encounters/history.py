"""Any moment of any encounter: a snapshot, plus the few records after it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import NamedTuple

from cachetools import LRUCache

from events.timeline import rewound_to
from projections.fold.cursor import FoldCursor
from projections.fold.line import Lines
from projections.fold.moment import SNAPSHOT_EVERY, FoldedRecord, Moment, fold
from projections.fold.snapshots import Opened
from services.runtime.pacing import aside
from services.runtime.problems import Problem
from services.store.derived import Derived
from services.store.encounter import Encounter, Position
from services.store.errors import Diverged
from services.store.log import Log

CACHED_BYTES = 8 * 2**20
"""Counted as JSON. As objects they take up to ten times that."""


class LoadedEncounter(NamedTuple):
    """An encounter at its last record, with the dice secret in force."""

    encounter: Encounter
    moment: Moment
    secret: str


def position(moment: Moment) -> Position:
    return Position(moment.seq, moment.hash)


class History:
    def __init__(self, log: Log, derived: Derived) -> None:
        self.log, self.derived = log, derived
        self._latest: LRUCache[str, LoadedEncounter] = LRUCache(CACHED_BYTES, _weight)

    def cached(self, id: str) -> LoadedEncounter | None:
        """May be out of date, which is safe for a write: an append checks the head."""
        return self._latest.get(id)

    def remember(self, latest: LoadedEncounter) -> None:
        self._latest[latest.encounter.id] = latest

    def forget(self, id: str) -> None:
        self._latest.pop(id, None)

    async def latest(self, id: str) -> LoadedEncounter:
        """Raises `Gone` if there is no such encounter."""
        known = self.cached(id)
        encounter, seq, hash, secret = await self.log.head(id)
        if known and known.moment.hash == hash:
            if known.encounter != encounter:
                self.remember(known := known._replace(encounter=encounter))
            return known
        moment = (known and await self._catch_up(known, seq)) or await self.at(encounter, seq)
        if moment.hash != hash and (await self.log.head(id)).hash != hash:
            raise Diverged(f"The log of {id} changed while it was being read.")
        self.remember(latest := LoadedEncounter(encounter, moment, secret))
        return latest

    async def moment(self, latest: LoadedEncounter, seq: int) -> Moment:
        """The moment at a seq that a caller asked for."""
        if seq > latest.moment.seq:
            raise Problem("unknown_record", f"There is no record {seq}: the log runs from 1 to {latest.moment.seq}.")
        return latest.moment if seq == latest.moment.seq else await self.at(latest.encounter, seq)

    async def at(self, encounter: Encounter, seq: int) -> Moment:
        moment = await self._snapshot(encounter, seq)
        async for folded in self.walk(encounter, moment, seq):
            moment = folded.after
        assert moment
        return moment

    async def replay(self, encounter: Encounter, after: int, last: int) -> AsyncIterator[FoldedRecord]:
        """The records after `after`, up to `last`, each with the moment that it led to."""
        if after < last:
            async for folded in self.walk(encounter, await self.at(encounter, after) if after else None, last):
                yield folded

    async def folded_at(self, encounter: Encounter, seq: int) -> FoldedRecord:
        (folded,) = [folded async for folded in self.replay(encounter, seq - 1, seq)]
        return folded

    async def walk(self, encounter: Encounter, moment: Moment | None, last: int) -> AsyncIterator[FoldedRecord]:
        """Folds the records after `moment`, or from the first, up to `last`. Raises `Diverged` if it is a lost one."""
        after = moment.seq if moment else 0
        # A long walk keeps the moments that its rewinds return to, so it needs no snapshot and reads nothing twice.
        marks = await self.log.marks(encounter, last) if last - after > SNAPSHOT_EVERY else {}
        cursor = FoldCursor(moment, {to: seq for seq, to in sorted(marks.items()) if to})
        async for record, size in self.log.sized_records(encounter, after, last):
            if cursor.moment and record["prev"] != cursor.moment.hash:
                await self._check_held(encounter, cursor.moment)  # If so, the verifier reports the broken link.
            rewound = await self.at(encounter, missing) if (missing := cursor.missing(record)) else None
            yield await aside(partial(cursor.advance, record, rewound), size)

    @asynccontextmanager
    async def of_one_log(self, latest: LoadedEncounter) -> AsyncIterator[None]:
        """Around reads that must agree. Raises `Diverged` if a failover between them may have mixed two logs."""
        try:
            yield
        except (LookupError, ValueError):
            await self._check_held(latest.encounter, latest.moment)
            raise
        await self._check_held(latest.encounter, latest.moment)

    async def _check_held(self, encounter: Encounter, moment: Moment) -> None:
        if not await self.log.holds(encounter, position(moment)):
            await self.log.head(encounter.id)  # It may be gone altogether.
            raise Diverged(f"The log of {encounter.id} has lost record {moment.seq}.")

    async def lines(self, encounter: Encounter, last: int) -> Lines:
        marks = await self.log.marks(encounter, last)
        return await aside(lambda: Lines(marks), len(marks))

    async def _snapshot(self, encounter: Encounter, seq: int) -> Moment | None:
        """The nearest one, if it is sound and is of a record that the log holds."""
        opened = Opened(await self.derived.snapshot(encounter, seq) or b"")
        if not opened.of:
            return None
        held, parts = await asyncio.gather(
            self.log.holds(encounter, Position(*opened.of)), self.derived.parts(encounter, opened.wanted)
        )
        return await aside(lambda: opened.restore(parts), opened.bulk) if held else None

    async def _catch_up(self, known: LoadedEncounter, seq: int) -> Moment | None:
        """None if a snapshot is nearer, or if the log is no longer the one that was cached, as after a restore."""
        moment = known.moment
        if not 0 < seq - moment.seq <= SNAPSHOT_EVERY:
            return None
        async for record, size in self.log.sized_records(known.encounter, moment.seq, seq):
            if record["prev"] != moment.hash or rewound_to(record):
                return None
            moment = (await aside(partial(fold, moment, record), size)).after
        return moment


def _weight(latest: LoadedEncounter) -> int:
    return min(latest.moment.weight, CACHED_BYTES)
