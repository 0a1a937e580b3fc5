import asyncio
import os
import signal
import subprocess
from pathlib import Path

import pytest
from redis import Redis, RedisError

from services.launch.private_redis import private_redis
from services.runtime.settings import CannotStart
from services.store.upkeep import shut_down, usage
from tests.harness.programs import redis_program
from tests.harness.waiting import eventually


def running(folder):
    return private_redis(Path(redis_program()), folder)


def ask(url, *command):
    with Redis.from_url(url, decode_responses=True) as client:
        return client.execute_command(*command)


@pytest.fixture
async def aof(tmp_path):
    """The append-only file of a stopped Redis that holds three keys."""
    async with running(tmp_path) as url:
        for key in ("first", "second", "third"):
            ask(url, "SET", key, "value")
    return next(tmp_path.glob("appendonlydir/*.incr.aof"))


async def test_it_is_durable_and_private(tmp_path, monkeypatch):
    monkeypatch.setenv("LC_ALL", "xx_NOWHERE.UTF-8")
    tmp_path.chmod(0o755)
    async with running(tmp_path) as url:
        with Redis.from_url(url, decode_responses=True) as client:
            config = client.config_get()
        assert (config["port"], config["appendonly"], config["appendfsync"]) == ("0", "yes", "always")
        assert (config["no-appendfsync-on-rewrite"], config["maxmemory-policy"]) == ("no", "noeviction")
        assert tmp_path.stat().st_mode & 0o777 == 0o700


@pytest.mark.parametrize("name", ["deep" * 40, 'é "%41?#'])
async def test_any_folder_will_do(tmp_path, name):
    async with running(tmp_path / name) as url:
        ask(url, "SET", "key", "kept")
    async with running(tmp_path / name) as url:
        assert ask(url, "GET", "key") == "kept"


async def test_it_is_started_again_when_it_dies(tmp_path):
    async with running(tmp_path) as url:
        ask(url, "SET", "key", "kept")
        pid = tmp_path / "redis.pid"
        killed = pid.read_text()
        os.kill(int(killed), signal.SIGKILL)
        await asyncio.to_thread(eventually, lambda: pid.read_text() != killed and _answers(url))
        assert ask(url, "GET", "key") == "kept"


@pytest.mark.parametrize("question", [usage, shut_down])
async def test_being_told_to_stop_is_never_lost_while_it_is_asked_whether_it_is_up(tmp_path, question):
    async with running(tmp_path) as url:
        for steps in range(100):
            asking = asyncio.create_task(question(url))
            for _ in range(steps):
                await asyncio.sleep(0)
            told = asking.cancel()
            await asyncio.wait([asking])
            assert asking.cancelled() == told


def _answers(url):
    try:
        return ask(url, "PING")
    except RedisError:
        return False


async def test_a_torn_tail_loads(tmp_path, aof, caplog):
    aof.write_bytes(aof.read_bytes()[:-4])
    async with running(tmp_path) as url:
        assert sorted(ask(url, "KEYS", "*")) == ["first", "second"]
    assert "unfinished write" in caplog.text


async def test_damage_that_looks_like_a_torn_tail_leaves_a_whole_copy(tmp_path, aof):
    damaged = aof.read_bytes().replace(b"$6\r\nsecond", b"$600\r\nsecond")
    aof.write_bytes(damaged)
    async with running(tmp_path):
        assert [copy.read_bytes() for copy in tmp_path.glob("torn-*.aof")] == [damaged]


async def test_a_damaged_file_is_left_alone_and_the_printed_command_repairs_it(tmp_path, aof):
    damaged = aof.read_bytes().replace(b"$6\r\nsecond", b"?6\r\nsecond")
    aof.write_bytes(damaged)
    with pytest.raises(CannotStart, match="is damaged") as refusal:
        async with running(tmp_path):
            pass
    assert aof.read_bytes() == damaged

    repair = str(refusal.value).splitlines()[-1]
    await asyncio.to_thread(subprocess.run, repair, shell=True, input=b"y\n", check=True)
    assert (tmp_path / "appendonlydir.damaged" / aof.name).read_bytes() == damaged
    async with running(tmp_path) as url:
        assert ask(url, "KEYS", "*") == ["first"]


async def test_a_base_that_is_cut_short_is_left_alone(tmp_path, aof):
    (base,) = aof.parent.glob("*.base.aof")
    base.write_bytes(damaged := aof.read_bytes().replace(b"$6\r\nsecond", b"$600\r\nsecond"))
    with pytest.raises(CannotStart, match=rf"(?s)could not start.*{base.name}"):
        async with running(tmp_path):
            pass
    assert base.read_bytes() == damaged


async def test_what_a_killed_rewrite_left_is_removed(tmp_path):
    (left := tmp_path / "temp-rewriteaof-bg-123.aof").touch()
    async with running(tmp_path):
        assert not left.exists()


async def test_any_other_failure_quotes_redis(tmp_path, aof):
    aof.unlink()
    with pytest.raises(CannotStart, match=rf"(?s)could not start.*{aof.name}"):
        async with running(tmp_path):
            pass
