"""The commands with which Fracas looks after the Redis that it runs itself."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from redis.asyncio import Redis
from redis.exceptions import OutOfMemoryError, RedisError, ResponseError

from services.store.connections import REDIS_TIMEOUT


class Usage(NamedTuple):
    run_id: str
    """New at each start."""
    is_empty: bool
    data_bytes: int
    """What the keys take in memory."""
    file_bytes: int
    rewriting: bool
    rewrite_failed: bool


async def usage(url: str) -> Usage | None:
    """None unless Redis is up, and has loaded its files. It answers this when a full disk makes it refuse PING."""
    try:
        info = await _ask(url, "INFO", "server", "memory", "persistence", "keyspace")
    except RedisError:
        return None
    if info["loading"]:
        return None
    buffers = info["used_memory_startup"] + info["mem_clients_normal"] + info["mem_aof_buffer"]
    return Usage(
        run_id=str(info["run_id"]),
        is_empty="db0" not in info,
        data_bytes=max(0, info["used_memory"] - buffers),
        file_bytes=info["aof_current_size"],
        rewriting=bool(info["aof_rewrite_in_progress"] or info["aof_rewrite_scheduled"]),
        rewrite_failed=info["aof_last_bgrewrite_status"] != "ok",
    )


async def configure(url: str, settings: Iterable[tuple[str, str]]) -> None:
    """Each setting is in force before the next is sent."""
    for name, value in settings:
        await _ask(url, "CONFIG SET", name, value)


async def begin_rewrite(url: str) -> None:
    await _ask(url, "BGREWRITEAOF")


async def shut_down(url: str) -> None:
    """If it is running."""
    with suppress(RedisError):
        await _ask(url, "SHUTDOWN")


def refuses_every_write(error: Exception) -> bool:
    """Whether this is the answer of a Redis that would not even delete."""
    return isinstance(error, ResponseError) and any(code in str(error) for code in ("NOREPLICAS", "MISCONF"))


def refuses_to_grow(error: Exception) -> bool:
    return isinstance(error, OutOfMemoryError) or refuses_every_write(error)


async def _ask(url: str, *command: str) -> Any:
    try:
        # Not `socket_timeout`, with which redis-py can lose a cancellation on Python 3.11.
        async with asyncio.timeout(REDIS_TIMEOUT), Redis.from_url(url) as client:
            return await client.execute_command(*command)
    except (OSError, RuntimeError) as error:  # A timeout; or, under uvloop, a connection that has just closed.
        raise RedisError(f"The private Redis did not answer {command[0]}: {error!r}") from error
