import pytest

from tests.rules.fudge.fights import ARCHER, fencers

STOUT = {"body": 20}


def hit(table):
    (event,) = [event for event in table.last.events if event.type == "hit"]
    return event.degree, event.damage


@pytest.mark.parametrize(("parry", "degree"), [(0, 1), (-4, 5)])
def test_the_degree_in_melee_is_measured_from_the_defense_however_bad(parry, degree):
    assert hit(fencers(b=STOUT).attack(1).defend("parry", parry)) == (degree, degree + 2)


def test_with_no_defense_it_is_measured_from_the_difficulty_and_may_be_nothing():
    assert hit(fencers().attack(-2).when("take_hit", "b")) == (0, 2)


@pytest.mark.parametrize(("dodge", "degree"), [(-4, 2), (1, 2), (2, 1)])
def test_for_a_missile_it_is_measured_from_the_higher_of_the_two_and_strength_does_not_count(dodge, degree):
    table = fencers(a=ARCHER).attack(3, weapon="bow", range="long").defend("dodge", dodge)
    assert hit(table) == (degree, degree + 2)


def test_strength_counts_for_a_thrown_weapon():
    table = fencers(a={"strength": "Great", "weapons": [{"id": "axe", "thrown": True}]})
    assert hit(table.attack(3, weapon="axe").when("take_hit", "b")) == (1, 3)


@pytest.mark.parametrize(("armor", "body"), [(0, 1), (1, 2), (2, 2), (3, 3), (4, 3), (5, 4), (9, 4)])
def test_each_two_points_past_armor_take_a_level_rounded_up(armor, body):
    fencers(a={"strength": "Good"}, b={"armor": armor}).attack(2).defend("parry", 0).then("b", body=body)


def test_a_feeble_blow_heals_nobody():
    table = fencers(a={"strength": "Terrible"}).attack(-2).when("take_hit", "b").then("b", body=4)
    assert table.told().endswith("for 0 + 2 weapon - 3 Strength, at least 0 = 0 damage, and does no harm.")


def test_all_the_arithmetic_is_told():
    table = fencers(a={"strength": "Good"}, b={"armor": 2}).attack(2).defend("parry", 0)
    assert table.told() == (
        "B tries to parry with sword: Fair (0), which is not enough. "
        "A hits B by 2, for 2 + 2 weapon + 1 Strength = 5 damage, against armor 2, which leaves 3. "
        "B is wounded and loses 2 body, down to 2 (-2 to rolls)."
    )
