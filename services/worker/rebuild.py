"""Throws the projections and snapshots away, one encounter at a time, and folds them again from the log."""

import asyncio
import logging
from contextlib import suppress

from redis.exceptions import RedisError

from projections.fold.moment import VERSION
from services.core import Core
from services.hooks import WorkerHooks
from services.runtime.jobs import WORK_SECONDS
from services.simulations.manager import SimulationManager
from services.store import keys
from services.store.rebuilds import Rebuilds
from services.store.receipts import Gone
from services.worker.projector import project

log = logging.getLogger(__name__)


async def rebuild_if_outdated(core: Core) -> None:
    """After an upgrade that changed the reducers, nobody has to remember to rebuild."""
    if int(await core.db.call("GET", keys.PROJECTIONS_VERSION) or 0) < VERSION:
        await Rebuilds(core.db).owe_all()
        await core.db.call("SET", keys.PROJECTIONS_VERSION, VERSION)


async def sweep(core: Core) -> None:
    for partition in await Rebuilds(core.db).owed():
        await core.jobs.enqueue("rebuild", partition, once=partition)


async def _rebuild(core: Core, partition: str) -> None:
    """A long log may take many jobs. Each goes on from the slices that the last one stored."""
    rebuilds = Rebuilds(core.db)
    with suppress(TimeoutError):
        async with asyncio.timeout(WORK_SECONDS):
            while id := await rebuilds.begun(partition) or await _begin_next(core, rebuilds, partition):
                await _fold_again(core, id)
                await rebuilds.done(id)


async def _begin_next(core: Core, rebuilds: Rebuilds, partition: str) -> str | None:
    if id := await rebuilds.next(partition):
        await core.derived.discard(id)
        core.history.forget(id)
        await rebuilds.begin(id)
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
