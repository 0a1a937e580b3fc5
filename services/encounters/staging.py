"""Storing many records out of sight, in batches that are bounded by bytes."""

import orjson

from services.encounters.new_record import PendingRecord
from services.store.log import Log, LogEntry

BATCH, BATCH_BYTES = 100, 2**18


class Staging:
    def __init__(self, log: Log, id: str, root: str | None = None) -> None:
        self._log, self._id, self._root = log, id, root
        self._batch: list[LogEntry] = []
        self._held = 0
        self.family_bytes = 0
        """As of the last batch."""

    async def add(self, pending: PendingRecord) -> None:
        self._batch.append(entry := await pending.entry())
        self._held += len(orjson.dumps(entry.record)) + len(entry.snapshot) + sum(map(len, entry.parts.values()))
        if len(self._batch) == BATCH or self._held > BATCH_BYTES:
            await self.flush()

    async def flush(self) -> None:
        self.family_bytes = await self._log.stage(self._id, self._batch, self._root)
        self._batch, self._held = [], 0
