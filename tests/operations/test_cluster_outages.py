"""The store while its cluster is in trouble. Callers know one kind of failure, `RedisError`, and then it recovers."""

import asyncio

import pytest
from redis import RedisError

from services.store.database import Database
from services.store.feeds import Feeds
from tests.harness.cluster import cluster_node, redis_cluster
from tests.services.store.logs import begun, grown, read, records


@pytest.fixture
def cluster(tmp_path):
    with redis_cluster(tmp_path, "appendonly yes", "appendfsync always") as started:
        yield started


@pytest.fixture
async def db(cluster):
    database = await Database.connect(cluster.url, cluster=True)
    await Feeds(database).join()
    yield database
    await database.close()


async def traffic(db):
    """The errors of what a worker has under way at once: a blocking read of each feed, lone commands and a batch."""
    feeds = Feeds(db)
    outcomes = await asyncio.gather(
        *(feeds.read(group, "reader", 100) for group in feeds.groups),
        *(feeds.take_over(feed, "reader", 60_000) for feed in feeds.all),
        *(db.call("XLEN", feed) for feed in feeds.all),
        return_exceptions=True,
    )
    return [outcome for outcome in outcomes if isinstance(outcome, Exception)]


async def recovers(db):
    for _ in range(300):
        if not (errors := await traffic(db)):
            return
        assert all(isinstance(error, RedisError) for error in errors), errors
        await asyncio.sleep(0.1)
    raise errors[0]


async def test_play_goes_on_after_every_node_has_been_down(cluster, db):
    encounter, entries = await begun(db, 3)
    under_way = asyncio.create_task(traffic(db))
    await asyncio.sleep(0.05)
    for node in cluster.nodes:
        node.kill()
    errors = [*await under_way, *await traffic(db)]
    assert errors and all(isinstance(error, RedisError) for error in errors), errors

    for node in cluster.nodes:
        node.start()
    cluster.wait_until_up()
    await recovers(db)
    entries = await grown(db, encounter, entries, 5)
    assert await read(db, encounter) == records(entries)


async def test_a_replica_takes_over_from_the_very_node_that_the_url_names(cluster, db, tmp_path):
    fights = [await begun(db, 3, partition) for partition in db.partitions]
    with cluster_node(tmp_path / "replica") as replica:
        cluster.add_replica(replica, cluster.nodes[0])
        cluster.nodes[0].kill()
        assert all(isinstance(error, RedisError) for error in await traffic(db))
        with replica.client() as client:
            client.execute_command("CLUSTER", "FAILOVER", "TAKEOVER")
        await recovers(db)
        for encounter, entries in fights:
            entries = await grown(db, encounter, entries, 4)
            assert await read(db, encounter) == records(entries)
