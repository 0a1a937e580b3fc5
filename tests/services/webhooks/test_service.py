"""Webhooks as an integrator meets them: the real service, and a receiver on loopback."""

import pytest
from standardwebhooks import WebhookVerificationError

from services.store import keys
from services.webhooks.signing import new_secret
from tests.harness.api import FIGHTER, Api, ok, problem
from tests.harness.receiver import Receiver
from tests.harness.redis_server import redis_server
from tests.harness.service import serving
from tests.harness.waiting import eventually


@pytest.fixture
def key(api):
    """Revoked afterwards, so that no webhook outlives its receiver."""
    key = api.new_key()
    id = ok(key.get("/me"))["id"]
    yield key
    ok(api.delete(f"/keys/{id}"))


def hook(scope, receiver, **fields):
    return ok(scope.post("/webhooks", {"url": receiver.url + "/hook/s3cret", **fields}))


def status(scope):
    return ok(scope.get("/webhooks"))["webhooks"][0]["status"]


def deliveries(scope, made):
    return ok(scope.get(f"/webhooks/{made['id']}/deliveries"))["deliveries"]


def test_records_arrive_signed_and_as_the_log_has_them(key, receiver):
    fight = key.start()
    made = hook(fight, receiver, role="gm")
    fight.strike()
    fight.act("take_hit", "b", note="Ouch: ☠")
    requests = receiver.wait_for(2)
    for request, record in zip(requests, fight.log()[2:], strict=True):
        data = {"webhook": made["id"], "encounter": fight.id, "record": record}
        assert request.verify(made["secret"]) == {"type": "record.added", "timestamp": record["time"], "data": data}
    with pytest.raises(WebhookVerificationError):
        requests[0].verify(new_secret())


@pytest.mark.parametrize("seat", [("spectator",), ("player", "a"), ("auditor",)])
def test_a_role_is_sent_what_its_seat_would_read(key, receiver, seat):
    fight = key.start({"a": FIGHTER, "b": FIGHTER | {"visibility": "veiled"}, "c": FIGHTER | {"visibility": "hidden"}})
    fight.strike()
    fight.act("take_hit", "b")
    fight.act("adjust", "c", set={"hp": 3})
    fight.write("/undo")
    hook(fight, receiver, role=seat[0], combatants=seat[1:], after=0)
    receiver.wait_for(fight.seq)
    assert receiver.records(fight.id) == fight.seat(*seat).log()


def test_a_keys_webhook_follows_its_own_encounters_and_an_encounters_leaves_out_forks(api, key, receiver):
    with Receiver() as rootward, Receiver() as narrow:
        old = key.start()
        hook(key, receiver, role="gm"), hook(key, rootward, role="gm", forks=False), hook(old, narrow)
        api.new_key().start()
        fork, new = old.fork(), key.start()
        old.strike()
        receiver.wait_for(4), rootward.wait_for(3), narrow.wait_for(1)
    assert [receiver.seqs(each.id) for each in (old, fork, new)] == [[3], [3], [1, 2]]
    assert [rootward.seqs(each.id) for each in (old, fork, new)] == [[3], [], [1, 2]]
    assert (len(receiver.requests), narrow.seqs()) == (4, [3])


def test_a_gms_what_ifs_are_kept_from_the_table_unless_they_are_asked_for(key, receiver):
    asked = [{}, {"role": "player"}, {"role": "auditor"}, {"forks": True}]
    assert [hook(key, receiver, **fields)["forks"] for fields in asked] == [False, False, True, True]


def test_a_simulated_run_is_sent_from_its_fork_on_and_an_import_from_its_own_record(key, receiver):
    fight = key.start(dice="mixed")
    simulation = ok(fight.post("/simulations", {"runs": 1}))
    hook(key, receiver, role="gm")
    run = ok(fight.post(f"/simulations/{simulation['id']}/forks", {}))
    copy = ok(key.post("/imports", content=fight.get("/export").content))
    eventually(lambda: run["seq"] in receiver.seqs(run["id"]) and receiver.seqs(copy["id"]))
    assert (receiver.seqs(run["id"]), receiver.seqs(copy["id"])) == (list(range(3, run["seq"] + 1)), [3])


def test_a_failure_is_tried_again_under_the_same_id_before_anything_later(key, receiver):
    fight = key.start()
    receiver.answer(503, body=b"internal secrets")
    made = hook(fight, receiver, after=0)
    first, again, second = receiver.wait_for(3)
    assert receiver.seqs() == [1, 1, 2] and first.id == again.id != second.id
    eventually(lambda: len(deliveries(fight, made)) == 2)
    listed = deliveries(fight, made)
    assert [(each["id"], each["status"]) for each in listed] == [(second.id, "delivered"), (first.id, "delivered")]
    assert [attempt["http_status"] for attempt in listed[1]["attempts"]] == [503, 204]
    assert "internal secrets" not in str(listed)


def test_410_disables_it_until_it_is_resumed(service, key, receiver):
    fight = key.start()
    receiver.answer(410)
    made = hook(key, receiver)
    fight.strike()
    eventually(lambda: [each["status"] for each in deliveries(key, made)] == ["failed"])
    fight.act("take_hit", "b")
    eventually(lambda: ok(key.get("/webhooks"))["webhooks"][0]["backlog"][0]["last_seq"] == 4)
    assert (status(key), receiver.seqs()) == ("disabled", [3])
    ok(key.post(f"/webhooks/{made['id']}/resume"))
    receiver.wait_for(3)
    assert (status(key), receiver.seqs()) == ("active", [3, 3, 4])
    assert "s3cret" not in service.output


def test_a_delivered_record_can_be_sent_again(key, receiver):
    fight = key.start()
    made = hook(fight, receiver, after=0)
    path = f"/webhooks/{made['id']}/deliveries"
    eventually(lambda: len(deliveries(fight, made)) == 2)
    problem(fight.post(path, {"seq": 3}), "unknown_record")
    problem(fight.post(path, {"seq": 1, "encounter": key.start().id}), "unknown_record")
    asked = ok(fight.post(path, {"seq": 1}, key="again"))
    eventually(lambda: deliveries(fight, made)[0]["redelivery"])
    assert fight.post(path, {"seq": 1}, key="again").headers["idempotent-replayed"] == "true"
    fight.strike()
    first, _, again, _ = receiver.wait_for(4)
    assert (again.id, again.body) == (asked["id"], first.body) and first.id == again.id
    assert receiver.seqs() == [1, 2, 1, 3]


def test_a_slow_receiver_holds_up_no_other(key, receiver):
    fight = key.start()
    with Receiver() as slow:
        slow.hold()
        made = hook(fight, slow, after=0)
        slow.wait_for(1)
        hook(fight, receiver, after=0)
        receiver.wait_for(2)
        assert deliveries(fight, made) == []


@pytest.mark.parametrize("maker", ["seat", "key"])
def test_it_stops_with_the_token_that_made_it(api, key, receiver, maker):
    fight = key.start()
    seat, master = fight.seat("gm"), fight.seat("gm")
    made = hook(seat if maker == "seat" else key, receiver)
    fight.strike()
    receiver.wait_for(1)
    ok(fight.delete(f"/seats/{seat.seat_id}") if maker == "seat" else api.delete(f"/keys/{made['created_by']['seat']}"))
    with Receiver() as witness:
        hook(master, witness)
        master.act("take_hit", "b")
        witness.wait_for(1)
        master.write("/undo")
        witness.wait_for(2)
    assert receiver.seqs() == [3]
    if maker == "seat":
        assert status(master) == "revoked"
        problem(master.post(f"/webhooks/{made['id']}/resume"), "forbidden")


def test_a_revoked_keys_webhooks_are_deleted_since_nobody_could_reach_them(api, service, key, receiver):
    maker = hook(key, receiver)["created_by"]["seat"]
    with service.redis() as redis:
        assert redis.exists(keys.webhooks(maker))
        ok(api.delete(f"/keys/{maker}"))
        assert not redis.exists(keys.webhooks(maker))


@pytest.mark.parametrize("wide", [False, True])
def test_a_repeat_gets_the_same_secret_and_nothing_else_shows_it(api, key, receiver, wide):
    scope, body = key if wide else key.start(), {"url": receiver.url + "/s3cret"}
    made, repeat = (scope.post("/webhooks", body, key="once") for _ in range(2))
    assert ok(made) == ok(repeat) and repeat.headers["idempotent-replayed"] == "true"
    problem(scope.post("/webhooks", body | {"role": "gm"}, key="once"), "key_reused")
    shown = {name: value for name, value in ok(made).items() if name != "secret"}
    assert ok(scope.get("/webhooks")) == {"webhooks": [shown]} and "s3cret" not in made.text
    problem(api.new_key().delete(f"/webhooks/{shown['id']}"), "not_found")
    ok(scope.delete(f"/webhooks/{shown['id']}"))
    assert ok(scope.get("/webhooks")) == {"webhooks": []}


def test_bad_requests_name_their_fault(key, receiver):
    fight = key.start()
    for fields, code, word in [
        ({"url": "bot.example"}, "invalid_request", "whole address"),
        ({"format": "slack"}, "invalid_request", "discord"),
        ({"combatants": ["a"]}, "invalid_request", "Only a player"),
        ({"role": "player", "combatants": ["zed"]}, "unknown_combatant", "zed"),
        ({"after": 3}, "unknown_record", "1 to 2"),
    ]:
        assert word in problem(fight.post("/webhooks", {"url": receiver.url} | fields), code)["detail"]
    for _ in range(10):
        hook(fight, receiver)
    problem(fight.post("/webhooks", {"url": receiver.url}), "limit_exceeded")


def test_a_worker_killed_mid_delivery_leaves_no_gap_and_a_deletion_no_data(tmp_path, receiver):
    with redis_server(tmp_path / "redis") as redis, redis.client() as client:
        env = {"FRACAS_REDIS_URL": redis.url, "FRACAS_WEBHOOKS_ALLOW_PRIVATE": True}
        with serving(tmp_path, "worker", **env) as worker, serving(tmp_path, "api", **env) as api, api.client() as http:
            fight = Api(http, api.token).start()
            receiver.answer(204)
            receiver.hold()
            hook(fight, receiver, role="gm", after=0)
            receiver.wait_for(2)
            worker.kill()
            # The dead worker's locks in the queue never expire, so deliveries cannot be waiting for that.
            assert [client.persist(lock) for lock in client.keys("arq:in-progress:*")]
            fight.strike()
            worker.start()
            receiver.wait_for(4)
            assert receiver.seqs() == [1, 2, 2, 3]
            assert receiver.records(fight.id) == fight.log()

            ok(fight.delete("?purge=true"))
            eventually(
                lambda: (
                    not [key for word in ("outbox", "webhooks", fight.id) for key in client.keys(f"fracas:*{word}*")]
                )
            )


def test_one_that_asks_gets_who_is_awaited_and_the_view_as_its_role_sees_them(key, receiver):
    fight = key.start({"a": FIGHTER, "b": FIGHTER | {"visibility": "veiled"}})
    assert hook(fight, receiver, view=True)["view"]
    fight.strike()
    (request,) = receiver.wait_for(1)
    spectator, data = fight.seat("spectator"), request.json["data"]
    assert (data["record"], data["awaited"], data["view"]) == (spectator.log()[-1], ["b"], ok(spectator.get()))
