"""How long work lets other requests through.

Work that comes in small pieces rests between them, with a `Pace`. One piece that is large is done `aside`, in a thread.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from time import perf_counter
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary

SLICE, LONG_PIECE = 0.001, 0.005
LIGHT = 2**16
"""Work on up to this many bytes of JSON takes a few milliseconds at most, and stays on the event loop."""
THREADS, THREADS_A_KEY = 6, 2
TURN = 0.02
"""Seconds for which `aside_each` keeps its thread."""

T = TypeVar("T")


class Pace:
    """Await `rest` between two pieces of work."""

    def __init__(self) -> None:
        self._since = perf_counter()

    async def rest(self) -> None:
        if (worked := perf_counter() - self._since) > SLICE:
            # A request needs several turns of the loop, and should not wait for a long piece in each.
            await asyncio.sleep(LONG_PIECE if worked > LONG_PIECE else 0)
            self._since = perf_counter()


class Asker(NamedTuple):
    """Whom work is for."""

    key: str
    """The API key that owns the fight, or else the caller."""
    place: str
    """The token, and the fight that it asks about."""


asker: ContextVar[Asker] = ContextVar("asker", default=Asker("", ""))  # noqa: B039
_threads = ThreadPoolExecutor(THREADS, "aside")
_turns: WeakValueDictionary[str | Asker, asyncio.Semaphore] = WeakValueDictionary()


async def aside(work: Callable[[], T], size: int | None = None) -> T:
    """Does work that touches neither the loop nor Redis. With a `size` in bytes that is light, it is done on the spot.

    However much they ask for, one token at one fight has one thread at a time, and a key has two for all of those.
    """
    if size is not None and size <= LIGHT:
        return work()
    who = asker.get()
    own = _turns.setdefault(who, asyncio.Semaphore())
    async with own, _turns.setdefault(who.key, asyncio.Semaphore(THREADS_A_KEY)):
        return await asyncio.get_running_loop().run_in_executor(_threads, work)


async def aside_each(items: Iterator[T]) -> AsyncIterator[T]:
    """Draws from an iterator whose steps may be long, a turn's worth at a time."""

    def some() -> list[T]:
        drawn, until = [], perf_counter() + TURN
        for item in items:
            drawn.append(item)
            if perf_counter() > until:
                break
        return drawn

    while drawn := await aside(some):
        for item in drawn:
            yield item
