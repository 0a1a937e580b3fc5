"""Seats, API keys, tokens and rate limits. `test_rights.py` has the route-by-route table."""

import pytest

from events.actions import Deed
from rules.registry import ENGINES
from services.access.throttle import Throttle
from services.launch.folder import find_redis
from services.runtime.problems import Problem
from services.runtime.settings import Settings
from tests.harness.api import Api, Fight, ok, problem
from tests.harness.service import serving


def test_a_record_says_which_seat_made_it(api):
    fight = api.start()
    player = fight.seat("player", "a", label="Kara's player")
    player.act("pass", "a", on_behalf_of="a guest")
    record = fight.log()[-1]
    assert record["by"] == {"seat": player.seat_id, "role": "player", "label": "Kara's player"}
    assert record["action"] == {"type": "pass", "actor": "a", "on_behalf_of": "a guest"}


def test_seats_are_listed_with_who_granted_and_revoked_them_and_without_tokens(api):
    fight = api.start()
    gm = fight.seat("gm", label="Deputy")
    guest = gm.seat("spectator")
    fight.delete(f"/seats/{guest.seat_id}")
    deputy, revoked = ok(fight.get("/seats"))["seats"]
    assert (deputy["granted_by"]["seat"], deputy["revoked_at"]) == ("admin", None)
    assert (revoked["granted_by"]["label"], revoked["revoked_by"]["seat"]) == ("Deputy", "admin")
    assert revoked["revoked_at"] >= revoked["granted_at"]
    assert not {"token", "token_hash"} & revoked.keys()
    assert ok(fight.get())["seq"] == 2


@pytest.mark.parametrize(
    "action",
    [
        {"type": "pass", "actor": "b"},
        {"type": "adjust", "actor": "a", "add": {"hp": 9}},
        {"type": "fall", "actor": "a", "damage": "1D6"},
        {"type": "strike", "actor": "a", "target": "b", "rolls": {"b.parry": 1}},
    ],
)
def test_a_player_declares_only_their_own_deeds_with_their_own_dice(api, action):
    problem(api.start().seat("player", "a").post("/actions", action), "forbidden")


def test_under_server_dice_nobody_gives_rolls_and_only_a_gm_gives_a_modifier(api):
    fight = api.start(dice="server")
    turn = fight.state["turn"]
    strike = {"type": "strike", "actor": turn, "target": "ab".replace(turn, "")}
    problem(fight.post("/actions", strike | {"rolls": {"strike": 20}}), "bad_roll")
    problem(fight.seat("player", turn).post("/actions", strike | {"modifier": 5}), "forbidden")
    assert "+ 5 modifier" in fight.write("/actions", strike | {"modifier": 5})["text"]


JUDGED = [
    {"type": "attack", "weapon": "sling", "difficulty": -1_000_000},
    {"type": "attack", "weapon": "sling", "difficulty": "Fair"},
    {"type": "repartee", "intention": "goad", "knowledge": 3},
    {"type": "repartee", "intention": "goad", "armor": 1},
]


@pytest.mark.parametrize("fields", JUDGED)
def test_under_server_dice_a_number_that_is_judged_is_the_gms(api, fields):
    sheets = {"a": {"quickness": 100, "weapons": [{"id": "sling", "ranged": True}]}, "b": {}}
    action, strict = fields | {"actor": "a", "target": "b"}, api.start(sheets, "fudge", "server")
    assert list(fields)[-1] in problem(strict.seat("player", "a").post("/actions", action), "forbidden")["detail"]
    ok(strict.post("/actions", action))
    ok(api.start(sheets, "fudge", "mixed").seat("player", "a").post("/actions", action))


def test_each_number_that_a_player_declares_is_the_gms_to_judge_or_is_paid_for():
    free = {
        name
        for engine in ENGINES.values()
        for deed in engine.actions.values()
        if issubclass(deed, Deed)
        for name, schema in deed.model_json_schema()["properties"].items()
        if "integer" in str(schema) and name not in (*deed.gm_judges, "rolls", "expected_seq")
    }
    assert free == {"yards", "seconds", "against", "under"}  # The last two are a check's, which changes nothing.


def test_a_player_who_has_just_acted_is_out_as_soon_as_the_seat_is_revoked(api):
    fight = api.start()
    player, first = fight.seat("player", "a", "b"), {"type": "pass", "actor": "a"}
    player.write("/actions", first, key="first")
    fight.delete(f"/seats/{player.seat_id}")
    for body, key in (({"type": "pass", "actor": "b"}, None), (first, "first"), ({}, "first"), (first, None)):
        problem(player.post("/actions", body, key=key), "unauthorized")
    assert ok(fight.get())["seq"] == 3


def test_a_seat_that_has_acted_on_a_fork_is_out_of_it_once_revoked_where_it_was_granted(api):
    root = api.start()
    seat = root.seat("player", "a", "b")
    player = Fight(seat.api, root.fork(copy_seats=True).view)
    player.act("pass", "a")
    root.delete(f"/seats/{seat.seat_id}")
    problem(player.post("/actions", {"type": "pass", "actor": "b"}), "unauthorized")


@pytest.mark.parametrize("prefer", ["return=minimal", 'respond-async, Return = "minimal"; why=speed'])
def test_an_action_is_answered_without_the_view_if_that_is_preferred(api, service, prefer):
    fight, action = api.start(), {"type": "pass", "actor": "a"}
    with service.client() as http:  # The OpenAPI document describes the full answer.
        brief = ok(
            Fight(Api(http, api.token), fight.view).post("/actions", action, key="k", headers={"Prefer": prefer})
        )
    full = ok(fight.post("/actions", action, key="k", headers={"Prefer": "return=representation"}))
    assert brief == {name: full[name] for name in ("id", "seq", "hash", "time", "events", "rolls", "text")}


def test_a_player_is_offered_only_their_own_choices(api):
    fight = api.start()
    offered = [ok(fight.seat("player", id).get("/choices"))["choices"] for id in "ab"]
    assert offered == [ok(fight.get("/choices"))["choices"], []]


def test_a_seat_at_a_fork_reaches_down_the_family_and_never_up_or_across(api):
    root = api.start()
    fork, sibling = root.fork(), root.fork()
    gm, below = fork.seat("gm").api, fork.fork()
    assert [gm.get(each.path).status_code for each in (root, sibling, fork, below)] == [404, 404, 200, 200]
    tree = ok(gm.get(below.path + "/forks"))
    assert (tree["id"], [node["id"] for node in tree["forks"]]) == (fork.id, [below.id])
    problem(gm.get(fork.path + "/compare", **{"with": root.id}), "not_found")


def test_copied_seats_are_those_of_the_moment_and_die_with_the_original(api):
    root = api.start()
    early, evicted = root.seat("player", "a"), root.seat("spectator")
    fork, late = root.fork(copy_seats=True), root.seat("spectator")
    fork.delete(f"/seats/{evicted.seat_id}")
    assert Fight(early.api, fork.view).act("pass", "a")["seq"] == 4
    assert [seat.api.get(fork.path).status_code for seat in (late, evicted)] == [404, 404]
    ok(evicted.get())
    root.delete(f"/seats/{early.seat_id}")
    problem(early.api.get(fork.path), "unauthorized")
    assert all(seat["revoked_at"] for seat in ok(fork.get("/seats"))["seats"])


def test_a_revoked_key_is_out_and_its_encounters_stay(api):
    made = ok(api.post("/keys", {"label": "bot"}))
    fight = api.using(made["token"]).start()
    assert api.delete(f"/keys/{made['id']}").status_code == 204
    problem(fight.post("/actions", {"type": "pass", "actor": "a"}), "unauthorized")
    assert ok(api.get(fight.path + "/log"))["records"][0]["by"] == {"seat": made["id"], "role": "gm", "label": "bot"}
    assert next(key for key in ok(api.get("/keys"))["keys"] if key["id"] == made["id"])["revoked_at"]


def test_a_token_with_the_right_ids_and_the_wrong_secret_is_refused(api):
    for token in (api.new_key().token, api.start().seat("gm").api.token):
        problem(api.using(token[:-4] + "0000").get("/me"), "unauthorized")


def test_no_token_reaches_redis_or_the_log(api, service):
    key = api.using(ok(api.post("/keys", {}, key="kept-out"))["token"])
    seat = ok(key.start().post("/seats", {"role": "gm"}, key="kept-out"))["token"]
    written = b"".join(path.read_bytes() for path in (service.data_dir / "redis/appendonlydir").iterdir())
    *_, seat_id, _ = seat.split("_")
    assert seat_id.encode() in written
    for secret in (api.token, key.token.split("_")[-1], seat.split("_")[-1]):
        assert secret.encode() not in written and secret not in service.output


def test_a_bucket_refills_at_its_rate_and_is_each_callers_own():
    now = [0.0]
    throttle = Throttle(rate=0.5, burst=2, clock=lambda: now[0])
    for caller in ("kara", "kara", "ogre"):
        throttle.admit(caller)
    with pytest.raises(Problem) as refused:
        throttle.admit("kara")
    assert refused.value.extra == {"retry_after": 2}
    now[0] = 2.0
    throttle.admit("kara")


def test_a_token_that_goes_too_fast_is_told_when_to_retry_and_the_admin_never_is(service, tmp_path):
    limits = {"FRACAS_RATE_LIMIT": 0.001, "FRACAS_RATE_BURST": 3}
    redis_url = find_redis(Settings(data_dir=service.data_dir)).redis_url
    with serving(tmp_path, "api", FRACAS_REDIS_URL=redis_url, **limits) as strict, strict.client() as http:
        admin = Api(http, strict.token)
        key = admin.new_key()
        replies = [key.get("/me") for _ in range(4)]
        assert [reply.status_code for reply in replies] == [200, 200, 200, 429]
        assert int(replies[-1].headers["retry-after"]) > 900
        assert {admin.get("/me").status_code for _ in range(6)} == {200}
