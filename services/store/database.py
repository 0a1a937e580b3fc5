"""The connection to Redis, single or clustered. Commands issued together go in one pipeline, and share one fsync."""

import asyncio
import hashlib
from collections.abc import Sequence
from typing import Any, Self

import orjson
from redis.exceptions import NoScriptError
from redis.exceptions import TimeoutError as RedisTimeout

from events.record import FORMAT
from services.store import keys
from services.store.cluster import Cluster
from services.store.connections import REDIS_TIMEOUT, single_redis

PARTITIONS = 16
BATCH = 16
"""Commands in one pipeline. With no limit all requests end up in one, and this process and Redis idle in turn."""

Arg = str | bytes | int | float
_Waiting = tuple[tuple[Arg, ...], "asyncio.Future[Any]"]


class UnknownLayout(Exception):
    pass


class Script:
    """Lua has no rollback, so a script checks everything before its first write."""

    def __init__(self, source: str) -> None:
        self.source, self.sha = source, hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()


class Database:
    def __init__(self, client: Any, partitions: int) -> None:
        self.client = self._batch_client = client
        self.partitions = tuple(f"{number:02x}" for number in range(partitions))
        self._waiting: list[_Waiting] = []
        self._sender: asyncio.Task[None] | None = None

    @classmethod
    async def connect(cls, url: str, *, cluster: bool = False) -> Self:
        timeouts = {"socket_timeout": REDIS_TIMEOUT, "socket_connect_timeout": REDIS_TIMEOUT}
        client = Cluster.from_url(url, **timeouts) if cluster else single_redis(url)
        try:
            db = await cls.open(client)
        except BaseException:
            await client.aclose()
            raise
        if not cluster:
            db._batch_client = single_redis(url, timed=False)
        return db

    @classmethod
    async def open(cls, client: Any) -> Self:
        """Reads the layout. The first process to use an empty Redis writes it, and it never changes."""
        if not (stored := await client.get(keys.LAYOUT)):
            await client.set(keys.LAYOUT, orjson.dumps({"format": FORMAT, "partitions": PARTITIONS}), nx=True)
            stored = await client.get(keys.LAYOUT)
        layout = orjson.loads(stored)
        if layout["format"] > FORMAT:
            raise UnknownLayout(f"This Redis holds format {layout['format']}, from a later Fracas. Upgrade to open it.")
        return cls(client, layout["partitions"])

    async def raise_format(self) -> None:
        """Before anything is written in today's format, so that an earlier Fracas refuses this Redis."""
        layout = orjson.loads(await self.call("GET", keys.LAYOUT))
        if layout["format"] < FORMAT:
            await self.call("SET", keys.LAYOUT, orjson.dumps(layout | {"format": FORMAT}))

    async def close(self) -> None:
        if self._sender:
            await asyncio.wait([self._sender])
        for client in {self.client, self._batch_client}:
            await client.aclose()

    @property
    def partition_groups(self) -> list[tuple[str, ...]]:
        """The partitions that one command may read together."""
        return [(each,) for each in self.partitions] if isinstance(self.client, Cluster) else [self.partitions]

    def call(self, *command: Arg) -> "asyncio.Future[Any]":
        reply: asyncio.Future[Any] = asyncio.get_running_loop().create_future()
        self._waiting.append((command, reply))
        if not self._sender:
            self._sender = asyncio.create_task(self._send_all())
        return reply

    async def run(self, script: Script, script_keys: Sequence[str], *args: Arg) -> Any:
        try:
            return await self.call("EVALSHA", script.sha, len(script_keys), *script_keys, *args)
        except NoScriptError:  # Redis forgets its scripts when it restarts. EVAL runs it, and caches it again.
            return await self.call("EVAL", script.source, len(script_keys), *script_keys, *args)

    async def ping(self) -> None:
        """Raises `RedisError` unless a key can be read. A cluster that is down would still answer PING."""
        await self.call("EXISTS", keys.LAYOUT)

    async def is_restoring(self) -> bool:
        """Whether a `fracas restore` has begun and not finished."""
        return bool(await self.call("EXISTS", keys.RESTORING))

    async def block(self, *command: Arg) -> Any:
        """Runs a blocking command, on a connection of its own."""
        return await self.client.execute_command(*command)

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

    async def _send(self, commands: list[tuple[Arg, ...]]) -> list[Any]:
        if len(commands) == 1:
            return [await self._batch_client.execute_command(*commands[0])]
        pipeline = self._batch_client.pipeline(transaction=False)
        for command in commands:
            pipeline.execute_command(*command)
        return list(await pipeline.execute(raise_on_error=False))
