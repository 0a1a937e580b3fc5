"""A data folder outlives the server program that made it. These run Redis 7.0, Redis 8 and Valkey."""

import asyncio
import shutil
from contextlib import contextmanager

import pytest
from redis import Redis

from services.launch import install
from services.launch.private_redis import private_redis
from services.runtime.settings import CannotStart
from tests.harness import redis_server
from tests.harness.api import Api, Fight
from tests.harness.programs import SERVERS, server_program
from tests.harness.service import fracas, serving
from tests.harness.waiting import eventually

# Each kind of key that Fracas stores, and each state that a feed can be in.
WRITES = """
SET {0}:receipt value EX 100000
HSET {0}:head seq 1 hash abc
EXPIRE {0}:head 100000
RPUSH {0}:family a b
SADD {0}:encounters a 1
ZADD {0}:list 1798227348332 a 1.5 b
XGROUP CREATE {0}:empty workers 0 MKSTREAM
XADD {0}:feed * seq 1
XADD {0}:feed * seq 2
XADD {0}:feed * seq 3
XADD {0}:feed * seq 4
XGROUP CREATE {0}:feed workers 0
XREADGROUP GROUP workers first COUNT 3 STREAMS {0}:feed >
XAUTOCLAIM {0}:feed workers second 0 0 COUNT 2
XADD {0}:trimmed 5-0 seq 1
XTRIM {0}:trimmed MINID 6
EVAL redis.call('XADD',KEYS[1],'1-0','record','é');redis.call('RENAME',KEYS[1],KEYS[2]) 2 {0}:staged {0}:log
"""


def fill(client):
    """Writes to the base, and again to the file that follows it."""
    for part in ("base", "later"):
        for command in WRITES.format(part).strip().splitlines():
            client.execute_command(*command.split())
        if part == "base":
            rewrite(client)
    return contents(client)


def rewrite(client):
    client.bgrewriteaof()
    eventually(lambda: not client.info("persistence")["aof_rewrite_in_progress"], "the rewrite")


def contents(client):
    def stream(key):
        groups = [(group["name"], group["last-delivered-id"]) for group in client.xinfo_groups(key)]
        pending = [client.xpending(key, name) for name, _ in groups]
        return client.xrange(key), client.xinfo_stream(key)["last-generated-id"], groups, pending

    read = {
        b"string": client.get,
        b"hash": client.hgetall,
        b"list": lambda key: client.lrange(key, 0, -1),
        b"set": client.smembers,
        b"zset": lambda key: client.zrange(key, 0, -1, withscores=True),
        b"stream": stream,
    }
    return {key: (read[client.type(key)](key), client.pexpiretime(key)) for key in client.scan_iter()}


async def opened_by(name, folder, work=contents):
    async with private_redis(server_program(name), folder) as url:
        with Redis.from_url(url) as client:
            return await asyncio.to_thread(work, client)


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """Leaves only the named servers on PATH."""
    monkeypatch.setattr(install, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))

    def only(*names):
        monkeypatch.setenv("PATH", ":".join(str(server_program(name).parent) for name in names))

    return only


@pytest.fixture
def with_rdb_base(monkeypatch):
    """Runs a server as earlier releases of Fracas did."""

    @contextmanager
    def run(name, folder):
        monkeypatch.setattr(redis_server, "redis_program", lambda: server_program(name))
        with redis_server.redis_server(folder, "appendonly yes", "appendfsync always") as server:
            yield server
        assert list(folder.glob("appendonlydir/*.base.rdb"))

    return run


@pytest.mark.parametrize("writer", SERVERS)
async def test_each_server_reads_all_that_another_stored(tmp_path, installed, writer):
    installed(writer)
    stored = await opened_by(writer, tmp_path, fill)
    assert len(stored) == 18
    for reader in SERVERS:
        installed(reader)
        assert await opened_by(reader, tmp_path) == stored


@pytest.mark.parametrize(
    ("writer", "newcomer"), [("redis-8", "redis-7.0"), ("redis-8", "valkey"), ("valkey", "redis-8")]
)
async def test_an_rdb_base_is_opened_by_a_server_that_can_and_converted(
    tmp_path, installed, with_rdb_base, caplog, writer, newcomer
):
    with with_rdb_base(writer, tmp_path) as server, server.client() as client:
        stored = fill(client)
    files = {file: file.read_bytes() for file in tmp_path.glob("appendonlydir/*")}

    installed(newcomer)
    with pytest.raises(CannotStart, match=rf"stored by {writer.split('-')[0].title()} \d.*unharmed. Put"):
        await opened_by(newcomer, tmp_path)
    assert {file: file.read_bytes() for file in tmp_path.glob("appendonlydir/*")} == files

    installed(newcomer, writer)
    assert await opened_by(newcomer, tmp_path) == stored
    assert f"so {server_program(writer).parent}/redis-server is used" in caplog.text

    installed(newcomer)
    assert await opened_by(newcomer, tmp_path) == stored


async def test_a_torn_tail_after_an_rdb_base_is_mended_by_the_server_that_can_read_it(
    tmp_path, installed, with_rdb_base
):
    with with_rdb_base("redis-8", tmp_path) as server, server.client() as client:
        stored = fill(client)
    with next(tmp_path.glob("appendonlydir/*.incr.aof")).open("ab") as file:
        file.write(b"*3\r\n$3\r\nSE")
    installed("redis-7.0", "redis-8")
    assert await opened_by("redis-7.0", tmp_path) == stored


@pytest.mark.slow
def test_a_gm_who_installs_an_older_redis_keeps_the_fights(tmp_path, installed, with_rdb_base):
    data, copy = tmp_path / "data", tmp_path / "copy"
    with (
        with_rdb_base("redis-8", data / "redis") as server,
        serving(data, FRACAS_REDIS_URL=server.url) as service,
        service.client() as http,
        server.client() as client,
    ):
        fight = Api(http, service.token).start()
        rewrite(client)
        fight.strike()
        log, hp = fight.log(), fight.projection("hp")
    shutil.copytree(data, copy)

    installed("redis-7.0")
    for command in (["serve", "--port", 0], ["backup", tmp_path / "backup"]):
        refused = fracas(*command, "--data-dir", data)
        assert (refused.returncode, "stored by Redis 8" in refused.stderr) == (1, True)

    installed("redis-7.0", "redis-8")
    assert "Backed up 1 encounter" in fracas("backup", tmp_path / "backup", "--data-dir", copy).stderr
    for names in (("redis-7.0", "redis-8"), ("redis-7.0",), ("valkey",)):
        installed(*names)
        with serving(data) as service, service.client() as http:
            again = Fight(Api(http, service.token), fight.view)
            assert again.log()[: len(log)] == log
            again.act("ruling", note="Play goes on.")
            assert again.projection("hp") == hp
    assert "Restored 1 encounter" in fracas("restore", tmp_path / "backup", "--data-dir", tmp_path / "new").stderr
