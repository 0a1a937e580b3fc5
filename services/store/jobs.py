"""Background jobs. This is the only module that knows arq.

The store, not the queue, records what work is owed, and each worker's sweeps enqueue it again. So a lost job, a lost
queue or a dead worker delays work but never drops it.
"""

import logging
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import orjson
from arq.connections import ArqRedis
from arq.worker import Worker, func
from redis.exceptions import RedisClusterException, RedisError

from services.runtime.tasks import stop_tasks
from services.store.connections import single_redis

log = logging.getLogger(__name__)

QUEUE = "fracas:jobs"
POLL_SECONDS = 0.1
JOB_SECONDS = 30
"""The longest that one job may run. Longer work is done in slices, a job for each."""
WORK_SECONDS = JOB_SECONDS - 8
"""When a job of such work starts nothing new, so that it can finish in time."""

Job = Callable[..., Awaitable[None]]


class Jobs:
    def __init__(self, url: str) -> None:
        pool = single_redis(url).connection_pool
        self._redis = ArqRedis(pool, job_serializer=_encode, job_deserializer=orjson.loads, default_queue_name=QUEUE)

    async def enqueue(self, name: str, *args: str | int, once: str | None = None, delay: float = 0) -> None:
        """While a job with the same `once` is waiting or running, another is not queued."""
        await self._redis.enqueue_job(name, *args, _job_id=once and f"{name}:{once}", _defer_by=delay or None)

    async def depth(self) -> int:
        return int(await self._redis.zcard(QUEUE))

    async def work(self, jobs: Mapping[str, Job]) -> None:
        """Runs jobs until cancelled."""
        worker = _Worker(
            [func(_without_context(job), name=name) for name, job in jobs.items()],
            queue_name=QUEUE,
            redis_pool=self._redis,
            job_serializer=_encode,
            job_deserializer=orjson.loads,
            handle_signals=False,
            poll_delay=POLL_SECONDS,
            job_timeout=JOB_SECONDS,
            max_jobs=64,
            keep_result=0,
        )
        try:
            await worker.main()
        finally:
            await stop_tasks(worker.tasks.values())

    async def close(self) -> None:
        await self._redis.aclose(close_connection_pool=True)


class _Worker(Worker):
    """arq runs these two shielded and may never await them, so asyncio would log an outage as a bug. It has no hook."""

    async def finish_job(self, *args: Any, **named: Any) -> None:
        with _outage_expected():
            await super().finish_job(*args, **named)

    async def finish_failed_job(self, *args: Any, **named: Any) -> None:
        with _outage_expected():
            await super().finish_failed_job(*args, **named)


@contextmanager
def _outage_expected() -> Iterator[None]:
    try:
        yield
    except (RedisError, RedisClusterException) as error:
        log.warning("Redis failed a job, which will be asked for again", extra={"error": error})


def _without_context(job: Job) -> Any:
    async def run(context: object, *args: Any) -> None:
        with _outage_expected():
            await job(*args)

    return run


def _encode(job: dict[str, Any]) -> bytes:
    return orjson.dumps(job, default=repr)  # A failed job's result is its exception.
