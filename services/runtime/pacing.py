"""Lets other requests run during long work on the event loop."""

import asyncio
from time import perf_counter

SLICE = 0.001


class Pace:
    """Await `rest` between two pieces of work. A thread would be worse: it holds the interpreter 5 ms at a time."""

    def __init__(self) -> None:
        self._until = perf_counter() + SLICE

    async def rest(self) -> None:
        if perf_counter() > self._until:
            await asyncio.sleep(0)
            self._until = perf_counter() + SLICE
