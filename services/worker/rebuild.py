"""Throws the projections and snapshots away, one encounter at a time, and folds them again from the log."""

import logging
import time

from redis.exceptions import RedisError

from events.store import keys
from events.store.rebuilds import Rebuilds
from events.store.receipts import Gone
from projections.moment import VERSION
from services.core import Core
from services.worker.duty import Duty
from services.worker.projector import project

log = logging.getLogger(__name__)

SLICE_SECONDS = 5


async def rebuild_if_outdated(core: Core) -> None:
    """After an upgrade that changed the reducers, nobody has to remember to rebuild."""
    if int(await core.db.call("GET", keys.PROJECTIONS_VERSION) or 0) < VERSION:
        await Rebuilds(core.db).owe_all()
        await core.db.call("SET", keys.PROJECTIONS_VERSION, VERSION)


async def sweep(core: Core) -> None:
    for partition in await Rebuilds(core.db).owed():
        await core.jobs.ask("rebuild", partition, once=partition)


async def _rebuild(core: Core, partition: str) -> None:
    rebuilds, until = Rebuilds(core.db), time.monotonic() + SLICE_SECONDS
    while time.monotonic() < until and (id := await rebuilds.next(partition)):
        await core.derived.discard(id)
        core.history.forget(id)
        try:
            await project(core, id)
            await core.feeds.wake(id)  # After a restore, deadlines and webhooks may be behind the log too.
        except Gone:
            pass
        except RedisError:
            raise
        except Exception as error:
            log.exception("Parked an encounter", extra={"encounter": id})
            await core.feeds.park(id, error)
        await rebuilds.done(id)


DUTY = Duty(jobs={"rebuild": _rebuild}, sweep=sweep)
