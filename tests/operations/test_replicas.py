"""`fracas api` and `fracas worker` on a primary and its replica, behind one address."""

import pytest

from tests.harness.api import FIGHTER, Api, ok, problem
from tests.harness.failover import replicated_redis
from tests.harness.service import Service, fracas, serving
from tests.harness.waiting import eventually
from tests.services.live.streams import watching

pytestmark = pytest.mark.slow

RULING = {"type": "ruling", "note": "So it is."}


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    with replicated_redis(tmp_path_factory.mktemp("pair")) as started:
        yield started


@pytest.fixture(scope="module")
def api(pair):
    env = {"FRACAS_REDIS_URL": pair.url, "FRACAS_REPLICAS": 1, "FRACAS_WEBHOOKS_ALLOW_PRIVATE": True}
    folder = pair.primary.folder
    with serving(folder, "worker", **env), serving(folder, "api", **env) as service, service.client() as http:
        yield Api(http, service.token)


def settled(send):
    """As a client retries."""
    (answer,) = eventually(lambda: (response := send()).status_code != 503 and [response], "an answer")
    return answer


def test_no_write_or_retry_is_acknowledged_before_the_replica_has_it(api, pair):
    fight, doomed, key = api.start(), api.create(), ok(api.post("/keys", {}))
    revoked, player = fight.seat("gm"), fight.seat("player", "a")
    writes = {
        "action": lambda: player.post("/actions", {"type": "pass", "actor": "a"}, key="pass"),
        "undo": lambda: fight.post("/undo", {}, key="undo"),
        "fork": lambda: fight.post("/forks", {}, key="fork"),
        "creation": lambda: api.post("/encounters", {"system": "duel"}, key="creation"),
        "seat": lambda: fight.post("/seats", {"role": "spectator"}, key="seat"),
        "name": lambda: api.request("PATCH", fight.path, json={"name": "Renamed"}),
        "sheet": lambda: api.request("PUT", "/sheets/palladium/a", json=FIGHTER | {"name": "A"}),
        "seat's revocation": lambda: fight.delete(f"/seats/{revoked.seat_id}"),
        "key's revocation": lambda: api.delete(f"/keys/{key['id']}"),
        "deletion": doomed.delete,
    }
    pair.cut_off()
    for send in [*writes.values()] * 2:
        assert "replicas" in problem(answer := send(), "unavailable")["detail"]
        assert answer.headers["retry-after"] == "1"
    assert ok(fight.get())["seq"] == 4, "Reads go on."
    ok(player.post("/tickets", {}))
    problem(revoked.get(), "unauthorized")

    pair.reconnect()
    pair.link.delay = 0.25  # A distant replica counts again too.
    ok(settled(writes["action"]))
    pair.link.delay = 0
    answers = {name: settled(send) for name, send in writes.items()}
    problem(answers.pop("deletion"), "not_found")
    assert all(answer.is_success for answer in answers.values())
    pair.cut_off()
    pair.fail_over()
    kept = ok(settled(fight.get))
    assert (kept["seq"], kept["hash"], kept["name"]) == (4, ok(answers["undo"])["hash"], "Renamed")
    problem(revoked.get(), "unauthorized")
    problem(api.using(key["token"]).get("/me"), "unauthorized")
    problem(doomed.get(), "not_found")


def test_a_primary_that_wants_more_replicas_itself_is_named_as_the_cause(api, pair):
    fight = api.create()
    pair.primary.tell("CONFIG SET", "min-replicas-to-write", 2)
    refused = fight.post("/actions", RULING)
    pair.primary.tell("CONFIG SET", "min-replicas-to-write", 0)
    assert "too few replicas" in problem(refused, "unavailable")["detail"]


def test_a_write_that_was_in_doubt_and_lost_is_made_by_its_retry_and_its_watcher_is_told(api, pair):
    fight = api.create()
    with watching(fight, after=1) as stream:
        pair.cut_off()
        problem(fight.post("/actions", RULING, key="once"), "unavailable")
        (lost,) = stream.take(1)
        pair.fail_over()
        assert stream.rest() == ([], "diverged")
    made = settled(lambda: fight.post("/actions", RULING, key="once"))
    assert (ok(made)["seq"], "idempotent-replayed" in made.headers) == (2, False)
    for seq in (2, 99, 10**30):
        with watching(fight, {"Last-Event-ID": str(seq)}, hash=lost["hash"]) as stream:
            assert stream.rest() == ([], "diverged")
    with watching(fight, after=1, hash=fight.view["hash"]) as stream:
        assert stream.take(1)[0]["hash"] == ok(made)["hash"]


def test_after_a_demotion_that_leaves_connections_open_both_processes_find_the_new_primary(api, pair):
    fight = api.start()
    pair.fail_over(dead=False)
    fight.view = ok(settled(lambda: fight.post("/actions", RULING, key="after")))
    assert fight.projection("hp")["a"]["hp"] == 20
    simulation = ok(fight.post("/simulations", {"runs": 1}))["id"]
    eventually(lambda: ok(fight.get(f"/simulations/{simulation}"))["status"] == "done", "a job")


def test_a_process_that_only_reads_leaves_a_demoted_primary_too(api, pair):
    fight = api.create()
    with serving(pair.primary.folder, "api", FRACAS_REDIS_URL=pair.url) as reader, reader.client() as http:
        pair.fail_over(dead=False)
        pair.cut_off()
        pair.primary.tell("HSET", f"fracas:{{{fight.id[:2]}}}:{fight.id}:head", "name", "Only on the primary")
        eventually(lambda: http.get(f"/v1{fight.path}").json().get("name") == "Only on the primary", "the reader")
        pair.reconnect()


def test_on_a_replica_it_warns_and_is_not_ready_until_that_is_promoted(tmp_path):
    with replicated_redis(tmp_path) as pair:
        pair.primary.tell("SET", "fracas:layout", '{"format": 2, "partitions": 16}')
        pair.wait_in_step()
        service = Service(tmp_path, "api", FRACAS_REDIS_URL=pair.replica.url)
        try:
            service.start("/healthz")
            with service.client() as http:
                assert "This Redis is a replica" in service.output
                assert "replica" in problem(http.get("/readyz"), "unavailable")["detail"]
                assert "fracas_redis_up 0" in http.get("/metrics").text
                pair.fail_over()
                assert ok(http.get("/readyz")) == {"status": "ok"}
        finally:
            service.close()


def test_a_restore_waits_for_the_replica_too(api, pair, tmp_path):
    api.create()
    assert fracas("backup", tmp_path / "backup", FRACAS_REDIS_URL=pair.url).returncode == 0
    with replicated_redis(tmp_path) as empty:
        empty.cut_off()
        restored = fracas("restore", tmp_path / "backup", FRACAS_REDIS_URL=empty.url, FRACAS_REPLICAS=1)
    assert (restored.returncode, "too few replicas" in restored.stderr) == (1, True)
