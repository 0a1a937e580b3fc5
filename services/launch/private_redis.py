"""The Redis that `fracas serve` runs for itself: durable, and within reach of its owner alone."""

import asyncio
import fcntl
import logging
import os
import shlex
import shutil
import subprocess
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import BinaryIO
from urllib.parse import quote

from services.launch import children, locks
from services.runtime.settings import CannotStart
from services.store.connections import answers
from services.store.requirements import DURABLE

log = logging.getLogger(__name__)

SOCKET = "redis.sock"
LONGEST_SOCKET_PATH = 100
CONFIG = DURABLE | {"port": "0", "unixsocket": SOCKET, "unixsocketperm": "600", "pidfile": "redis.pid", "save": ""}
# What Redis says of an append-only file that ends in the middle of a command, and of one with worse damage.
TORN = "Unexpected end of file reading the append only file"
DAMAGED = ("Bad file format reading the append only file", "Unknown command")


@asynccontextmanager
async def private_redis(program: Path, folder: Path) -> AsyncIterator[str]:
    """Keeps Redis running in `folder`, and gives its URL."""
    with _within_reach(folder) as socket:
        server = _Server(program, folder, f"unix://{quote(str(socket))}")
        async with children.kept_running("private Redis", server.start):
            yield server.url


@contextmanager
def _within_reach(folder: Path) -> Iterator[Path]:
    """Makes the folder, and gives a path to its socket that is short enough to connect to."""
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        folder.chmod(0o700)
    except OSError as error:
        raise CannotStart(f"Cannot use {folder}: {error.strerror}.") from None
    if len(bytes(folder / SOCKET)) <= LONGEST_SOCKET_PATH:
        yield folder / SOCKET
        return
    with tempfile.TemporaryDirectory(prefix="fracas-", dir="/tmp") as short:
        Path(short, "redis").symlink_to(folder)
        held = os.open(short, os.O_RDONLY)
        try:
            fcntl.flock(held, fcntl.LOCK_EX)  # systemd's cleaner of /tmp spares a locked folder.
            yield Path(short, "redis", SOCKET)
        finally:
            os.close(held)


class _Exited(Exception):
    """Redis ended before it was ready. The message is what it logged."""


class _Server:
    def __init__(self, program: Path, folder: Path, url: str) -> None:
        self.program, self.folder, self.url = program, folder, url
        self.log = folder / "redis.log"
        self.files = folder / "appendonlydir"

    async def start(self) -> children.Process:
        try:
            try:
                return await self._launch(cut_torn_tail=False)
            except _Exited as exited:
                if TORN not in str(exited):
                    raise
            self._keep_torn_file()
            return await self._launch(cut_torn_tail=True)
        except _Exited as exited:
            raise CannotStart(self._explain(str(exited))) from None

    async def _launch(self, cut_torn_tail: bool) -> children.Process:
        with (self.folder / "redis.lock").open("ab") as lock, self.log.open("ab") as output:
            await self._retire_old_server(lock)
            logged_before = self.log.stat().st_size
            process = self._spawn(lock, output, cut_torn_tail)
        try:
            while not await answers(self.url, "PING"):
                if process.poll() is not None:
                    raise _Exited(self.log.read_bytes()[logged_before:].decode(errors="replace"))
                await asyncio.sleep(0.01)
        except BaseException:
            await children.stop(process)
            raise
        return process

    def _spawn(self, lock: BinaryIO, output: BinaryIO, cut_torn_tail: bool) -> children.Process:
        config = CONFIG | {"aof-load-truncated": "yes" if cut_torn_tail else "no"}
        return subprocess.Popen(
            [self.program, *(word for name, value in config.items() for word in (f"--{name}", value))],
            cwd=self.folder,
            env=os.environ | {"LC_ALL": "C"},  # It refuses to start under a locale that is not installed.
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            pass_fds=[lock.fileno()],  # It holds the lock for life, so two never write to the same files.
            process_group=0,  # Ctrl-C must not reach it: it stops last.
        )

    async def _retire_old_server(self, lock: BinaryIO) -> None:
        """A `fracas serve` that was killed leaves its Redis running."""
        deadline = time.monotonic() + children.GRACE
        while not locks.take(lock):
            if time.monotonic() > deadline:
                raise CannotStart(
                    f"An earlier Redis still uses {self.folder} and does not answer. "
                    "Stop it, then start again; its process id is in redis.pid there."
                )
            await answers(self.url, "SHUTDOWN")
            await asyncio.sleep(0.02)

    def _newest_file(self) -> Path:
        return max(self.files.glob("*.incr.aof"), key=lambda file: int(file.name.split(".")[-3]))

    def _keep_torn_file(self) -> None:
        """A damaged length in the middle of the file looks just like a torn tail, and Redis would cut off the rest."""
        newest = self._newest_file()
        copy = self.folder / f"torn-{time.time_ns()}.aof"
        try:
            shutil.copyfile(newest, copy)
        except OSError as error:
            copy.unlink(missing_ok=True)
            raise CannotStart(f"Cannot keep a copy of {newest} before mending it: {error.strerror}.") from None
        log.warning("The append-only file ends in an unfinished write, which is dropped", extra={"copy": str(copy)})

    def _explain(self, logged: str) -> str:
        last_words = "".join(f"\n  {line}" for line in logged.strip().splitlines()[-3:])
        if not (any(sign in logged for sign in DAMAGED) and self._newest_file().name in logged):
            return f"The private Redis could not start. The end of {self.log}:{last_words}"
        checker = self.program.with_name(self.program.name.replace("server", "check-aof"))
        keep = shlex.join(["cp", "-R", str(self.files), f"{self.files}.damaged"])
        # The file, not the manifest: Valkey 9's checker cannot read the base file that the manifest lists.
        repair = shlex.join([str(checker), "--fix", str(self._newest_file())])
        return (
            f"The append-only file in {self.files} is damaged, and has been left as it is. Restore a backup, or keep "
            f"a copy and repair it, which drops all that was written after the damage:\n  {keep} && {repair}"
        )
