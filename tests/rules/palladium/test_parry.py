import pytest

from tests.rules.palladium.fights import SWORD, given


@pytest.mark.parametrize(("die", "sdc"), [(11, 10), (10, 3)])
def test_a_trained_parry_is_free_adds_its_bonuses_and_wins_a_tie(die, sdc):
    fight = given(b={"pp": 16, "bonuses": {"parry": 2}, "weapons": [SWORD | {"wp_parry": 3}]}).strike(17)
    fight.when("parry", "b", weapon="sword", rolls={"parry": die}).then("b", sdc=sdc, attacks_left=2)


def test_a_parry_that_names_no_weapon_has_no_proficiency():
    fight = given(b={"weapons": [SWORD | {"wp_parry": 3}]}).strike(12)
    fight.when("parry", "b", rolls={"parry": 11}).then("b", sdc=3)


def test_an_untrained_parry_costs_an_attack_and_without_one_nothing_is_asked():
    fight = given(b={"hand_to_hand": False}).strike(10).when("parry", "b", rolls={"parry": 10})
    fight.then("b", attacks_left=0, sdc=10).strike(10).then("b", sdc=3)


def test_a_trained_fighter_with_no_attacks_left_can_only_parry():
    fight = given().adjust("b", attacks_left=0).strike(12)
    assert fight.options == {"parry", "take_hit"}
    for answer in ("dodge", "entangle", "simultaneous"):
        assert "costs an attack" in fight.refuses("cannot_pay", answer, "b")
