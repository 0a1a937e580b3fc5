"""redis-py's cluster client, changed to survive an outage and to fail only with `RedisError`.

Left alone, it forgets each node that fails, so after all have been down it never connects again. And some of what it
raises meanwhile is no `RedisError`, which a worker would blame on the encounter in hand.
"""

import logging
from typing import Any, Self

from redis.asyncio.cluster import ClusterPipeline, PipelineCommand, RedisCluster
from redis.exceptions import AskError, ClusterError, ConnectionError, RedisError, TimeoutError

from services.store.batches import Command

_ELSEWHERE = (AskError, ClusterError, ConnectionError, TimeoutError)
"""After these, the slot may be another node's."""

# In a failover it can drop a node that a command is still connecting to. The socket then closes by itself, but
# redis-py reports that to asyncio, which would log it as an error.
logging.getLogger("asyncio").addFilter(lambda record: not str(record.msg).startswith("Unclosed ClusterNode"))


class Cluster(RedisCluster):
    def __init__(self, **options: Any) -> None:
        # Every command waits while the nodes are found again, so a dead one gets a single try.
        super().__init__(**options, connection_error_retry_attempts=0)
        self._seeds = dict(self.nodes_manager.startup_nodes)

    async def initialize(self) -> Self:
        nodes = self.nodes_manager
        # Those that have not failed come first. A new dict, since another task may be going through the old one.
        nodes.startup_nodes = nodes.startup_nodes | nodes.nodes_cache | self._seeds
        await super().initialize()
        return self

    async def execute_command(self, *command: Any, **options: Any) -> Any:
        try:
            return await super().execute_command(*command, **options)
        except Exception as error:
            raise _as_redis_error(error) from None

    async def on_node_of(self, key: str, commands: list[Command], *, raise_on_error: bool = False) -> list[Any]:
        """A pipeline over one connection. redis-py's own would quietly send some commands again, over another."""
        queued = [PipelineCommand(place, *command) for place, command in enumerate(commands)]
        try:
            await self.initialize()
            await self.nodes_manager.get_node_from_slot(self.keyslot(key)).execute_pipeline(queued)
            for each in queued:
                if isinstance(each.result, Exception) and (raise_on_error or isinstance(each.result, _ELSEWHERE)):
                    raise each.result
        except Exception as error:
            if isinstance(failure := _as_redis_error(error), _ELSEWHERE):
                await self.aclose()  # The next command asks where the slots are.
            raise failure from None
        return _replies([each.result for each in queued])

    def pipeline(self, transaction: Any = None, shard_hint: Any = None) -> ClusterPipeline:
        return _Pipeline(self)  # type: ignore[abstract]


class _Pipeline(ClusterPipeline):
    async def execute(self, raise_on_error: bool = True, allow_redirections: bool = True) -> list[Any]:
        try:
            results = await super().execute(raise_on_error, allow_redirections)
        except Exception as error:
            raise _as_redis_error(error) from None
        return _replies(results)


def _replies(results: list[Any]) -> list[Any]:
    return [_as_redis_error(result) if isinstance(result, Exception) else result for result in results]


def _as_redis_error(error: Exception) -> RedisError:
    return error if isinstance(error, RedisError) else ClusterError(f"{type(error).__name__}: {error}")
