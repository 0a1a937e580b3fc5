"""Commands that are issued together go to Redis in one pipeline, and share one fsync."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from redis.exceptions import TimeoutError as RedisTimeout

from services.store.connections import REDIS_TIMEOUT

BATCH = 16
"""Commands in one pipeline. With no limit all requests end up in one, and this process and Redis idle in turn."""

Arg = str | bytes | int | float
Command = tuple[Arg, ...]
Send = Callable[[list[Command]], Awaitable[list[Any]]]
"""Gives each command's reply, or its error."""


class Batcher:
    """Sends commands in the order that they came, with one batch under way at a time."""

    def __init__(self, send: Send) -> None:
        self._send = send
        self._waiting: list[tuple[Command, asyncio.Future[Any]]] = []
        self._sender: asyncio.Task[None] | None = None

    def call(self, command: Command) -> "asyncio.Future[Any]":
        reply: asyncio.Future[Any] = asyncio.get_running_loop().create_future()
        self._waiting.append((command, reply))
        if not self._sender:
            self._sender = asyncio.create_task(self._send_all())
        return reply

    async def drain(self) -> None:
        if self._sender:
            await asyncio.wait([self._sender])

    async def _send_all(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting[:BATCH], self._waiting[BATCH:]
                try:
                    async with asyncio.timeout(REDIS_TIMEOUT):
                        results = await self._send([command for command, _ in batch])
                except TimeoutError:  # Fail the waiting commands too, or each batch would wait as long again.
                    batch, self._waiting = batch + self._waiting, []
                    results = [RedisTimeout(f"Redis did not answer in {REDIS_TIMEOUT:g} seconds.")] * len(batch)
                except Exception as error:
                    results = [error] * len(batch)
                for (_, reply), result in zip(batch, results, strict=True):
                    if not reply.cancelled():
                        reply.set_exception(result) if isinstance(result, Exception) else reply.set_result(result)
        finally:
            self._sender = None
