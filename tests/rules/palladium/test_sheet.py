import pytest
from pydantic import ValidationError

from events.palladium.sheet import PalladiumSheet
from rules.palladium.attributes import pp_bonus, ps_bonus
from tests.rules.palladium.fights import ENGINE, Fight


def sheet(**values):
    return PalladiumSheet.model_validate({"name": "A", "hp": 9, **values})


@pytest.mark.parametrize(
    ("training", "attacks"),
    [
        ({}, 1),
        ({"hand_to_hand": True}, 2),
        ({"boxing": True}, 2),
        ({"hand_to_hand": True, "boxing": True, "extra_attacks": 2}, 5),
        ({"hand_to_hand": True, "boxing": True, "attacks": 7}, 7),
    ],
)
def test_attacks_come_from_training_unless_the_sheet_gives_them(training, attacks):
    Fight(ENGINE, {"a": {"hp": 9, **training}}).then("a", attacks_left=attacks, hp=9, sdc=0, armor_sdc=None)


@pytest.mark.parametrize(("pp", "bonus"), [(3, 0), (15, 0), (16, 1), (17, 1), (18, 2), (29, 7), (30, 8), (50, 8)])
def test_pp_adds_one_for_each_two_points_from_sixteen_up_to_eight(pp, bonus):
    assert pp_bonus(sheet(pp=pp)) == bonus


@pytest.mark.parametrize(("ps", "bonus"), [(3, 0), (15, 0), (16, 1), (40, 25)])
def test_ps_adds_what_it_has_over_fifteen(ps, bonus):
    assert ps_bonus(sheet(ps=ps)) == bonus


@pytest.mark.parametrize(
    "values", [{"hp": 0}, {"sdc": -1}, {"ps": True}, {"critical_on": 21}, {"armor": {"ar": 3}}, {"unarmed_damage": "D"}]
)
def test_an_impossible_sheet_is_refused(values):
    with pytest.raises(ValidationError, match=next(iter(values))):
        sheet(**values)


def test_every_example_in_the_schemas_is_valid():
    models = [ENGINE.system.sheet, *ENGINE.system.deciders]
    for model in models:
        (example,) = model.model_config["json_schema_extra"]["examples"]
        assert model.model_validate(example).model_dump(mode="json", exclude_unset=True) == example
