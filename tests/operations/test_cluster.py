"""`fracas api` and `fracas worker` on a real cluster, with the jobs on a Redis of their own."""

import pytest

from tests.harness.api import Api, Fight, ok, problem
from tests.harness.cluster import redis_cluster
from tests.harness.receiver import Receiver
from tests.harness.redis_server import redis_server
from tests.harness.service import serving
from tests.harness.waiting import eventually
from tests.operations.scrapes import Scrape
from tests.services.live.streams import seqs, watching


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with redis_cluster(tmp_path_factory.mktemp("cluster"), "appendonly yes", "appendfsync always") as started:
        yield started


@pytest.fixture(scope="module")
def api(cluster, tmp_path_factory):
    folder = tmp_path_factory.mktemp("clustered")
    with redis_server(folder) as queue:
        env = {"FRACAS_REDIS_URL": cluster.url, "FRACAS_REDIS_CLUSTER": True, "FRACAS_QUEUE_URL": queue.url}
        env |= {"FRACAS_WEBHOOKS_ALLOW_PRIVATE": True}
        with serving(folder, "worker", **env), serving(folder, "api", **env) as service, service.client() as http:
            yield Api(http, service.token)


@pytest.fixture
def receiver():
    with Receiver() as started:
        yield started


def on_every_node(key, cluster):
    """Starts fights until each node holds a log of one."""
    fights, homes = [], set()
    while len(homes) < len(cluster.nodes):
        fights.append(key.start())
        for node in cluster.nodes:
            with node.client() as client:
                homes |= {node.port for _ in client.keys(f"*:{fights[-1].id}:log")}
    return fights


def test_fights_on_every_node_are_projected_listed_streamed_and_sent_to_one_webhook(api, cluster, receiver):
    key = api.new_key()
    ok(key.post("/webhooks", {"url": receiver.url}))
    fights = on_every_node(key, cluster)
    for fight in fights:
        with watching(fight.seat("spectator"), after=2) as stream:
            fight.strike()
            fight.act("take_hit", "b")
            assert seqs(stream.take(2)) == [3, 4]
        assert fight.projection("hp")["b"]["sdc"] == 3
    assert {each["id"] for each in ok(key.get("/encounters"))["encounters"]} == {fight.id for fight in fights}
    eventually(lambda: all(seqs(receiver.records(fight.id)) == [1, 2, 3, 4] for fight in fights), "the webhook")


def test_a_fight_is_rewound_forked_imported_rebuilt_and_deleted(api):
    fight = api.start()
    fight.strike()
    fork = fight.fork(copy_seats=True)
    fight.write("/undo", {})
    fork.act("take_hit", "b")
    assert ok(fight.get("/compare", **{"with": fork.id}))["common_seq"] <= 3
    imported = Fight(api, ok(api.request("POST", "/imports", content=fork.get("/export").content)))
    ok(api.post("/rebuild", {}))
    eventually(lambda: ok(api.get("/rebuild"))["remaining"] == 0, "the rebuild")
    assert imported.projection("hp") == fork.projection("hp") != fight.projection("hp")
    ok(fight.delete())
    problem(fork.get(), "not_found")


def test_the_clock_answers_and_a_simulation_finishes(api):
    timed, fight = api.start(dice="mixed", deadline=1), api.start(dice="mixed")
    timed.strike()
    simulation = ok(fight.post("/simulations", {"runs": 5, "seed": 1}))["id"]
    eventually(lambda: "clock" in [record["by"]["role"] for record in timed.log()], "the clock")
    ok(timed.delete())
    eventually(lambda: ok(fight.get(f"/simulations/{simulation}"))["status"] == "done", "the simulation")


def test_the_same_processes_carry_on_after_the_whole_cluster_has_been_down(api, cluster):
    fights = on_every_node(api, cluster)
    with watching(fights[0]) as stream:
        assert seqs(stream.take(2)) == [1, 2]  # A stream that was still catching up would be told to resume.
        for node in cluster.nodes:
            node.kill()
        problem(fights[0].get(), "unavailable")
        for node in cluster.nodes:
            node.start()
        cluster.wait_until_up()
        for fight in fights:
            fight.strike()
        assert seqs(stream.take(1)) == [3]
    eventually(lambda: Scrape(api.http.get("/metrics"))("feed_backlog") == 0, "the worker")
    assert ok(api.get("/rebuild"))["parked"] == {}


def test_a_campaign_is_made_trashed_restored_and_purged_one_slot_at_a_time(api):
    key = api.new_key()
    first = key.start()
    player = first.seat("player", "a")
    second = Fight(player.api, first.fork(copy_seats=True).write("/sequels", {"keep": ["a"]}))
    ok(key.request("PATCH", f"{second.path}/seats/{player.seat_id}", json={"combatants": [], "label": "Ann"}))
    ok(key.delete(second.path))
    ok(key.post(f"/trash/{second.id}/restore"))
    ok(first.delete("?purge=true"))
    assert ok(second.get("/me"))["label"] == "Ann"
    ok(key.delete(second.path + "?purge=true"))
    problem(second.get(), "unauthorized")
