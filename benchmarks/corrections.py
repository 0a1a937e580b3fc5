"""Carrying the records after a correction, and what that does to another table's actions meanwhile."""

import asyncio
import time
from statistics import median

from benchmarks.fights import Fight
from benchmarks.rig import Result, percentile, serving
from benchmarks.wire import Connection

CARRIED, SAMPLES, IDLE_ACTIONS = 200, 9, 300
FORGOTTEN = {"type": "adjust", "actor": "ogre", "add": {"sdc": 5}}


async def _timed_action(fight: Fight, connection: Connection) -> float:
    began = time.perf_counter()
    await fight.act(connection)
    return (time.perf_counter() - began) * 1000


async def _timed_correction(fight: Fight, connection: Connection, record: int) -> tuple[float, int]:
    """With the seq that the record then has."""
    began = time.perf_counter()
    report = (await connection.post(f"{fight.path}/amendments", {"record": record, "before": [FORGOTTEN]}))["amendment"]
    assert len(report["carried"]) == CARRIED, report["stopped"]
    return (time.perf_counter() - began) * 1000, report["carried"][0]["to"]


async def measure() -> list[Result]:
    with serving() as service:
        gm, neighbor = await Connection.open(service.port), await Connection.open(service.port)
        fight, other = await Fight.create(gm), await Fight.create(neighbor)
        for _ in range(CARRIED + 1):
            await fight.act(gm)
        idle = [await _timed_action(other, neighbor) for _ in range(IDLE_ACTIONS)]
        record, alone, beside = 3, [], []
        for _ in range(SAMPLES):
            taken, record = await _timed_correction(fight, gm, record)
            alone.append(taken)
            correcting = asyncio.create_task(_timed_correction(fight, gm, record))
            while not correcting.done():
                beside.append(await _timed_action(other, neighbor))
            _, record = correcting.result()
        gm.close()
        neighbor.close()
    carrying, playing = median(alone), CARRIED * median(idle)
    waits = f"{percentile(beside, 0.99):.1f} ms against {percentile(idle, 0.99):.1f}"
    return [
        Result(
            f"carrying {CARRIED} records, and posting as many actions",
            f"{carrying:.0f} ms against {playing:.0f}: {carrying / playing:.2f}",
            "< 1000 ms",
            carrying < 1000,
        ),
        Result("another table's action at the 99th percentile, during a correction and not", waits),
    ]
