import asyncio
import threading

from services.runtime import pacing
from services.runtime.pacing import LIGHT, THREADS, Asker, aside, aside_each, asker


def asking(key, place, work):
    async def ask():
        asker.set(Asker(key, place))
        return await aside(work)

    return asyncio.create_task(ask())


async def test_neither_a_key_nor_one_of_its_tables_can_take_every_thread():
    go = threading.Event()
    flood = [asking("greedy", "a", go.wait) for _ in range(THREADS)]
    try:
        assert await asyncio.wait_for(asking("greedy", "b", lambda: "a neighbor"), 60) == "a neighbor"
        flood += [asking("greedy", str(table), go.wait) for table in range(THREADS)]
        assert await asyncio.wait_for(asking("modest", "c", lambda: "another key"), 60) == "another key"
    finally:
        go.set()
    await asyncio.gather(*flood)


async def test_only_light_work_is_done_on_the_loop():
    threads = [await aside(threading.get_ident, size) for size in (LIGHT, LIGHT + 1, None)]
    assert [thread == threading.get_ident() for thread in threads] == [True, False, False]


async def test_a_long_run_of_steps_gives_up_its_thread_between_turns(monkeypatch):
    monkeypatch.setattr(pacing, "TURN", -1)
    steps = iter(range(3))
    turns = aside_each(steps)
    assert (await anext(turns), next(steps), [step async for step in turns]) == (0, 1, [2])
