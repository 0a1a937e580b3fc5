"""The private Redis on a disk that really fills up."""

import asyncio
from contextlib import closing, suppress

import pytest
from redis import Redis, RedisError
from redis.exceptions import OutOfMemoryError

from services.launch.disk import MB
from services.launch.folder import DataFolder, Running
from services.launch.private_redis import private_redis
from services.runtime.settings import CannotStart
from tests.harness.api import Api, ok, problem
from tests.harness.programs import SERVERS, server_program
from tests.harness.redis_server import redis_server
from tests.harness.service import Service, fracas, serving
from tests.harness.waiting import eventually
from tests.services.launch.small_disk import small_disk

RULING = {"type": "ruling", "note": "Noted."}


@pytest.fixture
def disk(tmp_path):
    (tmp_path / "disk").mkdir()
    with small_disk(tmp_path / "disk", 120 * MB) as mounted:
        yield mounted


async def on_redis(disk, work, server="redis-8"):
    async with private_redis(server_program(server), disk.path / "redis") as url:
        with Redis.from_url(url, decode_responses=True) as client:
            return await asyncio.to_thread(work, client)


def succeeds(command, *arguments):
    with suppress(RedisError):
        command(*arguments)
        return True
    return False


def refusing(client):
    with suppress(RedisError):
        return client.info("memory")["maxmemory"] > 0
    return False


def rewrites(client):
    info = client.info("persistence")
    return info["aof_rewrites"] - info["aof_rewrite_in_progress"]


async def test_fights_that_fill_the_disk_leave_room_to_delete_some_and_go_on(disk, caplog):
    def fill_then_delete(client):
        first, count = client.info()["run_id"], 0
        while count < 280 and succeeds(client.set, f"fight:{count}", "x" * 100_000):
            count += 1
        eventually(lambda: refusing(client), "the refusal")
        assert not succeeds(client.set, "another", "fight")
        before = disk.free()
        client.delete(*(f"fight:{number}" for number in range(0, count, 2)))
        eventually(lambda: disk.free() > before + count * 40_000, "the room to come back")
        eventually(lambda: succeeds(client.set, "another", "fight"), "a write")
        assert (client.dbsize(), client.info()["run_id"]) == (count // 2 + 1, first)

    await on_redis(disk, fill_then_delete)
    assert "is nearly full. Free at least" in caplog.text


async def test_no_rewrite_begins_without_room_for_it(disk):
    with (
        redis_server(disk.path / "redis", "appendonly yes", "aof-use-rdb-preamble no") as server,
        server.client() as client,
    ):
        for number in range(300):
            client.set(number % 150, "x" * 100_000)
    disk.leave(10 * MB)

    def wait_for_room(client):
        assert (client.dbsize(), rewrites(client), client.info()["aof_rewrite_in_progress"]) == (150, 0, 0)
        assert client.config_get("auto-aof-rewrite-percentage") == {"auto-aof-rewrite-percentage": "0"}
        disk.leave(40 * MB)
        eventually(lambda: rewrites(client), "a rewrite")
        assert client.info()["aof_last_bgrewrite_status"] == "ok"

    await on_redis(disk, wait_for_room)


async def test_a_disk_that_fills_between_two_checks_loses_nothing_and_deleting_still_works(disk):
    def surprise(client):
        client.set("kept", "value")
        client.set("doomed", "value")
        disk.leave(0)
        taken = succeeds(client.set, "large", "x" * 100_000)
        eventually(lambda: succeeds(client.delete, "doomed") and refusing(client), "a delete")
        with pytest.raises(OutOfMemoryError):
            client.set("more", "value")
        return taken

    taken = await on_redis(disk, surprise)
    assert set(await on_redis(disk, Redis.keys)) == ({"kept", "large"} if taken else {"kept"})


@pytest.mark.parametrize("server", SERVERS)
async def test_with_no_byte_left_it_starts_serves_reads_and_recovers(disk, server):
    def store(client):
        client.eval("redis.call('SET', 'kept', 'value') redis.call('SET', 'too', 'value')", 0)
        client.set("x" * 10_000, "Its expiry is too long to log.", px=200)

    def read(client):
        first = client.info()["run_id"]
        eventually(lambda: client.dbsize() == 2 and client.info()["aof_last_write_status"] == "err", "a failed write")
        assert client.eval("return redis.call('MGET', 'kept', 'too')", 0) == ["value", "value"]
        assert not succeeds(client.delete, "kept")
        disk.clear()
        eventually(lambda: succeeds(client.set, "more", "value"), "a write")
        assert (client.config_get("appendfsync"), client.info()["run_id"]) == ({"appendfsync": "always"}, first)

    await on_redis(disk, store, server)
    (disk.path / "redis" / "reserve").unlink()
    disk.leave(0)
    await on_redis(disk, read, server)
    assert set(await on_redis(disk, Redis.keys, server)) == {"kept", "too", "more"}


@pytest.mark.parametrize("free", [0, 20 * MB])
async def test_a_first_start_with_no_room_names_the_disk(disk, free):
    disk.leave(free)
    with pytest.raises(CannotStart, match=r"The disk that holds .* is (nearly )?full. Free at least \d+ MB"):
        await on_redis(disk, Redis.keys)


def test_no_room_for_the_notice_of_a_running_service_does_not_stop_it(disk, caplog):
    disk.leave(0)
    with DataFolder(disk.path).announced(Running("http://127.0.0.1:8420", None, None, False, True)):
        assert "other commands cannot find this service" in caplog.text


@pytest.mark.slow
def test_a_gm_is_told_why_and_can_still_read_back_up_revoke_and_delete(disk, tmp_path):
    with serving(disk.path / "data") as service, service.client() as http:
        api = Api(http, service.token)
        fight, doomed = api.start(), api.start()
        player, hp = fight.seat("player", "b"), fight.projection("hp")
        disk.leave(20 * MB)
        with service.redis() as client:
            eventually(lambda: refusing(client), "the refusal")
        assert "is nearly full. Free at least" in service.output

        refused = fight.post("/actions", RULING, key="k")
        assert refused.status_code == 503
        assert "disk is nearly full" in problem(refused, "unavailable")["detail"]
        assert (len(fight.log()), fight.projection("hp")) == (fight.seq, hp)
        ok(fight.delete(f"/seats/{player.seat_id}"))
        problem(player.get(), "unauthorized")
        ok(doomed.delete())
        assert "Backed up 1 " in fracas("backup", tmp_path / "backup", "--data-dir", service.data_dir).stderr

        disk.clear()
        fight.view = eventually(lambda: (tried := fight.post("/actions", RULING, key="k")).is_success and tried.json())
        assert (fight.seq, fight.projection("hp")) == (3, hp)
        assert "has room again" in service.output

    with serving(disk.path / "new") as service, service.redis() as client:
        disk.leave(20 * MB)
        eventually(lambda: refusing(client), "the refusal")
        refused = fracas("restore", tmp_path / "backup", "--data-dir", service.data_dir)
        assert f"the disk that holds {service.data_dir} is nearly full" in refused.stderr


@pytest.mark.slow
def test_the_service_starts_and_backs_up_with_no_byte_left(disk, tmp_path):
    with closing(Service(disk.path / "data")) as service, service.client() as http:
        service.start()
        fight = Api(http, service.token).start()
        hp, log = fight.projection("hp"), fight.log()
        service.stop()
        (service.data_dir / "redis" / "reserve").unlink()
        disk.leave(0)
        assert "Backed up 1 " in fracas("backup", tmp_path / "backup", "--data-dir", service.data_dir).stderr

        service.start()
        assert (fight.log(), fight.projection("hp")) == (log, hp)
        assert "disk is full" in problem(fight.post("/actions", RULING), "unavailable")["detail"]
        assert "is full. Free at least" in service.output
        disk.clear()
        eventually(lambda: fight.post("/actions", RULING).is_success, "a write")
        assert "starting it again" not in service.output
