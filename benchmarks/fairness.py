"""How long one key's actions wait while another makes the heaviest legal requests, one at a time."""

import asyncio
import time
from statistics import median

import httpx

from benchmarks.fights import Fight, played
from benchmarks.heaviest import requests
from benchmarks.rig import TOKEN, Result, serving
from benchmarks.wire import Connection
from services.core import connected
from services.runtime.settings import Settings

LONG, IDLE_SAMPLES, TARGET, LISTED = 3000, 300, 100, 5


async def measure() -> list[Result]:
    with serving() as service:
        async with connected(Settings(redis_url=service.redis_url)) as core:
            long_fight = await played(core, LONG)
        other = await Connection.open(service.port)
        other.token = (await other.post("/v1/keys", {}))["token"]
        fight = await Fight.create(other)

        async def wait() -> float:
            began = time.perf_counter()
            await fight.act(other)
            return (time.perf_counter() - began) * 1000

        idle = median([await wait() for _ in range(IDLE_SAMPLES)])
        worst: dict[str, float] = {}
        headers = {"Authorization": f"Bearer {TOKEN}"}
        with httpx.Client(base_url=f"http://127.0.0.1:{service.port}", headers=headers, timeout=120) as http:
            for heavy in requests(http, long_fight):
                other.close()  # It may have lapsed while the request was being set up.
                other = await Connection.open(service.port, other.token)
                sending = asyncio.ensure_future(asyncio.to_thread(heavy.send, http))
                while not sending.done():
                    worst[heavy.name] = max(worst.get(heavy.name, 0), await wait())
                    await asyncio.sleep(0.005)
                await sending
        other.close()
    ranked = sorted(worst.items(), key=lambda pair: -pair[1])
    longest = ranked[0][1]
    line = f"another key's worst wait during any one of {len(worst)} legal requests, against its idle median"
    return [
        Result(
            line, f"{longest:.0f} ms against {idle:.2f}: {longest / idle:.0f}", f"< {TARGET}", longest / idle < TARGET
        ),
        *(Result(f"during {name}", f"{ms:.0f} ms: {ms / idle:.0f}") for name, ms in ranked[:LISTED]),
    ]
