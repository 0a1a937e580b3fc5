import pytest

from tests.rules.palladium.fights import ARCHER, BOW, PAIRED, given

STRONG = {"pp": 20, "ps": 20, "bonuses": {"strike": 5, "damage": 5}, "weapons": [BOW | {"wp_strike": 1}]}


@pytest.mark.parametrize(("die", "sdc"), [(6, 10), (7, 3)])
def test_a_shot_needs_eight_adds_only_its_wp_and_has_no_damage_bonus(die, sdc):
    given(a=STRONG).hit(die, "bow").then("b", sdc=sdc)


def test_a_shot_is_dodged_and_not_parried_or_entangled():
    fight = given(a=ARCHER).strike(12, "bow")
    assert fight.options == {"dodge", "take_hit"}
    for answer in ("parry", "entangle", "simultaneous"):
        assert "ranged" in fight.refuses("against_the_rules", answer, "b")


def test_only_a_ranged_weapon_strikes_back_at_a_shot():
    fight = given(a=ARCHER, b=ARCHER).strike(12, "bow")
    fight.refuses("against_the_rules", "simultaneous", "b", weapon="sword")
    fight.when("simultaneous", "b", weapon="bow", rolls={"strike": 8, "damage": [1, 1]}).then("a", sdc=8)


def test_a_shot_in_return_for_a_melee_blow_cannot_be_parried():
    fight = given(a=PAIRED, b=ARCHER).strike(12)
    fight.when("simultaneous", "b", weapon="bow", rolls={"strike": 8, "damage": [1, 1]}).then("a", sdc=8)


def test_a_ranged_weapon_cannot_parry():
    assert "cannot parry" in given(b=ARCHER).strike(12).refuses("against_the_rules", "parry", "b", weapon="bow")
