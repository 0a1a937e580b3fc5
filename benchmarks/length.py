"""Reading at a seq, rewinding and forking, with nothing cached, in a long fight beside a short one."""

import random
import time
from collections.abc import Awaitable, Callable
from statistics import fmean

from benchmarks.fights import play_on, played
from benchmarks.rig import Result, serving
from events.timeline import Fork, Rewind
from services.access.callers import ADMIN
from services.core import Core, connected
from services.runtime.settings import Settings

SHORT, LONG, SAMPLES = 100, 10_000, 64


async def _read(core: Core, id: str, seq: int) -> object:
    return await core.history.moment(await core.history.latest(id), seq)


async def _rewind(core: Core, id: str, seq: int) -> object:
    return await core.referee.rewind(ADMIN, id, "rewind", {"to": seq}, Rewind(to=seq))


async def _fork(core: Core, id: str, seq: int) -> object:
    return await core.referee.fork(ADMIN, await core.history.latest(id), {"at": seq}, Fork(at=seq))


OPERATIONS: dict[str, Callable[[Core, str, int], Awaitable[object]]] = {"read": _read, "fork": _fork, "rewind": _rewind}


async def measure() -> list[Result]:
    results, rng = [], random.Random(1)
    with serving() as service:
        async with connected(Settings(redis_url=service.redis_url)) as core:
            long = await played(core, LONG)
            for name, operation in OPERATIONS.items():
                costs: dict[int, list[float]] = {SHORT: [], LONG: []}
                for sample in range(SAMPLES):
                    await play_on(core, long, 1)  # Both heads pass through every distance from a snapshot.
                    for length, id in ((SHORT, await played(core, SHORT + sample % 16)), (LONG, long)):
                        cold = Core(core.settings, core.db, core.jobs)
                        began = time.perf_counter()
                        await operation(cold, id, rng.randint(2, length))
                        costs[length].append((time.perf_counter() - began) * 1000)
                ratio = fmean(costs[LONG]) / fmean(costs[SHORT])
                figures = f"{fmean(costs[LONG]):.2f} ms against {fmean(costs[SHORT]):.2f}: {ratio:.2f}"
                results.append(Result(f"a cold {name} at {LONG:,} records and at {SHORT}", figures, "<= 2", ratio <= 2))
    return results
