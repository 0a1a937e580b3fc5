"""The Redis that `fracas serve` runs for itself: durable, and within reach of its owner alone."""

import asyncio
import fcntl
import logging
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import BinaryIO
from urllib.parse import quote, unquote

from services.launch import children, locks
from services.launch.disk_guard import WORKING_ROOM, DiskGuard, Level
from services.launch.install import installed_servers
from services.launch.redis_failures import Failure, explain
from services.launch.redis_files import PORTABLE, RedisFiles
from services.runtime.settings import CannotStart
from services.runtime.tasks import stop_tasks
from services.store.requirements import DURABLE
from services.store.upkeep import shut_down, usage

log = logging.getLogger(__name__)

SOCKET = "redis.sock"
LONGEST_SOCKET_PATH = 100
PRIVATE = {"port": "0", "unixsocket": SOCKET, "unixsocketperm": "600", "pidfile": "redis.pid", "save": ""}
CONFIG = DURABLE | PORTABLE | PRIVATE


@asynccontextmanager
async def private_redis(program: Path, folder: Path) -> AsyncIterator[str]:
    """Keeps Redis running in `folder`, and gives its URL. If `program` cannot open the files, the others are tried."""
    with _within_reach(folder) as socket:
        server = _Server(program, folder, f"unix://{quote(str(socket))}")
        async with children.kept_running("private Redis", server.start):
            await server.prepare()
            watching = asyncio.create_task(server.guard.watch())
            try:
                yield server.url
            finally:
                await stop_tasks([watching])


def is_private(url: str, folder: Path) -> bool:
    """Whether the URL is that of the Redis which runs in `folder`."""
    try:
        return (folder / SOCKET).samefile(unquote(url.removeprefix("unix://")))
    except OSError:
        return False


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


class _Server:
    def __init__(self, program: Path, folder: Path, url: str) -> None:
        self.program, self.folder, self.url = program, folder, url
        self.log = folder / "redis.log"
        self.files, self.guard = RedisFiles(folder), DiskGuard(folder, url)

    async def start(self) -> children.Process:
        failures = []
        for program in self._programs():
            try:
                process = await self._open_with(program)
            except Failure as failure:
                failures.append(failure)
                continue
            except OSError as error:
                raise CannotStart(f"Cannot use {self.folder}: {error.strerror}.") from None
            if failures:
                log.warning(f"{self.program} could not open {self.folder}, so {program} is used")
            self.program = program
            return process
        reason = explain(failures, self.files, self.log)
        raise CannotStart(reason if self.guard.level is Level.ROOMY else f"{self.guard.shortage()}. {reason}")

    async def prepare(self) -> None:
        """Before anything uses it: refuses writes if the disk calls for that, and makes the files portable."""
        self.guard.rewrite_owed = converting = bool(self.files.rdb_writer())
        await self.guard.check()
        if converting and self.guard.rewriting:
            log.info("Converting the stored fights to a form that every Redis and Valkey reads. This happens once")
        while converting and self.guard.rewriting:
            await asyncio.sleep(0.05)
            await self.guard.check()
        if self.guard.level is not Level.ROOMY and (now := await usage(self.url)) and now.is_empty:
            raise CannotStart(f"{self.guard.shortage()}, or choose another --data-dir.")

    def _programs(self) -> Iterator[Path]:
        yield self.program
        yield from (other for other in installed_servers() if other.resolve() != self.program.resolve())

    async def _open_with(self, program: Path) -> children.Process:
        try:
            return await self._launch(program, cut_torn_tail=False)
        except Failure as failure:
            # Of no other file: told to cut a torn tail, Redis would cut a damaged base too.
            if not ((newest := self.files.newest()) and failure.is_torn(newest)):
                raise
        self._keep_torn_file(newest)
        return await self._launch(program, cut_torn_tail=True)

    async def _launch(self, program: Path, cut_torn_tail: bool) -> children.Process:
        with (self.folder / "redis.lock").open("ab") as lock, self.log.open("ab") as output:
            await self._retire_old_server(lock)
            self.files.drop_unfinished_rewrites()
            config = CONFIG | self.guard.settings_to_start_with()
            config["aof-load-truncated"] = "yes" if cut_torn_tail else "no"
            if no_room := self.guard.level is Level.FULL:  # Redis 8 must write a small file, and only the log can go.
                log.warning(f"{self.log} is emptied to make room, and stays empty until the next start")
                output.truncate(0)
                config["pidfile"] = ""
            logged_before = self.log.stat().st_size
            process = self._spawn(program, config, lock, subprocess.DEVNULL if no_room else output.fileno())
        try:
            while not await usage(self.url):
                if process.poll() is not None:
                    raise Failure(program, self.log.read_bytes()[logged_before:].decode(errors="replace"))
                await asyncio.sleep(0.01)
        except BaseException:
            await children.stop(process)
            raise
        return process

    def _spawn(self, program: Path, config: dict[str, str], lock: BinaryIO, output: int) -> children.Process:
        try:
            return subprocess.Popen(
                [program, *(word for name, value in config.items() for word in (f"--{name}", value))],
                cwd=self.folder,
                env=os.environ | {"LC_ALL": "C"},  # It refuses to start under a locale that is not installed.
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                pass_fds=[lock.fileno()],  # It holds the lock for life, so two never write to the same files.
                process_group=0,  # Ctrl-C must not reach it: it stops last.
            )
        except OSError as error:  # It may have been uninstalled since the first start.
            raise Failure(program, f"Cannot run {program}: {error.strerror}.") from None

    async def _retire_old_server(self, lock: BinaryIO) -> None:
        """A `fracas serve` that was killed leaves its Redis running."""
        deadline = time.monotonic() + children.GRACE
        while not locks.take(lock):
            if time.monotonic() > deadline:
                raise CannotStart(
                    f"An earlier Redis still uses {self.folder} and does not answer. "
                    "Stop it, then start again; its process id is in redis.pid there."
                )
            await shut_down(self.url)
            await asyncio.sleep(0.02)

    def _keep_torn_file(self, newest: Path) -> None:
        """A damaged length in the middle of the file looks just like a torn tail, and Redis would cut off the rest."""
        self.guard.disk.release(newest.stat().st_size + WORKING_ROOM)
        copy = self.folder / f"torn-{time.time_ns()}.aof"
        try:
            shutil.copyfile(newest, copy)
        except OSError as error:
            copy.unlink(missing_ok=True)
            raise CannotStart(f"Cannot keep a copy of {newest} before mending it: {error.strerror}.") from None
        log.warning("The append-only file ends in an unfinished write, which is dropped", extra={"copy": str(copy)})
