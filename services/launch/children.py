"""Child processes that are started again when they die, and stopped with their parent."""

import asyncio
import logging
import os
import signal
import subprocess
import threading
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from services.runtime.settings import CannotStart

log = logging.getLogger(__name__)

Process = subprocess.Popen[bytes]
GRACE = 10
"""Seconds that a process gets to stop by itself."""
FIRST_PAUSE, LONGEST_PAUSE = 0.1, 10.0


@asynccontextmanager
async def kept_running(name: str, start: Callable[[], Awaitable[Process]]) -> AsyncIterator[None]:
    process = await start()

    async def restart_for_ever() -> None:
        nonlocal process
        pause = FIRST_PAUSE
        while True:
            began = time.monotonic()
            while process.poll() is None:  # noqa: ASYNC110 (waiting would tie up a thread for good)
                await asyncio.sleep(0.2)
            await stop(process)
            log.warning(f"The {name} stopped; starting it again", extra={"status": process.returncode})
            pause = FIRST_PAUSE if time.monotonic() - began > LONGEST_PAUSE else min(2 * pause, LONGEST_PAUSE)
            await asyncio.sleep(pause)
            try:
                process = await start()
            except (CannotStart, OSError) as error:
                log.error(str(error))

    restarting = asyncio.create_task(restart_for_ever())
    try:
        yield
    finally:
        restarting.cancel()
        await asyncio.wait([restarting])
        await stop(process)


async def stop(process: Process) -> None:
    process.terminate()
    try:
        await asyncio.to_thread(process.wait, GRACE)
    except subprocess.TimeoutExpired:
        log.warning("A child process would not stop, and was killed", extra={"pid": process.pid})
        process.kill()
        await asyncio.to_thread(process.wait)
    if process.stdin:
        process.stdin.close()


def end_with_parent() -> None:
    """For a child whose standard input is a pipe from its parent, which closes however the parent dies."""

    def watch() -> None:
        os.read(0, 1)
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(GRACE)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
