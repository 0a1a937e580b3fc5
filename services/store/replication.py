"""Waiting until replicas have what a request wrote, and what it read.

Reads count, because a retry is answered from what its first try left on the primary. So each batch ends with a write
and a `WAIT`, which counts only the writes of its own connection. All three go over one connection, so that no failover
can fall between them.
"""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from redis.exceptions import RedisError

from services.runtime.tasks import stop_tasks
from services.store.batches import Batcher, Command, Send
from services.store.connections import REDIS_TIMEOUT

log = logging.getLogger(__name__)

WAIT_MS = 2000

# It leaves no key, and a full Redis runs it.
_BARRIER = "#!lua flags=allow-oom\nredis.call('SET', KEYS[1], '') redis.call('DEL', KEYS[1])"


@dataclass
class Replication:
    replicas: int
    reached: bool = True
    """Whether that many replicas have all that has been written or read so far."""


current: ContextVar[Replication | None] = ContextVar("replication", default=None)


@contextmanager
def replicating(replicas: int) -> Iterator[Replication]:
    """Within this, each command waits for the replicas. If too few answer it still returns, so no work is torn."""
    token = current.set(replication := Replication(replicas))
    try:
        yield replication
    finally:
        current.reset(token)


class ReplicatedBatcher:
    """For the commands of one server, on which `barrier` is a key."""

    def __init__(self, send: Send, barrier: str, replicas: int) -> None:
        self._send, self._barrier, self._replicas = send, barrier, replicas
        self._batcher = Batcher(self._send_noting)
        self._lookout: asyncio.Task[None] | None = None
        """While the replicas are away, only this waits for them, or requests would pile up."""

    def call(self, command: Command, replication: Replication) -> "asyncio.Future[Any]":
        return asyncio.ensure_future(self._noting(self._batcher.call(command), replication))

    async def close(self) -> None:
        await self._batcher.drain()
        await stop_tasks([self._lookout] if self._lookout else [])

    async def _noting(self, sent: "asyncio.Future[tuple[Any, bool]]", replication: Replication) -> Any:
        reply, reached = await sent
        replication.reached &= reached
        return reply

    async def _send_noting(self, commands: list[Command]) -> list[Any]:
        if self._lookout:
            replies, have = await self._send(commands), 0
        else:
            replies, have = await self._send_and_wait(commands)
            if have < self._replicas:
                log.warning("Too few replicas answer, so no write is acknowledged", extra={"answered": have})
                self._lookout = asyncio.create_task(self._look_out())
        return [reply if isinstance(reply, Exception) else (reply, have >= self._replicas) for reply in replies]

    async def _look_out(self) -> None:
        try:
            with suppress(RedisError, TimeoutError):  # After a failover, the next batch asks the new primary.
                have = 0
                while have < self._replicas:
                    async with asyncio.timeout(REDIS_TIMEOUT):
                        _, have = await self._send_and_wait([])
        finally:
            self._lookout = None

    async def _send_and_wait(self, commands: list[Command]) -> tuple[list[Any], int]:
        """Gives the replies, and how many replicas have all that they rest on."""
        ending: list[Command] = [("EVAL", _BARRIER, 1, self._barrier), ("WAIT", self._replicas, WAIT_MS)]
        *replies, barrier, have = await self._send(commands + ending)
        for outcome in (barrier, have):
            if isinstance(outcome, Exception):
                raise outcome
        return replies, have
