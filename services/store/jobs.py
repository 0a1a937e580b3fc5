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
from arq.constants import job_key_prefix
from arq.utils import poll
from arq.worker import Worker, func
from redis.asyncio.client import Pipeline
from redis.exceptions import RedisClusterException, RedisError

from services.runtime.tasks import stop_tasks
from services.store.connections import single_redis

log = logging.getLogger(__name__)

QUEUE = "fracas:jobs"
KEY_SAMPLES = (QUEUE, f"{job_key_prefix}sample")
"""One of each kind of key that the queue's transactions touch."""
PULSE = f"{QUEUE}:pulse"
PULSE_SECONDS = 30
"""How long a job that has run shows that the queue works."""
POLL_SECONDS = 0.1
JOB_SECONDS = 30
"""The longest that one job may run. Longer work is done in slices, a job for each."""
WORK_SECONDS = JOB_SECONDS - 8
"""When a job of such work starts nothing new, so that it can finish in time."""

Job = Callable[..., Awaitable[None]]


class Jobs:
    def __init__(self, url: str) -> None:
        pool = single_redis(url).connection_pool
        self._redis = _Queue(pool, job_serializer=_encode, job_deserializer=orjson.loads, default_queue_name=QUEUE)

    async def enqueue(self, name: str, *args: str | int, once: str | None = None, delay: float = 0) -> None:
        """While a job with the same `once` is waiting or running, another is not queued."""
        await self._redis.enqueue_job(name, *args, _job_id=once and f"{name}:{once}", _defer_by=delay or None)

    async def depth(self) -> int:
        return int(await self._redis.zcard(QUEUE))

    async def note_pulse(self) -> None:
        await self._redis.set(PULSE, "", ex=PULSE_SECONDS)

    async def since_pulse(self) -> float | None:
        """Seconds since a job last noted the pulse. None if that is too long ago."""
        left = await self._redis.pttl(PULSE)
        return PULSE_SECONDS - left / 1000 if left > 0 else None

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


class _Queue(ArqRedis):
    def pipeline(self, transaction: bool = True, shard_hint: str | None = None) -> Pipeline:
        return _Transaction(self.connection_pool, self.response_callbacks, transaction, shard_hint)


class _Transaction(Pipeline):
    async def reset(self) -> None:
        """Interrupted in its UNWATCH, redis-py's closes the connection but keeps it, and later logs an error."""
        reset: Callable[[], Awaitable[None]] = super().reset
        try:
            await reset()
        except BaseException:
            self.watching = False
            await reset()
            raise


class _Worker(Worker):
    async def main(self) -> None:
        """arq's own begins with INFO, which the usual ACL forbids."""
        async for _ in poll(self.poll_delay_s):
            await self._poll_iteration()

    # arq runs these two shielded and may never await them, so asyncio would log an outage as a bug. It has no hook.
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
