"""Waiting until replicas have what a request wrote, and what it read.

Reads count, because a retry is answered from what its first try left on the primary. So each batch ends with a write
and a `WAIT`, which counts only the writes of its own connection. All three go over one connection, so that no failover
can fall between them.
"""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from services.store.batches import Batcher, Command, Send

log = logging.getLogger(__name__)

WAIT_MS = 2000
SHORT_WAIT_MS = 100
"""Once the replicas have failed to answer, so that requests do not pile up behind them."""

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
        self._batcher, self._reached = Batcher(self._send_and_wait), True

    def call(self, command: Command, replication: Replication) -> "asyncio.Future[Any]":
        return asyncio.ensure_future(self._noting(self._batcher.call(command), replication))

    async def drain(self) -> None:
        await self._batcher.drain()

    async def _noting(self, sent: "asyncio.Future[tuple[Any, bool]]", replication: Replication) -> Any:
        reply, reached = await sent
        replication.reached &= reached
        return reply

    async def _send_and_wait(self, commands: list[Command]) -> list[Any]:
        wait = ("WAIT", self._replicas, WAIT_MS if self._reached else SHORT_WAIT_MS)
        *replies, barrier, have = await self._send([*commands, ("EVAL", _BARRIER, 1, self._barrier), wait])
        for outcome in (barrier, have):
            if isinstance(outcome, Exception):
                raise outcome
        if self._reached and have < self._replicas:
            log.warning("Too few replicas answer, so no write is acknowledged", extra={"answered": have})
        self._reached = have >= self._replicas
        return [reply if isinstance(reply, Exception) else (reply, self._reached) for reply in replies]
