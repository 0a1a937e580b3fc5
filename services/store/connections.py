"""Connections to a single Redis.

Two methods of redis-py's connection are overridden, since its asyncio client has no option for either. It packs
commands in Python, at a tenth of an action's cost, where hiredis can do it. And under uvloop, a write to a connection
that has just closed raises `RuntimeError`, which callers would take for a bug and not an outage.
"""

import asyncio
from contextlib import suppress
from typing import Any, Literal

from redis.asyncio import Redis
from redis.connection import HiredisRespSerializer
from redis.exceptions import ConnectionError, RedisError

REDIS_TIMEOUT = 10.0


def single_redis(url: str, *, timed: bool = True) -> Any:
    """With `timed=False` the caller must set a timeout: redis-py's costs a task and a timer for each command."""
    client = Redis.from_url(url, socket_timeout=REDIS_TIMEOUT if timed else None, socket_connect_timeout=REDIS_TIMEOUT)
    pool: Any = client.connection_pool
    serializer: Any = HiredisRespSerializer()

    class Connection(pool.connection_class):  # type: ignore[misc]
        pack_command = serializer.pack

        async def send_packed_command(self, *args: Any, **named: Any) -> None:
            try:
                await super().send_packed_command(*args, **named)
            except RuntimeError as error:
                raise ConnectionError(str(error)) from error

    pool.connection_class = Connection
    return client


async def answers(url: str, command: Literal["PING", "SHUTDOWN"]) -> bool:
    """Whether a server that is starting or stopping takes the command, on a connection made for it."""
    with suppress(RedisError, OSError):
        # Not `socket_timeout`, with which redis-py can lose a cancellation on Python 3.11.
        async with asyncio.timeout(2), Redis.from_url(url) as client:
            return bool(await client.execute_command(command))
    return False
