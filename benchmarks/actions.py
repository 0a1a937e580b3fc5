"""Real actions over HTTP, with the worker running, beside a bare route on the same Redis."""

import asyncio
import socket
import time
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from statistics import median

from benchmarks.fights import Fight
from benchmarks.rig import TOKEN, Result, running, serving
from benchmarks.table import Table
from benchmarks.wire import Connection

CONNECTIONS, ROUNDS, SECONDS = 32, 5, 2.0
_ACTION = {"type": "strike", "actor": "kara", "target": "ogre"}
_LEAST_RATIOS = {"the admin token": 0.75, "an API key": 0.75, "seats at a table of twelve": 0.4}

Client = Callable[[], Awaitable[object]]


async def measure() -> list[Result]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        bare_port = free.getsockname()[1]
    with serving() as service, running("-m", "benchmarks.bare", str(bare_port), service.redis_url):
        key = (await (await Connection.open(service.port)).post("/v1/keys", {}))["token"]
        rivals = [
            [await _bare_client(bare_port, number) for number in range(CONNECTIONS)],
            [await player(service.port, TOKEN) for _ in range(CONNECTIONS)],
            [await player(service.port, key) for _ in range(CONNECTIONS)],
            [await _table(service.port) for _ in range(CONNECTIONS)],
        ]
        (bare_rate, *rates), (bare_wait, *waits) = await compare(rivals)
    results = []
    for (token, least), rate, wait in zip(_LEAST_RATIOS.items(), rates, waits, strict=True):
        busy, quiet = rate / bare_rate, wait / bare_wait
        name = f"actions a second, {CONNECTIONS} connections, {token}"
        results.append(Result(name, f"{rate:,.0f} against {bare_rate:,.0f}: {busy:.2f}", f">= {least}", busy >= least))
        figures = f"{wait:.2f} ms against {bare_wait:.2f}: {quiet:.2f}"
        results.append(Result(f"median latency, one client, {token}", figures, "<= 2", quiet <= 2))
    return results


async def compare(rivals: Sequence[Sequence[Client]]) -> tuple[list[float], list[float]]:
    """Each rival's requests a second with all its clients, and its median milliseconds with one."""
    # The rivals take turns, so that a busy spell on the machine falls on all of them.
    crowds = [[await _drive(clients) for clients in rivals] for _ in range(ROUNDS)]
    alone = [[await _drive(clients[:1]) for clients in rivals] for _ in range(ROUNDS)]
    rates = [median(len(each) / SECONDS for each in turns) for turns in zip(*crowds, strict=True)]
    return rates, [median(median(each) * 1000 for each in turns) for turns in zip(*alone, strict=True)]


async def _bare_client(port: int, number: int) -> Client:
    return partial((await Connection.open(port)).post, f"/append/{number}", _ACTION)


async def player(port: int, token: str) -> Client:
    connection = await Connection.open(port, token)
    return partial((await Fight.create(connection)).act, connection)


async def _table(port: int) -> Client:
    return (await Table.create(await Connection.open(port))).act


async def _drive(clients: Sequence[Client]) -> list[float]:
    """How long each request took."""
    waits: list[float] = []
    until = time.perf_counter() + SECONDS

    async def keep_asking(client: Client) -> None:
        while (began := time.perf_counter()) < until:
            await client()
            waits.append(time.perf_counter() - began)

    await asyncio.gather(*map(keep_asking, clients))
    await asyncio.sleep(0.5)  # The worker finishes before the next rival's turn.
    return waits
