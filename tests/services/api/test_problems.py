"""Every error is a problem document that names its cause."""

import json

import pytest

from tests.harness.api import FIGHTER, ok, problem


@pytest.mark.parametrize(
    "fields, code, hint",
    [
        ({"type": "strik"}, "invalid_request", "did you mean 'strike'?"),
        ({"wepon": "sword"}, "invalid_request", "did you mean 'weapon'?"),
        ({"target": "oger"}, "unknown_combatant", "did you mean 'ogre'?"),
        ({"weapon": "swrod"}, "unknown_weapon", "did you mean 'sword'?"),
        ({"rolls": {"stirke": 9}}, "bad_roll", "did you mean 'strike'?"),
        ({"rolls": {"strike": 21}}, "bad_roll", "from 1 to 20"),
        ({"modifier": 1.5}, "invalid_request", "Modifier must be a whole number"),
        ({"modifier": True}, "invalid_request", "Modifier must be a whole number"),
        ({"actor": "ogre", "target": "kara"}, "out_of_turn", "It is Kara's turn"),
    ],
)
def test_a_slip_in_an_action_is_named_and_writes_nothing(api, fields, code, hint):
    fight = api.start({"kara": FIGHTER, "ogre": FIGHTER})
    refused = fight.post("/actions", {"type": "strike", "actor": "kara", "target": "ogre"} | fields)
    assert hint in problem(refused, code)["detail"]
    assert ok(fight.get())["seq"] == 2


def test_each_fault_in_a_creation_is_given_with_its_field(api):
    sheets = [{"name": "Kara", "hp": 0}, {"name": "Ogre", "hp": 9, "weapons": [{"id": "club", "damage": "2D6 or so"}]}]
    refused = problem(api.post("/encounters", {"system": "palladium", "combatants": sheets}), "invalid_request")
    assert [error["field"] for error in refused["errors"]] == ["combatants.0.hp", "combatants.1.weapons.0.damage"]
    assert "position 5" in refused["errors"][1]["detail"]


def test_the_frameworks_own_errors_are_problems_too(api):
    fight = api.start()
    problem(api.get("/nowhere"), "not_found")
    assert problem(fight.get(at="soon"), "invalid_request")["errors"][0]["field"] == "at"
    problem(fight.get("/projections/mana"), "invalid_request")
    wrong_method = fight.get("/undo")
    assert (problem(wrong_method, "method_not_allowed")["status"], wrong_method.headers["allow"]) == (405, "POST")


def test_a_mistyped_query_is_refused_and_not_ignored(api):
    assert (
        "did you mean 'min_seq'?" in problem(api.start().get("/projections/hp", minseq=2), "invalid_request")["detail"]
    )


@pytest.mark.parametrize(
    "body, code",
    [
        (b"{not json", "not_json"),
        (b'{"type": "ruling", "note": "\\ud800"}', "not_json"),
        (b'{"type": "ruling", "note": "\xff"}', "not_json"),
        (b"[]", "invalid_request"),
        (
            b'{"type": "adjust", "actor": "a", "set": {"bonuses.parry": 0.5, "bonuses": {"parry": 1}}}',
            "invalid_request",
        ),
    ],
)
def test_what_a_record_could_not_hold_is_refused(api, body, code):
    problem(api.start().post("/actions", content=body), code)


def test_a_whole_number_may_have_a_point_and_nan_is_refused_by_line(api):
    body = b'{"system": "duel",\n"combatants": [{"name": "Ilsa", "hp": 80.0}]}'
    assert ok(api.post("/encounters", content=body))["state"]["combatants"]["ilsa"]["hp"] == 80
    detail = problem(api.post("/encounters", content=body.replace(b"80.0", b"NaN")), "not_json")["detail"]
    assert "NaN" in detail and "line 2" in detail


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_body_is_read_as_windows_or_a_bare_curl_sends_it(api, encoding):
    body = json.dumps({"type": "ruling", "note": "Zoë"}, ensure_ascii=False).encode(encoding)
    sent = api.start().post("/actions", content=body, headers={"Content-Type": "application/x-www-form-urlencoded"})
    assert ok(sent)["text"] == 'The GM rules. "Zoë"'


def test_a_body_in_a_code_page_is_refused_for_that(api):
    assert "send it as UTF-8" in problem(api.post("/encounters", content=b'{"name": "Zo\xeb"}'), "not_json")["detail"]
