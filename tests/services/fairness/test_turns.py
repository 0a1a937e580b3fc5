import asyncio
import threading

from services.runtime import pacing
from services.runtime.pacing import LIGHT, THREADS, Asker, aside, aside_each, asker


def asking(key, place, work):
    async def ask():
        asker.set(Asker(key, place))
        return await aside(work)

    return asyncio.create_task(ask())


async def test_a_key_that_asks_for_much_holds_one_thread_and_its_tables_take_turns():
    go, done = threading.Event(), []
    flood = [asking("greedy", "a", lambda: go.wait(60) and done.append("a")) for _ in range(2 * THREADS)]
    neighbor = asking("greedy", "b", lambda: done.append("b"))
    await asking("modest", "c", lambda: done.append("c"))
    go.set()
    await asyncio.gather(*flood, neighbor)
    assert done[:4] == ["c", "a", "b", "a"]


async def test_only_light_work_is_done_on_the_loop():
    threads = [await aside(threading.get_ident, size) for size in (LIGHT, LIGHT + 1, None)]
    assert [thread == threading.get_ident() for thread in threads] == [True, False, False]


async def test_a_long_run_of_steps_gives_up_its_thread_between_turns(monkeypatch):
    monkeypatch.setattr(pacing, "TURN", -1)
    steps = iter(range(3))
    turns = aside_each(steps)
    assert (await anext(turns), next(steps), [step async for step in turns]) == (0, 1, [2])
