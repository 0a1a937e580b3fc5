import asyncio
from contextlib import suppress

from services.runtime.tasks import stop_tasks


async def test_a_task_that_loses_its_first_cancellation_is_still_stopped():
    async def deaf_once():
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        await asyncio.Event().wait()

    task = asyncio.create_task(deaf_once())
    await asyncio.sleep(0)
    await stop_tasks([task])
    assert task.cancelled()
