import pytest
from pydantic import ValidationError

from events.palladium.sheet import PalladiumSheet
from tests.rules.palladium.fights import given


def test_totals_hold_pp_and_ps_already_and_wp_still_adds():
    sheet = {"totals": True, "pp": 24, "ps": 20, "bonuses": {"strike": 7, "parry": 6, "damage": 5}}
    sheet["weapons"] = [{"id": "sword", "damage": "2D6", "wp_strike": 1, "wp_parry": 2}]
    fight = given(sheet, sheet).strike(10)
    assert "10 + 7 skill + 1 WP = 18" in fight.told()
    told = fight.when("parry", "b", weapon="sword", rolls={"parry": 2}).told()
    assert "2 + 6 skill + 2 WP = 10" in told
    assert "7 + 5 skill = 12 damage" in told


def test_the_narration_says_when_no_weapon_was_used():
    fight = given().strike(10, None, 2)
    assert fight.told().startswith("A strikes B bare-handed: 10")
    assert fight.when("parry", "b", rolls={"parry": 12}).told().startswith("B tries to parry bare-handed: 12")
    assert "bare" not in given().strike(10).when("dodge", "b", rolls={"dodge": 12}).told()


@pytest.mark.parametrize(
    ("fields", "where", "why"),
    [
        ({}, ("hp",), "required"),
        ({"hp": 0}, ("hp",), "greater than or equal to 1"),
        ({"hp": True}, ("hp",), "integer"),
        ({"hp": "20"}, ("hp",), "has no dice"),
        ({"hp": "lots"}, ("hp",), "Cannot read"),
        ({"mdc": "1D6x200,000"}, ("mdc",), "at most 1,000,000"),
        ({"hp": "3D6 M.D.C."}, (), "as `mdc`"),
        ({"hp": 1, "armor": {"ar": 12}}, ("armor", "sdc"), "required"),
        ({"hp": 1, "armor": {"ar": 12, "mdc": 30}}, ("armor",), "no AR"),
        ({"hp": 1, "pools": {"PPE": 1, "ppe": 2}}, ("pools",), "twice"),
    ],
)
def test_a_bad_sheet_has_one_fault_that_names_its_cause(fields, where, why):
    with pytest.raises(ValidationError) as refusal:
        PalladiumSheet.model_validate({"name": "A", **fields})
    (fault,) = refusal.value.errors()
    assert fault["loc"] == where
    assert why in fault["msg"]
