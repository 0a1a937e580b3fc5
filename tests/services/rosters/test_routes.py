import pytest

from rules.registry import ENGINES
from services.runtime.example_fights import example_fights
from tests.harness.api import ok, problem

GOBLINS = b"name;hp;count\nGoblin;7;2\nChief;12;\n"


def test_a_roster_joins_in_one_record_and_only_once(api):
    fight = api.start()
    first, again = (fight.post("/roster", content=GOBLINS, key="k", params={"note": "Help comes."}) for _ in "12")
    assert list(ok(first)["state"]["combatants"]) == ["a", "b", "goblin-1", "goblin-2", "chief"]
    assert (again.json(), again.headers["Idempotent-Replayed"]) == (first.json(), "true")
    assert [(each["action"]["type"], each["action"]["note"]) for each in fight.log()[2:]] == [
        ("join_roster", "Help comes.")
    ]
    problem(fight.post("/roster", content=GOBLINS, key="k"), "key_reused")


def test_one_fault_and_nobody_joins(api):
    fight = api.start()
    refused = problem(fight.post("/roster", content=GOBLINS + b"Shaman;lots\n"), "invalid_request")
    assert [fault["field"] for fault in refused["errors"]] == ["row 4, column B (hp)"]
    problem(fight.post("/roster", content=b"name,hp,id\nNew,1,new\nTwin,1,a"), "invalid_request")
    problem(fight.post("/roster", content=GOBLINS, params={"expected_seq": 1}), "stale_seq")
    assert len(fight.log()) == 2


@pytest.mark.parametrize("system", ENGINES)
def test_the_template_reads_back_as_the_cast_of_the_example(api, system):
    template = api.get(f"/systems/{system}/roster")
    assert template.headers["content-type"] == "text/csv; charset=utf-8"
    read = ok(api.post(f"/systems/{system}/roster", content=template.content))
    assert read == {"combatants": example_fights()[system]["encounter"]["combatants"]}


def test_an_unknown_system_is_named(api):
    assert "did you mean 'fudge'?" in problem(api.get("/systems/fuge/roster"), "not_found")["detail"]
