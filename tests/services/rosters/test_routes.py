import pytest

from rules.registry import ENGINES
from services.runtime.example_fights import example_fights
from tests.harness.api import FIGHTER, ok, problem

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
    assert read["combatants"] == example_fights()[system]["encounter"]["combatants"]


def test_the_answer_to_reading_a_roster_can_be_posted_on_as_it_is(api):
    read = ok(api.post("/systems/palladium/roster", content=b"Name,HP,AR\nTroll,30,12"))
    assert read["warnings"]
    assert list(ok(api.post("/encounters", {"system": "palladium", **read}))["state"]["combatants"]) == ["troll"]
    assert "troll" in ok(api.start().post("/actions", {"type": "join_roster", **read}))["state"]["combatants"]


def test_an_unknown_system_is_named(api):
    assert "did you mean 'fudge'?" in problem(api.get("/systems/fuge/roster"), "not_found")["detail"]


def test_warnings_come_with_a_reading_and_with_a_join(api):
    file = b"Name,HP,AR\nBoar,3D6,7"
    (warning,) = ok(api.post("/systems/palladium/roster", content=file))["warnings"]
    assert warning["field"] == "row 2, column C (AR)"
    assert ok(api.start().post("/roster", content=file))["warnings"] == [warning]


def test_a_fights_roster_makes_the_same_sheets_again(api):
    fight = api.create({"a": FIGHTER | {"notes": "=cmd", "orders": "always parry"}, "rat": {"hp": "2D6", "count": 2}})
    fight.act("adjust", "a", set={"bonuses.parry": -2, "hp": 1})
    read = ok(api.post("/systems/palladium/roster", content=fight.get("/roster").content))
    again = ok(api.post("/encounters", {"system": "palladium", "combatants": read["combatants"]}))
    before, after = ([each["sheet"] for each in view["state"]["combatants"].values()] for view in (fight.view, again))
    assert (after, read["warnings"]) == (before, [])


def test_a_players_roster_holds_only_what_they_may_see(api):
    secrets = {"a": {"notes": "my plan"}, "b": {"notes": "a traitor"}}
    secrets |= {"ogre": {"visibility": "veiled"}, "spy": {"visibility": "hidden"}}
    fight = api.create({id: FIGHTER | sheet for id, sheet in secrets.items()})
    whole, seen = fight.get("/roster").text, fight.seat("player", "a").get("/roster").text
    words = ["my plan", "B,b", "a traitor", "ogre", "spy"]
    assert ([word for word in words if word in whole], [word for word in words if word in seen]) == (words, words[:2])


def test_namesakes_are_told_apart_unless_one_is_hidden(api):
    twins = {"a": FIGHTER | {"name": "Jackal"}, "b": FIGHTER | {"name": "Jackal"}}
    assert "Jackal (a)" in (told := api.start(twins).strike()["text"]) and "Jackal (b)" in told
    fight = api.start(twins | {"b": twins["b"] | {"visibility": "hidden"}, "c": FIGHTER})
    fight.strike(target="c")
    assert "Jackal strikes" in fight.seat("player", "c").log()[-1]["text"]
