"""Where Fracas overrides a library's methods: each override still takes effect, and is still needed.

`tests/operations/test_cluster_outages.py` tries the cluster client on real nodes.
"""

import asyncio
import signal
from contextlib import asynccontextmanager

import pytest
import uvloop
from arq.worker import Worker
from fastapi import FastAPI
from redis.asyncio import Connection, Redis, RedisCluster
from redis.asyncio.cluster import ClusterNode
from redis.exceptions import ConnectionError, RedisClusterException, RedisError

from services.launch.web import listen, serve_http
from services.runtime.settings import CannotStart
from services.runtime.tasks import stop_tasks
from services.store.cluster import Cluster
from services.store.connections import single_redis


@pytest.mark.parametrize("command", [("HSET", "é", b"\xff", 3, 0.5), ("XGROUP CREATE", "feed", "workers", "0")])
def test_hiredis_packs_a_command_as_redis_py_would(command):
    ours = single_redis("redis://127.0.0.1").connection_pool.make_connection()
    assert b"".join(ours.pack_command(*command)) == b"".join(Connection().pack_command(*command))


@pytest.mark.parametrize("client, error", [(single_redis, ConnectionError), (Redis.from_url, RuntimeError)])
def test_only_our_connection_takes_a_write_just_after_closing_for_an_outage(scratch_redis, client, error):
    async def write_too_late():
        async with client(scratch_redis.url) as redis:
            connection = await redis.connection_pool.get_connection()
            connection._writer.transport.abort()
            await asyncio.sleep(0.01)
            await connection.send_command("PING")

    with pytest.raises(error):
        uvloop.run(write_too_late())


@pytest.mark.parametrize("client, error", [(Cluster, RedisError), (RedisCluster, RedisClusterException)])
async def test_only_our_cluster_client_keeps_its_first_node_and_fails_with_redis_error(client, error):
    with listen("127.0.0.1", 0) as silent:
        cluster = client(host="127.0.0.1", port=silent.getsockname()[1], socket_timeout=0.01)
        cluster.nodes_manager.startup_nodes.clear()  # As redis-py does to each node that fails.
        with pytest.raises(error) as raised:
            await cluster.execute_command("GET", "key")
        await cluster.aclose()
    ours = client is Cluster
    assert (isinstance(raised.value, RedisError), bool(cluster.nodes_manager.startup_nodes)) == (ours, ours)


async def test_a_node_that_is_dropped_while_connected_is_no_error(scratch_cluster, caplog):
    node = ClusterNode("127.0.0.1", scratch_cluster.nodes[0].port, response_callbacks={})
    await node.execute_command("PING")
    with pytest.warns(ResourceWarning, match="Unclosed ClusterNode"):
        node.__del__()
    await node.disconnect()
    assert not caplog.records


@pytest.mark.parametrize("method, job", [("finish_job", "known"), ("finish_failed_job", "unknown")])
async def test_an_outage_while_arq_finishes_a_job_is_only_a_warning(core, caplog, monkeypatch, method, job):
    reached = asyncio.Event()

    async def outage(*args, **named):
        reached.set()
        raise ConnectionError

    monkeypatch.setattr(Worker, method, outage)
    await core.jobs.enqueue(job)
    working = asyncio.create_task(core.jobs.work({"known": lambda: asyncio.sleep(0)}))
    await reached.wait()
    await stop_tasks([working])
    assert "Redis failed a job" in caplog.text
    assert {record.levelname for record in caplog.records} == {"WARNING"}


@pytest.mark.parametrize("ours", [True, False])
async def test_only_our_transaction_gives_its_connection_back_when_it_is_stopped_as_it_ends(core, monkeypatch, ours):
    queue = core.jobs._redis
    transaction = queue.pipeline() if ours else Redis.pipeline(queue)
    await transaction.watch("job")
    monkeypatch.setattr(connection := transaction.connection, "read_response", asyncio.Event().wait)
    ending = asyncio.create_task(transaction.reset())
    await asyncio.sleep(0.01)
    await stop_tasks([ending])
    kept, transaction.connection = transaction.connection, None
    assert kept is (None if ours else connection)


async def test_uvicorn_says_when_it_is_ready_and_leaves_signals_alone():
    app, ready, handler = FastAPI(), asyncio.Event(), signal.getsignal(signal.SIGTERM)
    app.state.stopping = asyncio.Event()
    with listen("127.0.0.1", 0) as listener:
        serving = asyncio.create_task(serve_http(app, listener, ready.set))
        await ready.wait()
        while_serving = signal.getsignal(signal.SIGTERM)
        await stop_tasks([serving])
    assert while_serving is handler


async def test_a_failure_to_start_keeps_its_message_and_logs_no_traceback(caplog):
    @asynccontextmanager
    async def failing(app):
        raise CannotStart("Redis has just gone.")
        yield

    with listen("127.0.0.1", 0) as listener, pytest.raises(CannotStart, match="just gone"):
        await serve_http(FastAPI(lifespan=failing), listener, pytest.fail)
    assert not caplog.records
