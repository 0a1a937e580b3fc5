"""Each limit in docs/api.md: at it, and one past it."""

import json
import socket

import orjson
import pytest

from events.timeline import Fork
from rules.refusals import Malformed
from rules.registry import ENGINES
from services.access.callers import ADMIN
from services.encounters.history import LoadedEncounter
from services.store import keys
from tests.harness.api import FIGHTER, Fight, ok, problem
from tests.harness.receiver import Receiver

MIB = 2**20
RULING = {"type": "ruling", "note": "So it is."}


def creation(sheet=(), **fields):
    return {"system": "palladium", "combatants": [{"name": "A", **FIGHTER, **dict(sheet)}], **fields}


def weapons(count, **fields):
    return [{"id": f"w{number}", **fields} for number in range(count)]


def meta(names, length=1):
    return {f"k{number}": "x" * length for number in range(names)}


def head_of_a_post(service, path, framing):
    """A connection that has sent the head of a request, and none of its body."""
    connection = socket.create_connection(("127.0.0.1", service.port), timeout=30)
    head = f"POST /v1{path} HTTP/1.1\r\nHost: fracas\r\nAuthorization: Bearer {service.token}\r\n{framing}\r\n\r\n"
    connection.sendall(head.encode())
    return connection


def test_a_body_may_fill_one_mebibyte(api):
    fight, body = api.start(), orjson.dumps(RULING)
    ok(fight.post("/actions", content=body.ljust(MIB)))
    ok(fight.post("/actions", content=iter([body.ljust(MIB)])))
    assert "1 MiB" in problem(fight.post("/actions", content=body.ljust(MIB + 1)), "too_large")["detail"]


class TestABodyThatIsTooLarge:
    @pytest.mark.parametrize("path, limit", [("/encounters", MIB), ("/imports", 2048 * MIB)])
    def test_is_refused_unsent_if_it_is_announced(self, service, path, limit):
        with head_of_a_post(service, path, f"Content-Length: {limit + 1}\r\nExpect: 100-continue") as connection:
            assert connection.recv(12) == b"HTTP/1.1 413"
        with head_of_a_post(service, path, f"Content-Length: {limit}\r\nExpect: 100-continue") as connection:
            assert connection.recv(12) == b"HTTP/1.1 100"

    def test_is_refused_before_its_end_if_it_is_chunked(self, service):
        with head_of_a_post(service, "/encounters", "Transfer-Encoding: chunked") as connection:
            connection.sendall(b"%x\r\n%b\r\n" % (MIB, b" " * MIB))
            connection.sendall(b"1\r\n \r\n")
            assert connection.recv(12) == b"HTTP/1.1 413"


def test_an_import_that_is_wrong_at_line_1_is_refused_before_the_rest_is_sent(service):
    with head_of_a_post(service, "/imports", f"Content-Length: {500 * MIB}") as connection:
        connection.sendall(b'{"seq": 1}\n' * 50_000)
        assert connection.recv(12) == b"HTTP/1.1 422"


def test_an_import_may_fill_64_mebibytes(api):
    export = api.start().get("/export").content
    blank_lines = (b" " * (MIB - 1) + b"\n") * 64
    assert ok(api.post("/imports", content=export + blank_lines[len(export) :]))["seq"] == 3


@pytest.mark.parametrize(
    "limit, shaped",
    [
        (64, lambda depth: b'{"x": %b%b}' % (b"[" * (depth - 1), b"]" * (depth - 1))),
        (1000, lambda items: orjson.dumps({"x": [0] * items})),
        (1000, lambda items: orjson.dumps(dict.fromkeys(map(str, range(items)), 0))),
    ],
    ids=["nesting", "a list", "a map"],
)
def test_the_shape_of_a_body_is_checked_before_its_schema(api, limit, shaped):
    problem(api.post("/encounters", content=shaped(limit)), "invalid_request")
    assert f"{limit:,}" in problem(api.post("/encounters", content=shaped(limit + 1)), "limit_exceeded")["detail"]


def test_only_the_first_bad_weapon_of_a_sheet_is_explained(api):
    refused = problem(api.post("/encounters", creation({"weapons": [{"idd": 1}] * 1000})), "invalid_request")
    assert [error["field"] for error in refused["errors"]] == ["combatants.0.weapons.0"]


CREATIONS = {
    "sheets": (200, lambda n: creation(combatants=[{"name": "A", "hp": 1}] * n)),
    "copies": (200, lambda n: creation({"count": n})),
    "weapons": (50, lambda n: creation({"weapons": weapons(n, damage="1D6")})),
    "an encounter's name": (200, lambda n: creation(name="é" * n)),
    "a combatant's name": (200, lambda n: creation({"name": "é" * n})),
    "names in meta": (32, lambda n: creation(meta=meta(n))),
    "a value in meta": (1000, lambda n: creation({"meta": meta(1, n)})),
    "a number": (1_000_000, lambda n: creation({"hp": n})),
    "a negative number": (1_000_000, lambda n: creation({"spd_bonus": -n})),
}


@pytest.mark.parametrize("what", CREATIONS)
def test_a_creation_at_a_limit_is_taken_and_one_past_it_is_told_the_limit(api, what):
    limit, body = CREATIONS[what]
    ok(api.post("/encounters", body(limit)))
    assert f"{limit:,}" in problem(api.post("/encounters", body(limit + 1)), "invalid_request")["detail"]


@pytest.mark.parametrize(
    "route, body, field, limit",
    [
        ("/actions", {"type": "ruling"}, "note", 10_000),
        ("/actions", {"type": "pass", "actor": "a"}, "note", 10_000),
        ("/rewind", {"to": 1}, "note", 10_000),
        ("/forks", {}, "name", 200),
        ("/seats", {"role": "gm"}, "label", 200),
    ],
)
def test_text_is_counted_in_characters(api, route, body, field, limit):
    fight = api.start()
    assert f"{limit:,}" in problem(fight.post(route, body | {field: "🎲" * (limit + 1)}), "invalid_request")["detail"]
    ok(fight.post(route, body | {field: "🎲" * limit}))


def test_an_idempotency_key_has_255_characters(api):
    fight = api.start()
    ok(fight.post("/actions", RULING, key="k" * 255))
    assert "255" in problem(fight.post("/actions", RULING, key="k" * 256), "invalid_request")["detail"]


def test_nobody_joins_200_combatants(api):
    fight, join = api.create({"a": FIGHTER | {"count": 199}}), {"type": "join", "combatant": {"name": "B", "hp": 1}}
    ok(fight.post("/actions", join))
    assert "200" in problem(fight.post("/actions", join), "limit_exceeded")["detail"]


def test_sheets_cannot_outgrow_4_mebibytes_by_copying_joining_or_adjusting(api):
    heavy = {"name": "A", "hp": 1, "meta": meta(32, 1000)}
    fight = api.create({"a": heavy, "b": FIGHTER})
    weight, light = (len(orjson.dumps(each["sheet"])) for each in fight.state["combatants"].values())
    room = (4 * MIB - light) // (weight + 8) - 1  # A copy's name and id have a number.
    fight.act("join", combatant=heavy | {"count": room})
    for refused in (
        api.post("/encounters", creation(heavy | {"count": 200})),
        fight.post("/actions", {"type": "join", "combatant": heavy}),
        fight.post("/actions", {"type": "adjust", "actor": "b", "set": {"meta": meta(32, 1000)}}),
    ):
        assert "4 MiB" in problem(refused, "limit_exceeded")["detail"]


def test_a_page_of_the_log_ends_at_1000_records_or_4_mebibytes(api):
    fight = api.start()
    for _ in range(60):
        fight.act("ruling", note="🎲" * 10_000)
    problem(fight.get("/log", limit=1001), "invalid_request")
    page = fight.get("/log", limit=1000)
    assert 4 * MIB <= len(page.content) < 4.1 * MIB
    assert [record["seq"] for record in fight.log(limit=1000)] == list(range(1, 63))


def test_an_encounter_and_a_key_each_have_10_webhooks_with_urls_of_2000_characters(api):
    key = api.new_key()
    fight = api.start()
    with Receiver() as receiver:  # No record is written, so nothing is sent.
        url = f"{receiver.url}/".ljust(2000, "x")
        for holder in (fight, key):
            assert "2,000" in problem(holder.post("/webhooks", {"url": url + "x"}), "invalid_request")["detail"]
            made = [ok(holder.post("/webhooks", {"url": url})) for _ in range(10)]
            assert "10" in problem(holder.post("/webhooks", {"url": url}), "limit_exceeded")["detail"]
            for webhook in made:
                ok(holder.delete(f"/webhooks/{webhook['id']}"))


def test_a_token_has_5_simulations_of_100000_runs_and_8_variations(api):
    fight = api.new_key().start(dice="mixed")
    largest = {"runs": 100_000, "variations": [{"actions": [RULING]}] * 8}
    for past in ({"runs": 100_001}, {"variations": [{"actions": [RULING]}] * 9}):
        problem(fight.post("/simulations", largest | past), "invalid_request")
    begun = [ok(fight.post("/simulations", largest)) for _ in range(5)]
    refused = fight.post("/simulations", largest)
    for simulation in begun:
        ok(fight.delete(f"/simulations/{simulation['id']}"))
    assert "5" in problem(refused, "too_many_simulations")["detail"]


@pytest.mark.slow
def test_forks_nest_100_deep_and_a_family_has_1000(api):
    root = deepest = api.new_key().create({})
    for _ in range(100):
        deepest = deepest.fork()
    assert "100 deep" in problem(deepest.post("/forks"), "limit_exceeded")["detail"]
    assert len(deepest.log()) == 101
    assert deepest.projection("hp_history") == {}
    for _ in range(900):
        root.fork()
    assert "1,000" in problem(root.post("/forks"), "limit_exceeded")["detail"]
    assert root.get("/forks").text.count('"forks"') == 1001
    ok(root.delete())


async def test_after_100000_records_only_close_is_taken(core):
    """A fork reads nothing before its own first record, so it can begin where 99,998 would have led."""
    root = await core.referee.create(ADMIN, creation())
    late = LoadedEncounter(root.encounter, root.folded.after._replace(seq=99_998), "")
    await core.db.call("XADD", keys.of(root.encounter.id, "log"), "99998-0", "record", json.dumps(root.folded.record))
    id = (await core.referee.fork(ADMIN, late, {}, Fork())).encounter.id
    assert (await core.referee.act(ADMIN, id, RULING)).folded.after.seq == 100_000
    with pytest.raises(Malformed, match="100,000 records"):
        await core.referee.act(ADMIN, id, RULING)
    assert (await core.referee.act(ADMIN, id, {"type": "close"})).folded.after.state.status == "closed"


ARMED = {
    "palladium": {"hp": 20, "weapons": weapons(50, damage="2D6")},
    "fudge": {"weapons": weapons(50, damage=2)},
    "duel": {"weapons": weapons(50)},
}


@pytest.mark.parametrize("system", ENGINES)
def test_the_largest_fight_can_be_played(api, system):
    sheets = [{"name": side, "count": 100, **ARMED[system]} for side in ("Red", "Blue")]
    fight = Fight(api, ok(api.post("/encounters", {"system": system, "combatants": sheets})))
    fight.act("start")
    widest = max(ok(fight.get("/choices"))["choices"], key=lambda choice: len(choice.get("targets", ())))
    assert len(widest.get("targets", ())) == (0 if system == "palladium" else 100)
    fight.write("/actions", widest | {"note": "🎲" * 10_000})
    assert len(ok(fight.seat("spectator").get())["state"]["combatants"]) == len(fight.projection("hp")) == 200
    ok(fight.delete())
