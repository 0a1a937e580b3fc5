"""One way to Redis, alone or clustered. Commands issued together travel together, and share one fsync."""

import asyncio
import hashlib
from collections.abc import Sequence
from typing import Any, Self

import orjson
from redis.asyncio import Redis
from redis.connection import HiredisRespSerializer
from redis.exceptions import ConnectionError, NoScriptError

from events.record import FORMAT
from events.store import keys
from events.store.cluster import Cluster

PARTITIONS = 16
PATIENCE = 10.0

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
        self.client = client
        self.partitions = tuple(f"{number:02x}" for number in range(partitions))
        self._waiting: list[_Waiting] = []
        self._sender: asyncio.Task[None] | None = None

    @classmethod
    async def connect(cls, url: str, *, cluster: bool = False) -> Self:
        kind: Any = Cluster if cluster else Redis
        client = kind.from_url(url, socket_timeout=PATIENCE, socket_connect_timeout=PATIENCE)
        if not cluster:
            _pack_with_hiredis(client.connection_pool)
            fail_as_an_outage(client.connection_pool)
        try:
            return await cls.open(client)
        except BaseException:
            await client.aclose()
            raise

    @classmethod
    async def open(cls, client: Any) -> Self:
        """Reads the layout, which the first process to meet an empty Redis fixes for good."""
        if not (stored := await client.get(keys.LAYOUT)):
            await client.set(keys.LAYOUT, orjson.dumps({"format": FORMAT, "partitions": PARTITIONS}), nx=True)
            stored = await client.get(keys.LAYOUT)
        layout = orjson.loads(stored)
        if layout["format"] > FORMAT:
            raise UnknownLayout(f"This Redis holds format {layout['format']}, from a later Fracas. Upgrade to open it.")
        return cls(client, layout["partitions"])

    async def close(self) -> None:
        if self._sender:
            await asyncio.wait([self._sender])
        await self.client.aclose()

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
        except NoScriptError:  # Redis forgets its scripts when it restarts. EVAL runs it, and teaches it again.
            return await self.call("EVAL", script.source, len(script_keys), *script_keys, *args)

    async def block(self, *command: Arg) -> Any:
        """A command that waits, and so needs a connection of its own."""
        return await self.client.execute_command(*command)

    async def _send_all(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                try:
                    results = await self._send([command for command, _ in batch])
                except Exception as error:
                    results = [error] * len(batch)
                for (_, reply), result in zip(batch, results, strict=True):
                    if not reply.cancelled():
                        reply.set_exception(result) if isinstance(result, Exception) else reply.set_result(result)
        finally:
            self._sender = None

    async def _send(self, commands: list[tuple[Arg, ...]]) -> list[Any]:
        if len(commands) == 1:
            return [await self.client.execute_command(*commands[0])]
        pipeline = self.client.pipeline(transaction=False)
        for command in commands:
            pipeline.execute_command(*command)
        return list(await pipeline.execute(raise_on_error=False))


def fail_as_an_outage(pool: Any) -> None:
    """uvloop raises `RuntimeError` for a write to a connection that has just closed, and redis-py lets it through."""

    class Connection(pool.connection_class):  # type: ignore[misc]
        async def send_packed_command(self, *args: Any, **named: Any) -> None:
            try:
                await super().send_packed_command(*args, **named)
            except RuntimeError as error:
                raise ConnectionError(str(error)) from error

    pool.connection_class = Connection


def _pack_with_hiredis(pool: Any) -> None:
    """Left alone, redis-py's asyncio client encodes commands in Python, at a tenth of an action's cost."""
    serializer: Any = HiredisRespSerializer()
    pool.connection_class = type("Connection", (pool.connection_class,), {"pack_command": serializer.pack})
