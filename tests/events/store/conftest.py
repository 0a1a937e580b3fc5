"""One suite for every store: each test here runs on fakeredis and on a real server."""

import pytest
from fakeredis import FakeAsyncRedis, FakeServer

from events.store.database import Database


@pytest.fixture(params=["fakeredis", "redis"])
async def db(request):
    if request.param == "fakeredis":
        database = await Database.open(FakeAsyncRedis(server=FakeServer()))
    else:
        server = request.getfixturevalue("scratch_redis")
        with server.client() as client:
            client.flushall()
        database = await Database.connect(server.url)
    yield database
    await database.close()
