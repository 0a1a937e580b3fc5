import pytest
from pydantic import ValidationError

from events.fudge.sheet import FudgeSheet
from rules.fudge import SYSTEM
from tests.rules.fudge.fights import ENGINE, FudgeTable, fencers


def test_a_name_alone_makes_a_fair_fighter_with_full_tracks():
    table = FudgeTable(ENGINE, {"a": {}})
    table.then("a", body=4, stamina=4, seconds_left=6, penalty=0, bleeding=False, exhausted=False, paces_lost=0)
    sheet = table.state["a"].sheet
    assert (sheet.quickness, sheet.mettle, sheet.strength, sheet.communication) == (0, 0, 0, 0)


def test_an_unlisted_skill_is_poor():
    assert "2 - 2 brawling = Fair (0)" in fencers().attack(2, weapon=None).told()


def test_a_weapon_finds_its_skill_in_any_letter_case():
    table = fencers(a={"skills": {"Long Blade": "Great"}, "weapons": [{"id": "sword", "skill": "LONG BLADE "}]})
    assert table.attack(0).state.attack.result == 2


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"skills": {"Sword": 1, "sword": 2}}, "listed twice"),
        ({"skills": ["sword"]}, "valid dictionary"),
        ({"skills": {"sword": "Grate"}}, "word of the ladder"),
        ({"strength": 1.0}, "whole number"),
        ({"body": 0}, "greater than or equal to 1"),
        ({"armour": 1}, "did you mean 'armor'"),
        ({"weapons": [{"id": "axe"}, {"id": "axe"}]}, "Two weapons"),
    ],
)
def test_a_mistake_on_a_sheet_is_named(fields, complaint):
    with pytest.raises(ValidationError, match=complaint):
        FudgeSheet.model_validate({"name": "A", **fields})


@pytest.mark.parametrize("model", [FudgeSheet, *SYSTEM.deciders])
def test_the_example_of_each_schema_is_valid(model):
    (example,) = model.model_json_schema()["examples"]
    assert model.model_validate(example).model_fields_set == example.keys()


def test_a_weapon_with_any_id_is_drawn_and_uses_the_skill_of_that_name():
    table = fencers(a={"skills": {"Long Sword": "Great"}, "weapons": [{"id": "Long Sword", "ready": False}]})
    assert "did you mean 'Long Sword'" in table.refuses("unknown_weapon", "draw", "a", weapon="long sword")
    assert table.when("draw", "a", weapon="Long Sword").attack(0, weapon="Long Sword").state.attack.result == 2
