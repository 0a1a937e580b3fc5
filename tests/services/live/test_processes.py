"""Two API processes on one Redis, which stop and start under their watchers."""

from contextlib import ExitStack

import pytest

from tests.harness.api import Api, Fight, ok
from tests.harness.redis_server import redis_server
from tests.harness.service import serving
from tests.harness.waiting import eventually
from tests.services.live.streams import remark, seqs, watching


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    with redis_server(tmp_path_factory.mktemp("redis"), "appendonly yes", "appendfsync always") as server:
        yield server


@pytest.fixture(scope="module")
def services(tmp_path_factory, redis):
    with ExitStack() as stack:
        folders = [tmp_path_factory.mktemp("api") for _ in range(2)]
        yield [stack.enter_context(serving(folder, "api", FRACAS_REDIS_URL=redis.url)) for folder in folders]


@pytest.fixture
def sides(services):
    """One fight, as reached through each process."""
    with services[0].client() as one, services[1].client() as other:
        fight = Api(one, services[0].token).start()
        yield fight, Fight(Api(other, services[1].token), fight.view)


def test_a_reader_can_change_process_at_every_frame(sides):
    writes = [Fight.strike, lambda fight: fight.write("/undo"), lambda fight: fight.write("/redo"), remark]
    for turn, write in enumerate(writes):
        here, there = sides[turn % 2], sides[1 - turn % 2]
        with watching(here, {"Last-Event-ID": str(turn + 2)}) as stream:
            write(there)
            assert stream.take(1) == there.log()[turn + 2 :]


def test_a_ticket_works_on_any_process_and_is_written_nowhere(sides, services, redis):
    ticket = ok(sides[0].post("/tickets", key="stored"))["ticket"]
    with watching(sides[1], ticket=ticket) as stream:
        assert seqs(stream.take(2)) == [1, 2]
    stored = b"".join(file.read_bytes() for file in redis.folder.rglob("*.aof"))
    assert sides[0].id.encode() in stored
    assert ticket[-32:] not in stored.decode("latin-1") + services[0].output + services[1].output


def test_an_open_stream_goes_on_after_redis_restarts(sides, redis):
    fight, elsewhere = sides
    with watching(elsewhere) as stream:
        got = stream.take(2)
        redis.kill()
        redis.start()
        eventually(lambda: fight.post("/actions", {"type": "ruling", "note": "Back."}, key="back").is_success)
        assert got + stream.take(1) == fight.log()


def test_redis_connections_do_not_grow_with_watchers(sides, redis):
    fights = [sides[0].api.start() for _ in range(10)]
    with redis.client() as client, ExitStack() as stack:

        def connections_with_more(watchers):
            streams = [stack.enter_context(watching(fight, after=fight.seq)) for fight in watchers]
            for fight in set(watchers):
                remark(fight)
            assert all(stream.take(1) for stream in streams)
            eventually(lambda: any(each["cmd"] == "xread" for each in client.client_list()))
            return len(client.client_list())

        few = connections_with_more(fights[:1])
        assert connections_with_more(fights * 6) <= few


def test_a_process_that_stops_says_so_and_the_reader_resumes_elsewhere(sides, services):
    fight, elsewhere = sides
    with watching(elsewhere, after=1) as stream:
        stream.take(1)
        assert services[1].stop() == 0
        assert stream.rest() == ([], "shutting_down")
    remark(fight)
    with watching(fight, after=2) as stream:
        assert seqs(stream.take(1)) == [3]
    services[1].start()
