"""Keeps the private Redis from running out of disk, since it exits when a write fails.

Deleting only adds to an append-only file. Room comes back when the file is rewritten, which for a while takes a second
copy of the data. So writes are refused while there is still room for that copy.
"""

import asyncio
import logging
import math
import time
from contextlib import suppress
from enum import Enum
from itertools import count
from pathlib import Path

from services.launch.disk import MB, Disk
from services.store import upkeep
from services.store.errors import RedisError

log = logging.getLogger(__name__)

CHECK_SECONDS, RETRY_SECONDS = 0.25, 60
MARGIN = 64 * MB
"""Kept free beside the room for a copy. It is more than Fracas writes between two checks.

A very small disk keeps half its size instead.
"""
PLENTY, CALM_TICKS = 1000 * MB, 20
"""With this much to spare, Redis is asked at only one check in so many."""
SLACK = 4 * MB
"""How much more must be free before writes are taken again, so that they do not stop and start."""
WORKING_ROOM = 1 * MB
"""What deletes, revocations and a start need."""
COPY_RATIO = 1.25
"""What a rewritten file may take for each byte of memory. Fights take 0.7 to 0.85."""


class Level(Enum):
    ROOMY = "roomy"
    NEARLY_FULL = "nearly full"
    FULL = "full"


_ROOMY = {"maxmemory": "0", "auto-aof-rewrite-percentage": "100", "min-replicas-to-write": "0", "appendfsync": "always"}
# Over its `maxmemory`, Redis refuses whatever adds data, and still deletes.
_NEARLY_FULL = _ROOMY | {"maxmemory": "1", "auto-aof-rewrite-percentage": "0"}
# Short of a replica, it refuses every write. It still logs keys that expire, and under `always` would exit for that.
_FULL = _NEARLY_FULL | {"min-replicas-to-write": "1", "appendfsync": "everysec"}
_SETTINGS = {Level.ROOMY: _ROOMY, Level.NEARLY_FULL: _NEARLY_FULL, Level.FULL: _FULL}


class DiskGuard:
    def __init__(self, folder: Path, url: str) -> None:
        self._folder, self._url, self.disk = folder, url, Disk(folder)
        self._margin = min(MARGIN, self.disk.size() // 2)
        self.level = Level.ROOMY
        self._copy_bytes = 0
        self._applied: tuple[str, Level] | None = None
        self.rewriting = False
        self.rewrite_owed = False
        """Set it to have the files rewritten as soon as there is room."""
        self._lean_excess = 0
        """By how much the files outweighed the data at their leanest, since the last rewrite."""
        self._no_rewrite_before = 0.0

    def settings_to_start_with(self) -> dict[str, str]:
        self._measure()
        return _SETTINGS[self.level]

    def shortage(self) -> str:
        missing = math.ceil((self._needed() + SLACK - self.disk.room()) / MB)
        return f"The disk that holds {self._folder} is {self.level.value}. Free at least {max(1, missing):,} MB on it"

    async def watch(self) -> None:
        for tick in count(1):
            await asyncio.sleep(CHECK_SECONDS)
            if tick % CALM_TICKS == 0 or not self._is_calm():  # Asking Redis costs far more than asking the disk.
                await self.check()

    def _is_calm(self) -> bool:
        with suppress(OSError):
            return self.level is Level.ROOMY and self.disk.free() > 2 * self._needed() + PLENTY
        return False

    async def check(self) -> None:
        with suppress(RedisError, OSError):  # Whoever restarts Redis reports it. The next check tries again.
            if not (usage := await upkeep.usage(self._url)):
                self.rewriting = False
                return
            self._copy_bytes = int(usage.data_bytes * COPY_RATIO)
            self._lean_excess = min(self._lean_excess, usage.file_bytes - usage.data_bytes)
            self.rewriting |= usage.rewriting
            self._measure()
            await self._apply(usage.run_id)
            if self.rewriting and not usage.rewriting:
                self._note_rewritten(usage)
            elif not self.rewriting and self._should_rewrite(usage):
                self._no_rewrite_before = time.monotonic() + RETRY_SECONDS  # Unless it succeeds.
                self.disk.release(self._copy_bytes + WORKING_ROOM)
                await upkeep.begin_rewrite(self._url)
                self.rewriting = True

    def _needed(self) -> int:
        return self._margin + self._copy_bytes

    def _measure(self) -> None:
        self.disk.release(WORKING_ROOM)
        before, self.level = self.level, self._level_for(self.disk.room())
        if self.level is Level.ROOMY:
            self.disk.refill()
        if self.level is before:
            return
        if self.level is Level.ROOMY:
            log.info("The disk has room again, so writes are taken")
        else:
            log.warning(f"{self.shortage()}. Until then writes are refused, and reading and backups still work")

    def _level_for(self, room: int) -> Level:
        if room < (WORKING_ROOM if self.level is Level.FULL else WORKING_ROOM // 4):
            return Level.FULL
        if self.level is not Level.ROOMY:
            needed = self._needed() + SLACK
        else:
            needed = self._margin if self.rewriting else self._needed()  # The copy is using the room kept for it.
        return Level.NEARLY_FULL if room < needed else Level.ROOMY

    async def _apply(self, run_id: str) -> None:
        if self._applied != (wanted := (run_id, self.level)):
            self._applied, settings = None, _SETTINGS[self.level].items()
            # In this order, no write is acknowledged without its fsync.
            await upkeep.configure(self._url, settings if self.level is Level.FULL else reversed(settings))
            self._applied = wanted

    def _should_rewrite(self, usage: upkeep.Usage) -> bool:
        """While there is plenty of room, Redis rewrites by its own rule."""
        room = self.disk.room()
        if room < self._copy_bytes + WORKING_ROOM or time.monotonic() < self._no_rewrite_before:
            return False
        waste = usage.file_bytes - usage.data_bytes - self._lean_excess
        return self.rewrite_owed or (room < self._needed() + self._margin and waste > max(MB, usage.data_bytes // 10))

    def _note_rewritten(self, usage: upkeep.Usage) -> None:
        self.rewriting = False
        if usage.rewrite_failed:
            log.warning(f"The private Redis could not rewrite its files. {self._folder / 'redis.log'} says why")
        else:
            self.rewrite_owed, self._no_rewrite_before = False, 0.0
            self._lean_excess = usage.file_bytes - usage.data_bytes
