"""The worker process: it reads the feeds, runs the sweeps and works on jobs. Any number may run."""

import asyncio
import logging
import secrets
import socket
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial

from services.core import Core, connected
from services.hooks import WorkerHooks
from services.runtime.settings import Settings
from services.runtime.tasks import stop_tasks
from services.simulations import hooks as simulations
from services.store.errors import RedisError
from services.store.jobs import Job
from services.webhooks import hooks as webhooks
from services.worker import bots, deadlines, heartbeat, rebuild, trash
from services.worker.consumer import ABANDONED_MS, Consumer

log = logging.getLogger(__name__)

ALL_HOOKS = (
    rebuild.HOOKS,
    deadlines.HOOKS,
    simulations.HOOKS,
    heartbeat.HOOKS,
    webhooks.HOOKS,
    trash.HOOKS,
    bots.HOOKS,
)
SWEEP_SECONDS, TIDY_SECONDS, RETRY_SECONDS = 1.0, 15.0, 0.5
DEPARTED_MS = 3_600_000


async def run_worker(settings: Settings, stop: asyncio.Event) -> None:
    async with connected(settings) as core:
        await work(core, stop)


async def work(
    core: Core, stop: asyncio.Event, all_hooks: Sequence[WorkerHooks] = ALL_HOOKS, abandoned_ms: int = ABANDONED_MS
) -> None:
    consumer = Consumer(core, f"{socket.gethostname()}-{secrets.token_hex(4)}", all_hooks, abandoned_ms)
    jobs = {name: partial(_unless_restoring, job, core) for hooks in all_hooks for name, job in hooks.jobs.items()}
    with suppress(RedisError):  # Reading tries again.
        await core.feeds.join()
    loops = [
        *(_repeat(partial(consumer.read, feeds), 0) for feeds in core.feeds.groups),
        *(_repeat(partial(hooks.sweep, core), SWEEP_SECONDS) for hooks in all_hooks if hooks.sweep),
        _repeat(consumer.take_over, abandoned_ms / 2000),
        _repeat(partial(_tidy, core), TIDY_SECONDS),
        *([_repeat(partial(core.jobs.work, jobs), 0)] if jobs else []),
    ]
    tasks = [asyncio.create_task(loop) for loop in loops]
    try:
        await stop.wait()
    finally:
        await stop_tasks(tasks)
        await consumer.stop()


async def _unless_restoring(job: Job, core: Core, *args: str | int) -> None:
    """During a restore, a job would treat what is not there yet as deleted. The sweeps enqueue it again later."""
    if not await core.db.is_restoring():
        await job(core, *args)


async def _tidy(core: Core) -> None:
    if await core.db.is_restoring():
        log.warning("Webhooks, deadlines, simulations and rebuilds wait for `fracas restore` to finish")
    for feed in core.feeds.all:
        await core.feeds.trim(feed)
        await core.feeds.forget_idle_consumers(feed, DEPARTED_MS)
    await rebuild.rebuild_if_outdated(core)  # Last, since a full Redis refuses it.


async def _repeat(task: Callable[[], Awaitable[None]], pause: float) -> None:
    """Runs a task for ever. A failure is logged once and retried, and does not stop the other tasks."""
    failing = False
    while True:
        try:
            await task()
            failing = False
        except Exception as error:
            if not failing:
                log.warning("Will try again", extra={"error": error}, exc_info=not isinstance(error, RedisError))
            failing = True
        await asyncio.sleep(RETRY_SECONDS if failing else pause)
