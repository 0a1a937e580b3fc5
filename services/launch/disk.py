"""The room on the private Redis's disk, some of which is held in a file where no other program can take it."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

MB = 1_000_000
RESERVE = 8 * MB


class Disk:
    def __init__(self, folder: Path) -> None:
        self._folder, self._reserve = folder, folder / "reserve"

    def size(self) -> int:
        return shutil.disk_usage(self._folder).total or sys.maxsize  # Some network file systems give no figures.

    def free(self) -> int:
        usage = shutil.disk_usage(self._folder)
        return usage.free if usage.total else sys.maxsize

    def room(self) -> int:
        """What is free, and what could be freed."""
        return self.free() + self._held()

    def release(self, wanted: int) -> None:
        """Gives up as much of the reserve as it takes for `wanted` bytes to be free, or all of it."""
        if (short := wanted - self.free()) > 0 and (held := self._held()):
            with suppress(OSError):
                os.truncate(self._reserve, max(0, held - short))

    def refill(self) -> None:
        if (held := self._held()) < RESERVE:
            with suppress(OSError), self._reserve.open("ab") as file:
                if sys.platform == "linux":
                    os.posix_fallocate(file.fileno(), 0, RESERVE)
                else:
                    file.write(os.urandom(RESERVE - held))  # Zeros could be compressed to nothing.

    def _held(self) -> int:
        try:
            return self._reserve.stat().st_size
        except FileNotFoundError:
            return 0
