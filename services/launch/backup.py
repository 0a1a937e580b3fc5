"""What `fracas backup` and `fracas restore` do: open the file and the Redis, and explain what goes wrong."""

import asyncio
import os
import shutil
import signal
import sys
import tempfile
from collections.abc import AsyncIterator, Coroutine, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from typing import IO, Any

from services.launch.folder import DataFolder, find_redis
from services.launch.install import ensure_redis
from services.launch.private_redis import is_private, private_redis
from services.runtime.settings import CannotStart, Settings
from services.runtime.tasks import stop_tasks
from services.store.backup.dump import dump
from services.store.backup.file import Backup, BadBackup
from services.store.backup.load import Occupied, load
from services.store.database import Database, UnknownLayout
from services.store.errors import RedisClusterException, RedisError
from services.store.preflight import check_store, shown, with_advice
from services.store.replication import replicating
from services.store.upkeep import refuses_to_grow

PIPE = Path("-")


def back_up(settings: Settings, path: Path, force: bool) -> str:
    """Gives a sentence that says what it did."""
    with _new_file(path, force) as file:
        return asyncio.run(_unless_stopped(_back_up(settings, file)))


def restore(settings: Settings, path: Path) -> str:
    """Gives a sentence that says what it did."""
    with _checked(path) as backup:
        return asyncio.run(_unless_stopped(_restore(settings, backup)))


async def _back_up(settings: Settings, file: IO[bytes]) -> str:
    async with _redis(settings, may_be_new=False) as (db, where):
        try:
            if await db.is_restoring():
                raise CannotStart(f"A restore into {where} is unfinished. Run `fracas restore` again first.")
            count = await dump(db, file)
        except RedisError as error:
            raise CannotStart(f"No backup was made, because Redis failed: {error}") from None
    return f"Backed up {_encounters(count)} from {where}. The backup holds dice secrets, so keep it private."


async def _restore(settings: Settings, backup: Backup) -> str:
    async with _redis(settings, may_be_new=True) as (db, where):
        try:
            with replicating(settings.replicas) as replication:
                await load(db, backup)
        except Occupied as error:
            raise CannotStart(f"Nothing was restored: {where} {error}") from None
        except RedisError as error:
            if refuses_to_grow(error) and _uses_private_redis(settings):
                raise CannotStart(
                    f"The restore is unfinished, because the disk that holds {where} is nearly full. "
                    "Free some space on it, then run this again."
                ) from None
            raise CannotStart(f"The restore is unfinished. Run it again once Redis is well: {error}") from None
    if not replication.reached:
        raise CannotStart(f"The backup is in {where}, but too few replicas have it. A failover now could lose it.")
    return (
        f"Restored {_encounters(backup.trailer.encounters)} from {backup.header.made_at} into {where}. "
        "The workers will rebuild the projections."
    )


async def _unless_stopped(job: Coroutine[Any, Any, str]) -> str:
    """A signal cancels the job, so that the draft is removed and any Redis that it started is stopped."""
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    tasks = (working := asyncio.create_task(job), asyncio.create_task(stop.wait()))
    await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    await stop_tasks(tasks)
    if working.cancelled():
        raise CannotStart("Stopped before the end. Run the same command again.")
    return working.result()


@asynccontextmanager
async def _redis(settings: Settings, *, may_be_new: bool) -> AsyncIterator[tuple[Database, str]]:
    """The Redis that `fracas serve` would use, and its name. A private one is started if it is not running."""
    folder = DataFolder(settings.data_dir)
    if settings.url and not settings.redis_url and settings.url != getattr(folder.running(), "url", None):
        raise CannotStart("This works on Redis, not through FRACAS_URL. Set FRACAS_REDIS_URL, or unset FRACAS_URL.")
    where = f"the Redis at {shown(settings.redis_url)}" if settings.redis_url else str(folder.path)
    async with AsyncExitStack() as stack:
        if settings.redis_url or folder.running():
            found = find_redis(settings)
            url, cluster = str(found.redis_url), found.redis_cluster
            if not is_private(url, folder.redis):  # That one is fit, though on a full disk it would fail the check.
                check_store(url, cluster)
        elif may_be_new or folder.redis.is_dir():
            stack.enter_context(folder.claimed())
            url, cluster = await stack.enter_async_context(private_redis(ensure_redis(False), folder.redis)), False
        else:
            raise CannotStart(f"There are no fights in {where}. Give --data-dir, or set FRACAS_REDIS_URL.")
        try:
            db = await Database.connect(url, cluster=cluster)
        except (RedisError, RedisClusterException, UnknownLayout) as error:
            raise CannotStart(f"Cannot use {where}: {with_advice(error)}") from None
        stack.push_async_callback(db.close)
        yield db, where


def _uses_private_redis(settings: Settings) -> bool:
    folder = DataFolder(settings.data_dir)
    url = settings.redis_url or getattr(folder.running(), "redis_url", None)
    return not url or is_private(url, folder.redis)


@contextmanager
def _new_file(path: Path, force: bool) -> Iterator[IO[bytes]]:
    """Only its owner can read it, and it gets its name only when it is whole and on disk."""
    try:
        if path == PIPE:
            yield _pipe(sys.stdout.buffer)
            sys.stdout.buffer.flush()
            return
        if path.exists() and not (force and path.is_file()):
            advice = "Give --force to replace it" if path.is_file() else "Name a file"
            raise CannotStart(f"{path} already exists. {advice}.")
        with tempfile.TemporaryDirectory(prefix=".fracas-backup-", dir=path.parent) as folder:
            with (pending := Path(folder, "unfinished")).open("wb") as file:
                pending.chmod(0o600)
                yield file
                file.flush()
                os.fsync(file.fileno())
            pending.replace(path)
    except OSError as error:
        raise CannotStart(f"Cannot write {path}: {error.strerror}.") from None


@contextmanager
def _checked(path: Path) -> Iterator[Backup]:
    try:
        with _pipe(sys.stdin.buffer) if path == PIPE else path.open("rb") as given, tempfile.TemporaryFile() as copy:
            if not (seekable := path != PIPE and given.seekable()):  # It is read twice.
                shutil.copyfileobj(given, copy)
            yield Backup(given if seekable else copy)
    except BadBackup as error:
        raise CannotStart(f"Nothing was restored: {'the input' if path == PIPE else path} {error}") from None
    except OSError as error:
        raise CannotStart(f"Cannot read {path}: {error.strerror}.") from None


def _pipe(stream: IO[bytes]) -> IO[bytes]:
    if stream.isatty():
        raise CannotStart("A backup is not for a terminal. Name a file, or redirect with > or <.")
    return stream


def _encounters(count: int) -> str:
    return f"{count:,} encounter{'' if count == 1 else 's'}"
