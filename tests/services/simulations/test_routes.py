"""Simulations through the real service, with its worker and that worker's child."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from services.simulations.manager import MAX_WAITING
from tests.harness.api import FIGHTER, Fight, ok, problem
from tests.harness.service import fracas
from tests.harness.waiting import eventually

ARMORED = {"name": "Armored", "actions": [{"type": "adjust", "actor": "b", "set": {"natural_ar": 18}}]}


def finished(fight, simulation):
    def over():
        found = ok(fight.get(f"/simulations/{simulation['id']}"))
        return found["status"] not in ("waiting", "running") and found

    return eventually(over, "the simulation", patience=170)  # Its process gives way to all others.


def chances(variation):
    return {side["side"]: side["chance"] for side in variation["sides"]}


@pytest.fixture(scope="module")
def played(api):
    """A fight at a table, with a blow in the air, and a finished simulation of it."""
    fight = api.start()
    fight.strike()
    dodge = next(choice for choice in ok(fight.get("/choices"))["choices"] if choice["type"] == "dodge")
    plan = {"runs": 30, "seed": 1, "variations": [ARMORED, {"actions": [dodge]}]}
    return fight, plan, finished(fight, ok(fight.post("/simulations", plan, key="first")))


def test_variations_are_set_beside_the_fight_as_it_stands(played):
    fight, _, simulation = played
    assert (simulation["status"], simulation["at"], simulation["done"], simulation["total"]) == ("done", 3, 90, 90)
    plain, armored, dodging = simulation["variations"]
    assert [plain["name"], armored["name"], dodging["name"]] == ["As it stands", "Armored", "Variation 2"]
    assert chances(armored)["b"] > chances(plain)["b"] + 0.2
    assert ok(fight.get())["seq"] == 3


def test_the_same_seed_gives_the_same_answer(played):
    fight, plan, first = played
    again = finished(fight, ok(fight.post("/simulations", plan)))
    assert again["variations"] == first["variations"]
    assert [each["id"] for each in ok(fight.get("/simulations"))["simulations"]] == [again["id"], first["id"]]


def test_a_retry_gets_the_same_simulation(played):
    fight, plan, first = played
    again = fight.post("/simulations", plan, key="first")
    assert (ok(again)["id"], again.headers["idempotent-replayed"]) == (first["id"], "true")
    problem(fight.post("/simulations", {"runs": 5}, key="first"), "key_reused")


@pytest.mark.parametrize("variation", [0, 1, 2])
def test_a_sample_run_opens_as_a_fork_that_ends_as_it_was_counted(played, variation):
    fight, _, simulation = played
    for side in filter(lambda side: side["wins"], simulation["variations"][variation]["sides"]):
        sample = {"variation": variation, "run": side["sample_run"]}
        fork = Fight(fight.api, ok(fight.post(f"/simulations/{simulation['id']}/forks", sample)))
        assert (fork.state["winner"], fork.view["parent"]) == (side["side"], {"id": fight.id, "seq": 3})
        assert "simulated" in {roll["source"] for record in fork.log()[3:] for roll in record["rolls"]}
        assert fork.projection("hp")[side["side"]]["status"] == "active"


@pytest.mark.parametrize(("system", "dice"), [("palladium", "table"), ("fudge", "server"), ("duel", "mixed")])
def test_a_sample_run_passes_the_audit_and_can_be_played_on(api, tmp_path, system, dice):
    sheet = FIGHTER | {"hp": 150} if system == "palladium" else {"weapons": [{"id": "sword"}]}
    fight = api.create({"a": sheet, "b": sheet}, system, dice)
    simulation = ok(fight.post("/simulations", {"runs": 1}))
    fork = Fight(api, ok(fight.post(f"/simulations/{simulation['id']}/forks")))
    assert fork.state["decided"]
    assert {roll["source"] for record in fork.log() for roll in record["rolls"]} == {"simulated"}
    fork.write("/undo")
    fork.act("close")
    (tmp_path / "fork.jsonl").write_bytes(fork.get("/export").content)
    verified = fracas("verify", tmp_path / "fork.jsonl")
    assert verified.returncode == 0, verified.stdout + verified.stderr


def test_retries_at_the_same_moment_make_one_whole_fork(api):
    fight = api.start()
    path = f"/simulations/{ok(fight.post('/simulations', {'runs': 1}))['id']}/forks"
    with ThreadPoolExecutor(3) as pool:
        views = list(pool.map(lambda _: ok(fight.post(path, key="once")), range(3)))
    assert views[0] == views[1] == views[2]
    assert [(fork["id"], fork["seq"]) for fork in ok(fight.get("/forks"))["forks"]] == [
        (views[0]["id"], views[0]["seq"])
    ]


def test_a_token_has_only_so_many_under_way_and_cancelling_makes_room(api):
    key = api.new_key()
    fights = [key.start() for _ in range(MAX_WAITING + 1)]
    with ThreadPoolExecutor(len(fights)) as pool:
        answers = list(pool.map(lambda fight: fight.post("/simulations", {"runs": 100_000}), fights))
    assert sorted(answer.status_code for answer in answers) == [201] * MAX_WAITING + [429]
    started = [(fight, answer.json()) for fight, answer in zip(fights, answers, strict=True) if answer.is_success]
    problem(fights[0].post("/simulations", {"runs": 1}), "too_many_simulations")
    other = api.start()
    assert finished(other, ok(other.post("/simulations", {"runs": 1})))["status"] == "done"
    for fight, simulation in started:
        ok(fight.delete(f"/simulations/{simulation['id']}"))
    cancelled = finished(*started[0])
    assert cancelled["status"] == "cancelled"
    assert 0 < cancelled["done"] == cancelled["variations"][0]["runs"] < 100_000
    ok(fights[0].post("/simulations", {"runs": 1}))


STRIKE = {"type": "strike", "actor": "a", "target": "b"}


@pytest.mark.parametrize(
    ("plan", "code", "said"),
    [
        ({"runs": 100_001}, "invalid_request", "Runs must be at most 100,000"),
        ({"at": 99}, "unknown_record", "no record 99"),
        ({"variations": [{"name": "Typo", "actions": [STRIKE | {"target": "c"}]}]}, "unknown_combatant", "'Typo'"),
        ({"variations": [{"actions": [STRIKE | {"actor": "b", "target": "a"}]}]}, "out_of_turn", "'Variation 1'"),
    ],
)
def test_what_could_not_be_played_is_refused_at_once(api, plan, code, said):
    fight = api.start()
    assert said in problem(fight.post("/simulations", plan), code)["detail"]
    assert ok(fight.get("/simulations")) == {"simulations": []}


def test_a_moment_that_waits_for_a_roll_or_is_closed_points_to_an_earlier_one(api):
    fight = api.start()
    fight.act(**STRIKE)
    problem(fight.post("/simulations"), "roll_awaited")
    fight.act("close")
    problem(fight.post("/simulations"), "encounter_closed")
    assert ok(fight.post("/simulations", {"at": 2, "runs": 1}))["at"] == 2


def test_a_sample_must_be_one_of_the_runs(played):
    fight, _, simulation = played
    path = f"/simulations/{simulation['id']}/forks"
    assert "1 to 30" in problem(fight.post(path, {"run": 31}), "invalid_request")["detail"]
    assert "0 to 2" in problem(fight.post(path, {"variation": 3}), "invalid_request")["detail"]
    problem(fight.post("/simulations/nothing/forks"), "not_found")
