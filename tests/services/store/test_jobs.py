"""An outage of Redis is worth a warning, and a bug in a job an error."""

import asyncio

import pytest
from redis.exceptions import ConnectionError

from services.runtime.tasks import stop_tasks


@pytest.mark.parametrize("error, level", [(ConnectionError, "WARNING"), (KeyError, "ERROR")])
async def test_a_failed_job_is_logged_by_its_cause(core, caplog, error, level):
    async def job():
        raise error("failed")

    await core.jobs.enqueue("job")
    working = asyncio.create_task(core.jobs.work({"job": job}))
    while await core.jobs.depth():  # noqa: ASYNC110
        await asyncio.sleep(0.02)
    await stop_tasks([working])
    assert [record.levelname for record in caplog.records] == [level]
