"""Saved sheets, and `from` wherever a sheet is taken."""

import pytest

from services.store.sheets import MAX_MIB
from tests.harness.api import Fight, ok, problem

GOBLIN = {"name": "Goblin", "hp": 7, "weapons": [{"id": "knife", "damage": "1D4"}]}


def put(owner, id, sheet, system="palladium"):
    return owner.request("PUT", f"/sheets/{system}/{id}", json=sheet)


def ids(owner, **query):
    return [each["id"] for each in ok(owner.get("/sheets", **query))["sheets"]]


@pytest.fixture
def owner(api):
    key = api.new_key()
    ok(put(key, "goblin", GOBLIN))
    return key


def test_sheets_are_listed_searched_and_deleted_by_their_owner_alone(api, owner):
    ok(put(owner, "boss", {"name": "Gobliń King"}, "duel"))
    assert (ids(owner), ids(owner, system="palladium"), ids(owner, q="KING gob")) == (
        ["boss", "goblin"],
        ["goblin"],
        ["boss"],
    )
    assert ok(owner.get("/sheets/palladium/goblin"))["sheet"] == GOBLIN
    other = api.new_key()
    assert ids(other) == [] and problem(other.delete("/sheets/palladium/goblin"), "not_found")
    assert "did you mean 'goblin'" in problem(owner.get("/sheets/palladium/gobln"), "not_found")["detail"]
    ok(owner.delete("/sheets/palladium/goblin"))
    assert ids(owner) == ["boss"]


@pytest.mark.parametrize(
    ("id", "sheet", "field"),
    [
        ("orc", {"name": "Orc", "hp": "many"}, "hp"),
        ("orc", GOBLIN | {"orders": "always fly"}, "orders"),
        ("O rc", GOBLIN, "sheet"),
    ],
)
def test_what_no_fight_would_take_is_not_saved(owner, id, sheet, field):
    assert problem(put(owner, id, sheet), "invalid_request")["errors"][0]["field"] == field
    assert ids(owner) == ["goblin"]


def test_every_way_in_takes_a_saved_sheet_and_the_log_holds_a_copy(owner):
    asked = {"from": "goblin", "count": 2, "sdc": 3}
    fight = Fight(owner, ok(owner.post("/encounters", {"system": "palladium", "combatants": [asked]})))
    fight.seat("gm").act("join", combatant={"from": "goblin", "name": "Grik"})
    fight.act("join_roster", combatants=[{"from": "goblin", "name": "Snik"}])
    fight.write("/roster", [{"from": "goblin", "name": "Nok"}])
    assert ok(owner.post("/systems/palladium/roster", [asked]))["combatants"] == [GOBLIN | {"count": 2, "sdc": 3}]
    ok(owner.delete("/sheets/palladium/goblin"))
    tracks = {id: (each["hp"], each["sdc"]) for id, each in ok(fight.get())["state"]["combatants"].items()}
    assert tracks == {"goblin-1": (7, 3), "goblin-2": (7, 3), "grik": (7, 0), "snik": (7, 0), "nok": (7, 0)}
    assert ok(fight.get("/verification"))["rules"]["status"] == "passed"


def test_a_retry_gets_its_first_answer_whatever_became_of_the_sheet(owner):
    def requests(fight=None):
        made = owner.post("/encounters", {"system": "palladium", "combatants": [{"from": "goblin"}]}, key="make")
        join = {"type": "join", "combatant": {"from": "goblin"}}
        return ok(made), ok(Fight(owner, ok(made)).post("/actions", join, key="join"))

    first = requests()
    ok(put(owner, "goblin", GOBLIN | {"hp": 70}))
    assert requests() == first
    ok(owner.delete("/sheets/palladium/goblin"))
    assert requests() == first


def test_a_seat_learns_nothing_of_the_saved_sheets(owner):
    fight = owner.create()
    for name in ("goblin", "gobln"):
        problem(fight.seat("player", "a").post("/actions", {"type": "join", "combatant": {"from": name}}), "forbidden")
        problem(fight.seat("gm").api.post("/systems/palladium/roster", [{"from": name}]), "forbidden")
    join = {"type": "join", "combatant": {"from": "gobln"}}
    assert "goblin" not in fight.seat("gm").post("/actions", join).text
    (fault,) = problem(fight.post("/actions", join), "invalid_request")["errors"]
    assert fault["field"] == "combatant.from" and "did you mean 'goblin'" in fault["detail"]
    problem(fight.post("/actions", {"type": "join", "combatant": {"from": ["goblin"]}}), "invalid_request")


def test_a_roster_is_saved_whole_or_not_at_all_and_once(owner):
    def save(text, **options):
        return owner.request("POST", "/sheets/palladium", content=text.encode(), **options)

    problem(save("name,hp\nOrc,9\nTroll,lots"), "invalid_request")
    assert ids(owner) == ["goblin"]
    roster = "name,hp\nOld Tam,9\nОрк,8"
    ok(save(roster, key="once"))
    ok(save("name,hp\nТролль,30"))
    ok(put(owner, "old-tam", {"from": "old-tam", "hp": 1}))
    assert save(roster, key="once").headers["Idempotent-Replayed"] == "true"
    saved = {each["sheet"]["name"]: each["sheet"]["hp"] for each in ok(owner.get("/sheets"))["sheets"]}
    assert saved == {"Goblin": 7, "Old Tam": 1, "Орк": 8, "Тролль": 30}


def test_past_the_limit_nothing_is_saved_and_a_sheet_can_still_be_replaced(owner):
    def save(batch):
        return owner.post("/sheets/duel", [{"name": f"{batch} {n}", "notes": "x" * 10_000} for n in range(100)])

    for batch in range(MAX_MIB):
        ok(save(batch))
    problem(save("last"), "limit_exceeded")
    assert len(ids(owner)) == 100 * MAX_MIB + 1 and ok(save(0))


def test_a_refusal_names_the_field(owner):
    refused = owner.request("PUT", "/sheets/palladium/rat", json={"name": "Rat", "hp": 1, "weapons": [{"id": "bite"}]})
    assert problem(refused, "invalid_request")["detail"] == "bite's damage: This must be given."


@pytest.mark.parametrize("path", ["/sheets/duel", "/systems/duel/roster"])
def test_a_roster_that_is_too_large_is_to_be_split(owner, path):
    assert "Split the rows" in problem(owner.post(path, content=b"x" * (2**20 + 1)), "too_large")["detail"]
