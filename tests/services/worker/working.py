"""A worker in this process, and fights for it."""

import asyncio
from contextlib import asynccontextmanager

from services.access.callers import ADMIN
from services.worker.main import work

RULING = {"type": "ruling", "note": "So it is."}


async def fight(core, records=3):
    id = (await core.referee.create(ADMIN, {"system": "duel", "combatants": [{"name": "Kara"}]})).encounter.id
    for _ in range(records - 1):
        await core.referee.act(ADMIN, id, RULING)
    return id


@asynccontextmanager
async def working(core, *all_hooks):
    stop = asyncio.Event()
    worker = asyncio.create_task(work(core, stop, all_hooks, abandoned_ms=50))
    try:
        yield
    finally:
        stop.set()
        await worker


async def until(check):
    async with asyncio.timeout(60):
        while not await check():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def drained(core):
    async def empty():
        return not sum(await asyncio.gather(*map(core.feeds.backlog, core.feeds.all)))

    await until(empty)
