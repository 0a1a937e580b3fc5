"""The package that added a fight's system is taken away, and later put back."""

import pytest

from rules.engine import Engine
from rules.registry import ENGINES
from rules.simulation.plans import Plan
from services.access.callers import ADMIN
from services.runtime import clock
from services.simulations import hooks as simulations
from services.simulations.manager import JOB, SimulationManager
from services.store.receipts import NO_KEY
from services.worker import deadlines
from tests.harness.api import Api, Fight, ok, problem
from tests.harness.programs import ROOT
from tests.harness.service import fracas, serving
from tests.harness.waiting import eventually
from tests.rules import toy

WHY = "does not play 'pillows'"
PAIR = {"kara": {}, "ogre": {}}


def listed(api):
    return {each["id"] for each in ok(api.get("/encounters"))["encounters"]}


def rebuilt(api):
    """Gives why each encounter was parked."""
    ok(api.post("/rebuild"))
    eventually(lambda: not ok(api.get("/rebuild"))["remaining"], "the rebuild")
    return ok(api.get("/rebuild"))["parked"]


@pytest.mark.slow
def test_its_fight_gets_a_clear_error_everywhere_harms_no_other_and_is_not_lost(packages, tmp_path):
    with serving(tmp_path / "data", PYTHONPATH=packages, FRACAS_RATE_LIMIT=0) as host, host.client() as http:
        admin = Api(http, host.token)
        fight, other, stranger = admin.start(PAIR, "pillows"), admin.start(), admin.new_key()
        player, before, export = fight.seat("player", "kara"), ok(fight.get()), fight.get("/export").content
        eventually(lambda: listed(admin) == {fight.id, other.id}, "the list")
        host.stop()
        host.env["PYTHONPATH"] = ROOT
        host.start()

        paths = http.get("/openapi.json").json()["paths"]
        for path in (path for path in paths if "{id}" in path):
            for method in paths[path]:
                url = path.removeprefix("/v1").replace("{id}", fight.id).replace("{", "").replace("}", "")
                refused = problem(admin.request(method, url), "system_missing")
                assert WHY in refused["detail"] and refused["current_seq"] == 2
                problem(stranger.request(method, url), "not_found")
        problem(player.api.get("/encounters"), "system_missing")
        assert listed(admin) == {fight.id, other.id}
        assert (
            "Unknown system 'pillows'"
            in problem(admin.post("/encounters", {"system": "pillows"}), "invalid_request")["detail"]
        )
        assert WHY in problem(admin.request("POST", "/imports", content=export), "bad_import")["detail"]

        (tmp_path / "fight.jsonl").write_bytes(export)
        for line in (("verify", tmp_path / "fight.jsonl"), ("show", fight.id)):
            ran = fracas(*line, FRACAS_URL=host.url, FRACAS_TOKEN=host.token, COLUMNS=300)
            assert ran.returncode == 1 and WHY in ran.stdout + ran.stderr and "Traceback" not in ran.stderr

        ((parked, why),) = rebuilt(admin).items()
        assert parked == fight.id and WHY in why
        assert listed(admin) == {fight.id, other.id}
        other.strike()
        assert other.projection("stats")["a"]["attacks"] == 1
        assert fracas("backup", tmp_path / "all.backup", "--data-dir", tmp_path / "data").returncode == 0

    assert fracas("restore", tmp_path / "all.backup", "--data-dir", tmp_path / "restored").returncode == 0
    with serving(tmp_path / "restored", PYTHONPATH=packages) as host, host.client() as http:
        admin = Api(http, host.token)
        fight = Fight(admin, before)
        assert ok(fight.get()) == before and rebuilt(admin) == {}
        fight.act("swing", "kara", target="ogre", rolls={"swing": 6})
        assert fight.projection("hp")["ogre"]["wind"] == 1


async def test_its_deadline_and_simulation_do_not_hold_the_worker_up(core, monkeypatch):
    with monkeypatch.context() as installed:
        installed.setitem(ENGINES, "snowballs", Engine(toy.SYSTEM))
        asked = {"system": "snowballs", "combatants": [{"name": "Kara"}, {"name": "Ogre"}]}
        latest = await core.history.latest(id := (await core.referee.create(ADMIN, asked)).encounter.id)
        simulation, _ = await SimulationManager(core).ask(ADMIN, latest, Plan(runs=1), NO_KEY)
        await core.deadlines.set(id, latest.moment.hash, 1)
    core.history.forget(id)

    await deadlines.HOOKS.jobs["deadline"](core, id)
    now = clock.milliseconds(clock.now())
    assert await core.deadlines.passed(now) == []
    assert [each for each, _ in await core.deadlines.passed(now + deadlines.MISSING_SYSTEM_WAIT_MS)] == [id]

    await simulations.HOOKS.jobs[JOB](core)
    assert (await SimulationManager(core).find(id, simulation.asked.id)).standing.status == "failed"
    assert not await core.simulations.any_owed()
