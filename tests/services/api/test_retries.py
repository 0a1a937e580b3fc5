"""Idempotency keys and `expected_seq`, within one API process and across two."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from services.launch.folder import find_redis
from services.runtime.settings import Settings
from tests.harness.api import FIGHTER, Api, Fight, ok, problem
from tests.harness.service import serving

PASS = {"type": "pass", "actor": "a"}
RULING = {"type": "ruling", "note": "So it is."}
CREATION = {"system": "palladium", "combatants": [{"name": "Kara", **FIGHTER}]}


@pytest.fixture(scope="module")
def second(service, tmp_path_factory):
    """Another API process on the same Redis."""
    redis_url = find_redis(Settings(data_dir=service.data_dir)).redis_url
    with serving(tmp_path_factory.mktemp("api"), "api", FRACAS_REDIS_URL=redis_url) as other, other.client() as http:
        yield Api(http, other.token)


def at_once(calls):
    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(lambda call: call(), calls))


@pytest.mark.parametrize(
    "path, body",
    [
        ("/encounters", CREATION),
        ("/keys", {"label": "bot"}),
        ("{}/actions", PASS | {"expected_seq": 4}),
        ("{}/rewind", {"to": 1}),
        ("{}/undo", {}),
        ("{}/redo", {}),
        ("{}/forks", {"name": "What if"}),
        ("{}/dice/reveal", {}),
        ("{}/seats", {"role": "player", "combatants": ["a"]}),
    ],
)
def test_twins_at_two_processes_and_a_late_retry_all_get_the_one_answer(api, second, path, body):
    fight = api.start()
    fight.act(**RULING)
    fight.write("/undo")
    path, key = path.format(fight.path), f"key-{fight.id}"
    twins = at_once([lambda door=door: door.post(path, body, key=key) for door in (api, second) * 3])
    assert sorted("idempotent-replayed" in twin.headers for twin in twins) == [False] + [True] * 5
    seq = fight.write("/rewind", {"to": 2})["seq"]
    late = second.post(path, body, key=key)
    assert all(ok(twin) == ok(late) for twin in twins)
    assert ok(fight.get())["seq"] == seq <= 6
    free_text = next((field for field in ("name", "label") if field in body), "note")
    problem(api.post(path, body | {free_text: "different"}, key=key), "key_reused")


def test_a_key_belongs_to_its_token_and_its_route(api):
    fight = api.start()
    writes = [(fight, "/actions", RULING), (fight.seat("gm"), "/actions", RULING), (fight, "/undo", {})]
    assert [ok(who.post(tail, body, key="same"))["seq"] for who, tail, body in writes] == [3, 4, 5]


def test_the_order_of_a_bodys_fields_does_not_make_it_another_body(api):
    fight = api.start()
    fight.write("/actions", PASS, key="k")
    assert fight.write("/actions", dict(reversed(PASS.items())), key="k")["seq"] == 3


def test_a_refusal_leaves_its_key_unused(api):
    fight = api.start()
    problem(fight.post("/actions", {"type": "pass", "actor": "b"}, key="k"), "out_of_turn")
    assert fight.write("/actions", PASS, key="k")["seq"] == 3


def test_a_replayed_seat_token_works(api):
    fight = api.start()
    tokens = {ok(fight.post("/seats", {"role": "spectator"}, key="k"))["token"] for _ in range(2)}
    assert [ok(api.using(token).get("/me"))["role"] for token in tokens] == ["spectator"]


def test_a_creation_key_is_free_again_once_its_encounter_is_deleted(api):
    key = api.new_key()
    first = Fight(key, ok(key.post("/encounters", CREATION, key="k")))
    first.delete()
    assert ok(key.post("/encounters", CREATION, key="k"))["id"] != first.id


def test_a_process_whose_cache_is_behind_decides_on_the_true_state(api, second):
    here = api.start()
    there = Fight(second, here.view)
    there.act("pass", "a")
    assert here.act("pass", "b")["seq"] == 4
    assert problem(there.post("/actions", {"type": "pass", "actor": "b"}), "out_of_turn")["current_seq"] == 4


def test_racing_writers_at_two_processes_each_get_a_place_unless_they_expect_one(api, second):
    fight = api.start()
    doors = (fight, Fight(second, fight.view)) * 6
    placed = at_once([lambda door=door: door.post("/actions", RULING) for door in doors])
    assert sorted(ok(reply)["seq"] for reply in placed) == list(range(3, 15))
    fussy = at_once([lambda door=door: door.post("/actions", RULING | {"expected_seq": 14}) for door in doors])
    assert sorted(reply.json().get("code", "") for reply in fussy) == [""] + ["stale_seq"] * 11
