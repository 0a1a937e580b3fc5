"""How long after an action is sent its watchers and its projection have it."""

import asyncio
import time

from benchmarks.fights import Fight
from benchmarks.rig import Result, percentile, serving
from benchmarks.wire import Connection

FIGHTS, WATCHERS_EACH, SECONDS = 200, 5, 20
"""Each fight has one action a second."""


class Timings:
    def __init__(self) -> None:
        self.sent: dict[tuple[str, int], float] = {}
        self.delivered: list[float] = []
        self.projected: list[float] = []


async def measure() -> list[Result]:
    timings = Timings()
    with serving() as service:
        connections = [await Connection.open(service.port) for _ in range(FIGHTS)]
        fights = [await Fight.create(connection) for connection in connections]
        streams = []
        for fight, connection in zip(fights, connections, strict=True):
            seats = [{"role": "gm"}, *({"role": "player", "combatants": [id]} for id in ("kara", "ogre"))]
            for seat in seats + [{"role": "spectator"}] * (WATCHERS_EACH - len(seats)):
                stream = await Connection.open(
                    service.port, (await connection.post(f"{fight.path}/seats", seat))["token"]
                )
                await stream.send("GET", f"{fight.path}/stream?after=1")
                streams.append((fight, stream))
        await asyncio.sleep(1)
        async with asyncio.timeout(SECONDS * 3), asyncio.TaskGroup() as tasks:
            for number, (fight, connection) in enumerate(zip(fights, connections, strict=True)):
                tasks.create_task(_play(fight, connection, time.perf_counter() + number / FIGHTS, timings))
            for fight, stream in streams:
                tasks.create_task(_watch(fight, stream, timings))
    load = f"{len(streams):,} watchers of {FIGHTS} fights at {FIGHTS} actions a second"
    return [_result(f"delivery to {load}", timings.delivered), _result("projection lag, meanwhile", timings.projected)]


async def _play(fight: Fight, connection: Connection, start: float, timings: Timings) -> None:
    for second in range(SECONDS):
        # Timed from when it was due, so that a stall cannot hide by delaying the next action.
        timings.sent[fight.path, fight.view["seq"] + 1] = due = start + second
        await asyncio.sleep(due - time.perf_counter())
        await fight.act(connection)
        if (second + int(start * FIGHTS)) % 4 == 0:  # Asking is load too, so a quarter are sampled.
            await connection.get(f"{fight.path}/projections/hp?min_seq={fight.view['seq']}")
            timings.projected.append(time.perf_counter() - due)


async def _watch(fight: Fight, stream: Connection, timings: Timings) -> None:
    seq = 1
    while seq <= SECONDS:
        if (line := await stream.reader.readline()).startswith(b"id:"):
            seq += 1
            assert int(line[3:]) == seq, "a gap or a repeat"
            timings.delivered.append(time.perf_counter() - timings.sent[fight.path, seq])
    stream.close()


def _result(measure: str, seconds: list[float]) -> Result:
    median, p99 = (percentile(seconds, share) * 1000 for share in (0.5, 0.99))
    return Result(measure, f"p99 {p99:.0f} ms, median {median:.0f} ms", "p99 < 100 ms", p99 < 100)
