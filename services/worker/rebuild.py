"""Throws the projections and snapshots away, one encounter at a time, and folds them again from the log."""

import asyncio
import logging
from contextlib import suppress

from projections.fold.moment import VERSION
from services.core import Core
from services.hooks import WorkerHooks
from services.simulations.manager import SimulationManager
from services.store.errors import Gone, RedisError
from services.store.jobs import WORK_SECONDS
from services.worker.projector import project

log = logging.getLogger(__name__)


async def rebuild_if_outdated(core: Core) -> None:
    """Starts a rebuild if an upgrade has changed the reducers."""
    if await core.rebuilds.version() < VERSION:
        await core.rebuilds.owe_all_for(VERSION)


async def sweep(core: Core) -> None:
    for partition in await core.rebuilds.owed():
        await core.jobs.enqueue("rebuild", partition, once=partition)


async def _rebuild(core: Core, partition: str) -> None:
    """A long log may take many jobs. Each goes on from the slices that the last one stored."""
    with suppress(TimeoutError):
        async with asyncio.timeout(WORK_SECONDS):
            while id := await core.rebuilds.begun(partition) or await _begin_next(core, partition):
                await _fold_again(core, id)
                await core.rebuilds.done(id)


async def _begin_next(core: Core, partition: str) -> str | None:
    if id := await core.rebuilds.next(partition):
        await core.derived.discard(id)
        core.history.forget(id)
        await core.rebuilds.begin(id)
    return id


async def _fold_again(core: Core, id: str) -> None:
    try:
        await project(core, id)
        # After a restore, deadlines, webhooks and simulations may be behind the log too.
        await core.feeds.wake(id)
        await SimulationManager(core).resume(id)
    except Gone:
        pass
    except RedisError:
        raise
    except Exception as error:
        log.exception("Parked an encounter", extra={"encounter": id})
        await core.feeds.park(id, error)


HOOKS = WorkerHooks(jobs={"rebuild": _rebuild}, sweep=sweep)
