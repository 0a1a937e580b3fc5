"""`docs/adding-a-system.md` is true: an installed package's system works everywhere, with nothing changed."""

import pytest

from tests.harness.api import Fight, ok, problem
from tests.harness.service import fracas
from tests.harness.waiting import eventually

ROSTER = "Name,Wind,Reach,Visibility\nKara,3,1,\nOgre,2,0,veiled\n"


def test_sound_packages_add_their_systems_and_each_other_is_left_out_with_its_reason(host, admin):
    systems = {each["name"]: each["title"] for each in ok(admin.get("/systems"))["systems"]}
    assert list(systems) == ["palladium", "fudge", "duel", "pillows", "snowballs"]
    assert systems["duel"] == "The d20 forum duel"
    reasons = {
        "duel": "another system has that name",
        "lost": "No module named 'no_such_module'",
        "misnamed": "with the name 'misnamed'",
        "plain": "its sheet needs",
        "walled": "Cannot generate a JsonSchema",
    }
    for name, why in reasons.items():
        assert any(f"Left out the rule system {name!r}" in line and why in line for line in host.output.splitlines())


def test_they_add_to_the_openapi_document_and_rename_nothing(admin, api):
    own, more = (each.http.get("/openapi.json").json()["components"]["schemas"] for each in (api, admin))
    unions = {"Action", "AnySheet", "Event", "NewEncounter", "NewSequel", "State"}
    assert {name for name in own if own[name] != more[name]} == unions
    assert {"PillowsSwing", "PillowsSheet", "PillowsState", "SnowballsHurl"} <= more.keys() - own.keys()


def test_a_fight_is_made_from_a_roster_kept_secret_undone_forked_simulated_and_verified(admin):
    assert "wind" in admin.get("/systems/pillows/roster").text.lower()
    fight = admin.create({}, "pillows", dice="mixed")
    fight.write("/roster", content=ROSTER)
    fight.act("start", rolls={"kara.initiative": 20, "ogre.initiative": 1})
    kara = fight.seat("player", "kara")
    swing = ok(kara.get("/choices"))["choices"][0]
    seen = kara.write("/actions", swing | {"rolls": {"swing": 3}})
    assert seen["text"].startswith("Kara swings at Ogre: 3 + 1 reach = 4, a hit.")
    assert seen["state"]["combatants"]["ogre"]["health"] == "badly hurt"
    assert "wind" not in seen["state"]["combatants"]["ogre"]
    problem(kara.post("/actions", swing), "out_of_turn")

    wounded = fight.fork()
    assert fight.write("/undo")["state"]["combatants"]["ogre"]["wind"] == 2
    assert (fight.projection("hp")["ogre"]["wind"], wounded.projection("hp")["ogre"]["wind"]) == (2, 1)
    assert ok(fight.get("/odds"))["odds"] == []
    simulation = ok(fight.post("/simulations", {"runs": 5}))["id"]
    eventually(lambda: ok(fight.get(f"/simulations/{simulation}"))["status"] == "done", "the simulation")

    copy = Fight(admin, ok(admin.request("POST", "/imports", content=fight.get("/export").content)))
    report = ok(copy.get("/verification"))
    assert (report["ok"], report["system"], report["rules"]["status"]) == (True, "pillows", "passed")


def test_a_system_written_against_the_first_release_plays_to_a_winner(admin):
    fight = admin.start({"kara": {"aim": 3}, "ogre": {"warmth": 1}}, "snowballs", dice="mixed")
    assert fight.write("/actions", ok(fight.get("/choices"))["choices"][0])["state"]["winner"] == "kara"


@pytest.mark.slow
def test_the_command_line_plays_simulates_and_verifies_it(host, packages, tmp_path):
    def run(*line):
        ran = fracas(*line, cwd=tmp_path, PYTHONPATH=packages, FRACAS_URL=host.url, FRACAS_TOKEN=host.token)
        assert ran.returncode == 0, ran.stderr
        return ran.stdout

    (tmp_path / "party.csv").write_text(ROSTER)
    run("new", "party.csv", "--system", "pillows", "--name", "Lights out")
    run("act", "lights", "start", "-r", "kara.initiative=20", "-r", "ogre.initiative=1")
    assert "Kara swings at Ogre: 6 + 1 reach = 7, a hit." in run(
        "act", "lights", "swing", "kara", "ogre", "-r", "swing=6"
    )
    assert "wind" in run("show", "lights").lower()
    assert "kara" in run("simulate", "party.csv", "--system", "pillows", "--runs", "5").lower()
    (tmp_path / "fight.jsonl").write_text(run("export", "lights"))
    assert "3 records decided again" in run("verify", "fight.jsonl")
