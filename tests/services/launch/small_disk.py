"""A real file system that is small enough to fill."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.harness.programs import missing


class SmallDisk:
    def __init__(self, path):
        self.path, self._filler = path, path / "filler"

    def free(self):
        return shutil.disk_usage(self.path).free

    def leave(self, free):
        """Takes or gives back room, as another program would, until so many bytes are free."""
        with self._filler.open("ab") as file:
            size = file.tell() + self.free() - free
            if size > file.tell():
                os.posix_fallocate(file.fileno(), 0, size)
            else:
                file.truncate(max(0, size))

    def clear(self):
        self._filler.unlink()


@contextmanager
def small_disk(folder, size):
    """It is mounted in the namespace of a process that waits, and reached through that process's root."""
    script = f'mount -t tmpfs -o size={size} small "$0" && echo mounted && read -r _'
    command = [shutil.which("unshare") or missing("unshare"), "--map-root-user", "--mount", "sh", "-c", script, folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            missing("Support for user namespaces")
        yield SmallDisk(Path(f"/proc/{holder.pid}/root{folder}"))
