"""A Redis at its `maxmemory`: writes get 503, reads go on, and deleting makes room."""

from contextlib import ExitStack

import pytest

from tests.harness.api import Api, Fight, ok, problem
from tests.harness.redis_server import redis_server
from tests.harness.service import serving
from tests.harness.waiting import eventually

pytestmark = pytest.mark.slow

RULING = {"type": "ruling", "note": "x" * 10_000}


class Site:
    def __init__(self, folder, stack):
        self._folder, self._stack = folder, stack
        self._server = stack.enter_context(redis_server(folder / "redis", "maxmemory-policy noeviction"))
        self.redis = stack.enter_context(self._server.client())

    def start(self, command):
        return self._stack.enter_context(serving(self._folder, command, FRACAS_REDIS_URL=self._server.url))

    def api(self):
        service = self.start("api")
        return Api(self._stack.enter_context(service.client()), service.token)

    def fill(self, over_by=1_000_000):
        """Well over the limit, since Redis's own buffers come and go."""
        self.redis.config_set("maxmemory", max(1, self.redis.info("memory")["used_memory"] - over_by))


@pytest.fixture
def site(tmp_path):
    with ExitStack() as stack:
        yield Site(tmp_path, stack)


def test_a_full_redis_refuses_every_write_and_serves_every_read(site):
    worker, api = site.start("worker"), site.api()
    fight = api.start(dice="mixed")
    fight.strike()
    player, fork, hp, log = fight.seat("player", "b"), fight.fork(), fight.projection("hp"), fight.log()
    fork.projection("hp")
    worker.stop()
    site.fill()
    cold = Fight(site.api(), fight.view)

    writes = {"/actions": RULING, "/undo": {}, "/rewind": {"to": 2}, "/forks": {}, "/seats": {"role": "gm"}}
    refused = [target.post(tail, body, key="k") for target in (fight, cold) for tail, body in writes.items()]
    refused += [api.post("/encounters", {"system": "duel"}), api.post("/keys", {})]
    for response in refused:
        assert "full" in problem(response, "unavailable")["detail"]
        assert (response.status_code, response.headers["retry-after"]) == (503, "30")

    assert ok(cold.get())["hash"] == fight.view["hash"]
    assert (cold.log(), cold.projection("hp")) == (log, hp)
    assert len(ok(cold.api.get("/encounters"))["encounters"]) == 2
    assert ok(cold.get(at=1))["seq"] == 1
    assert ok(player.get("/choices"))["choices"]
    assert len(cold.get("/export").text.splitlines()) == fight.seq
    assert cold.api.http.get("/readyz").status_code == 200

    site.redis.config_set("maxmemory", 0)
    retried = cold.post("/actions", RULING, key="k")
    assert (ok(retried)["seq"], retried.headers.get("idempotent-replayed")) == (fight.seq + 1, None)


def test_a_retry_still_gets_its_first_answer_and_a_seat_can_still_be_revoked(site):
    api = site.api()
    fight = api.start()
    first, player = ok(fight.post("/actions", RULING, key="k")), fight.seat("player", "b")
    site.fill()
    assert ok(fight.post("/actions", RULING, key="k")) == first
    ok(fight.delete(f"/seats/{player.seat_id}"))
    problem(player.get(), "unauthorized")


def test_deleting_makes_room_and_a_worker_that_started_meanwhile_catches_up(site):
    api = site.api()
    kept, hoard = api.start(), api.start()
    for _ in range(300):
        hoard.write("/actions", RULING)
    site.fill()
    worker = site.start("worker")
    eventually(lambda: "maxmemory" in worker.output, "the worker to meet the full Redis")
    problem(kept.post("/actions", RULING), "unavailable")

    ok(hoard.delete())
    kept.view = eventually(lambda: (tried := kept.post("/actions", RULING)).is_success and tried.json(), "room")
    assert kept.projection("hp")["a"]["hp"] == 20
    assert worker.process.poll() is None
