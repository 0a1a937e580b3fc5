"""Empties the trash of what has waited its thirty days."""

from services.core import Core
from services.hooks import WorkerHooks
from services.runtime import clock


async def sweep(core: Core) -> None:
    """It enqueues no job, which a full Redis would refuse just when room is wanted."""
    if (expired := await core.trash.expired(clock.milliseconds(clock.now()))) and not await core.db.is_restoring():
        for each in expired:
            if trashed := await core.trash.get(each.root):
                await core.trash.purge(trashed.encounter)


HOOKS = WorkerHooks(sweep=sweep)
