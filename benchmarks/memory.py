"""Redis's memory for each record, and each process's as encounters pile up."""

import asyncio

import psutil

from benchmarks.fights import Fight
from benchmarks.rig import Result, Service, serving
from benchmarks.wire import Connection
from services.core import Core, connected
from services.runtime.settings import Settings

MB = 10**6
CONNECTIONS = 20


async def measure() -> list[Result]:
    return [await _per_record(), *await _per_process()]


async def _per_record(fights: int = 200, records: int = 100) -> Result:
    with serving() as service:
        async with connected(Settings(redis_url=service.redis_url)) as core:
            await _play(service, core, CONNECTIONS, 2)
            before = (await core.db.client.info("memory"))["used_memory"]
            await _play(service, core, fights, records)
            for feed in core.feeds.all:  # As the worker would, a minute later.
                await core.feeds.trim(feed, linger_ms=0)
            each = ((await core.db.client.info("memory"))["used_memory"] - before) / (fights * records)
    measure = f"Redis for a record, all included, in fights of {records}"
    return Result(measure, f"{each:,.0f} bytes", "<= 1,500", each <= 1500)


async def _per_process() -> list[Result]:
    with serving() as service:
        async with connected(Settings(redis_url=service.redis_url)) as core:
            api = psutil.Process(service.pid)
            await _play(service, core, 1000, 4)
            (worker,) = (child for child in api.children() if "worker" in child.cmdline())
            few = [process.memory_info().rss / MB for process in (api, worker)]
            await _play(service, core, 9000, 4)
            many = [process.memory_info().rss / MB for process in (api, worker)]
    return [
        Result(
            f"the {name} at 10,000 encounters and at 1,000",
            f"{b:.0f} MB against {a:.0f}",
            "< 200, flat",
            b < min(200, a * 1.1),
        )
        for name, a, b in zip(("API", "worker"), few, many, strict=True)
    ]


async def _play(service: Service, core: Core, fights: int, records: int) -> None:
    async def some() -> None:
        connection = await Connection.open(service.port)
        for _ in range(fights // CONNECTIONS):
            fight = await Fight.create(connection)
            for _ in range(records - 1):
                await fight.act(connection)
        connection.close()

    await asyncio.gather(*(some() for _ in range(CONNECTIONS)))
    for _ in range(600):
        if not sum(await asyncio.gather(*map(core.feeds.backlog, core.feeds.all))):
            return
        await asyncio.sleep(0.1)
    raise RuntimeError("The worker did not catch up.")
