"""Stopping background tasks."""

import asyncio
from collections.abc import Iterable
from typing import Any


async def stop_tasks(tasks: Iterable[asyncio.Task[Any]]) -> None:
    """Cancels until they have ended: on Python 3.11, redis-py loses a cancellation that lands as a write finishes."""
    running = set(tasks)
    while running:
        for task in running:
            task.cancel()
        ended, running = await asyncio.wait(running, timeout=0.5)
        await asyncio.gather(*ended, return_exceptions=True)
