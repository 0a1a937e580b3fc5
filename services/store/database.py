"""The connection to Redis: a single one, a cluster, or a sharded service that looks like a single one."""

import asyncio
import hashlib
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Self

import orjson
from redis.exceptions import NoScriptError, RedisError, ResponseError

from events.record import FORMAT
from services.store import keys, replication
from services.store.batches import Arg, Batcher, Command
from services.store.cluster import Cluster
from services.store.connections import REDIS_TIMEOUT, address, single_redis
from services.store.replication import ReplicatedBatcher
from services.store.upkeep import refuses_every_write

__all__ = ["Arg", "Database", "Script", "UnknownLayout"]

PARTITIONS = 16
PROBE_SECONDS = 2.0


class UnknownLayout(Exception):
    pass


class Script:
    """Lua has no rollback, so a script checks everything before its first write."""

    def __init__(self, source: str) -> None:
        self.source, self.sha = source, hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()


class Database:
    def __init__(self, client: Any) -> None:
        self.client = self._batch_client = client
        self.partitions: tuple[str, ...] = ()
        self._sharded = isinstance(client, Cluster)
        self._batcher = Batcher(self._send)
        self._replicated: dict[str, ReplicatedBatcher] = {}

    @classmethod
    async def connect(cls, url: str, *, cluster: bool = False) -> Self:
        timeouts = {"socket_timeout": REDIS_TIMEOUT, "socket_connect_timeout": REDIS_TIMEOUT}
        client = Cluster.from_url(address(url), **timeouts) if cluster else single_redis(url)
        try:
            db = await cls.open(client)
            db._sharded = cluster or await db._refuses_two_slots()
        except BaseException:
            await client.aclose()
            raise
        if not cluster:
            db._batch_client = single_redis(url, timed=False)
        return db

    @classmethod
    async def open(cls, client: Any) -> Self:
        await (db := cls(client)).read_layout()
        return db

    async def read_layout(self) -> None:
        """The first process to use an empty Redis writes it, and only a restore changes it."""
        if not (stored := await self.client.get(keys.LAYOUT)):
            await self.client.set(keys.LAYOUT, orjson.dumps({"format": FORMAT, "partitions": PARTITIONS}), nx=True)
            stored = await self.client.get(keys.LAYOUT)
        layout = orjson.loads(stored)
        if layout["format"] > FORMAT:
            raise UnknownLayout(f"This Redis holds format {layout['format']}, from a later Fracas. Upgrade to open it.")
        self.partitions = tuple(f"{number:02x}" for number in range(layout["partitions"]))

    async def raise_format(self) -> None:
        """Before anything is written in today's format, so that an earlier Fracas refuses this Redis."""
        layout = orjson.loads(await self.call("GET", keys.LAYOUT))
        if layout["format"] < FORMAT:
            await self.call("SET", keys.LAYOUT, orjson.dumps(layout | {"format": FORMAT}))

    async def close(self) -> None:
        await self._batcher.drain()
        for batcher in tuple(self._replicated.values()):
            await batcher.close()
        for client in {self.client, self._batch_client}:
            await client.aclose()

    @property
    def partition_groups(self) -> list[tuple[str, ...]]:
        """The partitions that one command may read together."""
        return [(each,) for each in self.partitions] if self._sharded else [self.partitions]

    def call(self, *command: Arg) -> "asyncio.Future[Any]":
        # A request that has missed the replicas once is refused anyway, so it waits no more.
        if (wanted := replication.current.get()) and wanted.replicas and wanted.reached:
            return self._replicated_batcher(command, wanted.replicas).call(command, wanted)
        return self._batcher.call(command)

    async def run(self, script: Script, script_keys: Sequence[str], *args: Arg) -> Any:
        try:
            return await self.call("EVALSHA", script.sha, len(script_keys), *script_keys, *args)
        except NoScriptError:  # Redis forgets its scripts when it restarts. EVAL runs it, and caches it again.
            return await self.call("EVAL", script.source, len(script_keys), *script_keys, *args)

    async def ping(self) -> None:
        """Raises `RedisError` unless each server answers as a primary. It asks with a write that changes nothing."""
        feeds = (keys.partition_key(first, "feed") for first, *_ in self.partition_groups)
        try:
            await asyncio.gather(*(self.call("DEL", keys.barrier(feed)) for feed in feeds))
        except ResponseError as error:
            if not refuses_every_write(error):  # One that is out of room can still be read.
                raise

    async def follow_the_primary(self) -> None:
        """Runs until cancelled. Without it, a process that only reads would stay with a demoted primary for ever."""
        while True:
            await asyncio.sleep(PROBE_SECONDS)
            with suppress(RedisError):
                await self.ping()

    async def is_restoring(self) -> bool:
        """Whether a `fracas restore` has begun and not finished."""
        return bool(await self.call("EXISTS", keys.RESTORING))

    async def block(self, *command: Arg) -> Any:
        """Runs a blocking command, on a connection of its own. It is never tried again, so a failover shows."""
        if isinstance(self.client, Cluster):
            return (await self.client.on_node_of(_key_of(command), [command], raise_on_error=True))[0]
        return await self.client.execute_command(*command)

    async def _refuses_two_slots(self) -> bool:
        feeds = [keys.partition_key(partition, "feed") for partition in self.partitions]
        try:
            await self.call("XREAD", "STREAMS", *feeds, *("$" for _ in feeds))
        except ResponseError:
            return True
        return False

    def _replicated_batcher(self, command: Command, replicas: int) -> ReplicatedBatcher:
        barrier = keys.barrier(_key_of(command) if self._sharded else keys.LAYOUT)
        if barrier not in self._replicated:
            send = partial(self.client.on_node_of, barrier) if isinstance(self.client, Cluster) else self._send
            self._replicated[barrier] = ReplicatedBatcher(send, barrier, replicas)
        return self._replicated[barrier]

    async def _send(self, commands: list[Command]) -> list[Any]:
        if len(commands) == 1:
            return [await self._batch_client.execute_command(*commands[0])]
        pipeline = self._batch_client.pipeline(transaction=False)
        for command in commands:
            pipeline.execute_command(*command)
        return list(await pipeline.execute(raise_on_error=False))


def _key_of(command: Command) -> str:
    return next(arg for arg in command if isinstance(arg, str) and arg.startswith("fracas:"))
