"""One suite for every store: each test here runs on fakeredis, on a real server and on a real cluster."""

import pytest
from fakeredis import FakeAsyncRedis, FakeServer

from services.store.database import Database


@pytest.fixture(params=["fakeredis", "redis", "cluster"])
async def db(request):
    if request.param == "fakeredis":
        database = await Database.open(FakeAsyncRedis(server=FakeServer()))
    elif request.param == "cluster":
        cluster = request.getfixturevalue("scratch_cluster")
        cluster.empty()
        database = await Database.connect(cluster.url, cluster=True)
    else:
        server = request.getfixturevalue("scratch_redis")
        with server.client() as client:
            client.flushall()
        database = await Database.connect(server.url)
    yield database
    await database.close()
