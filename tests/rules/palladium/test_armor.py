import pytest

from tests.rules.palladium.fights import given


def armored(sdc, natural_ar=None, **options):
    return given(b={"armor": {"ar": 14, "sdc": sdc}, "natural_ar": natural_ar}, **options)


@pytest.mark.parametrize(
    ("die", "tie", "armor", "sdc"),
    [(13, "body", 23, 10), (14, "body", 30, 3), (14, "armor", 23, 10), (15, "armor", 30, 3)],
)
def test_worn_armor_takes_what_is_below_its_rating(die, tie, armor, sdc):
    armored(30, ar_tie=tie).hit(die).then("b", armor_sdc=armor, sdc=sdc)


@pytest.mark.parametrize(("die", "tie", "sdc"), [(11, "body", 10), (12, "body", 3), (12, "armor", 10)])
def test_what_is_below_natural_armor_bounces(die, tie, sdc):
    given(b={"natural_ar": 12}, ar_tie=tie).hit(die).then("b", sdc=sdc)


def test_a_blow_that_bounces_needs_no_roll_with_it_and_no_damage():
    fight = given(b={"natural_ar": 12}).strike(11, "club").when("take_hit", "b")
    assert (fight.asked, fight.last.rolls, fight.turn) == ([], [], "b")


@pytest.mark.parametrize(("overflow", "sdc"), [(True, 8), (False, 10)])
def test_what_destroys_armor_goes_on_to_the_body_or_is_absorbed_whole(overflow, sdc):
    fight = armored(5, armor_overflow=overflow).hit(13).then("b", armor_sdc=0, sdc=sdc)
    assert "B's armor takes 5 and is destroyed." in fight.told()


def test_destroyed_armor_stops_nothing():
    armored(0, armor_overflow=False).hit(13).then("b", armor_sdc=0, sdc=3)


@pytest.mark.parametrize(("die", "sdc"), [(9, 10), (10, 8)])
def test_worn_armor_is_hit_first_and_natural_armor_stops_the_overflow(die, sdc):
    armored(5, natural_ar=10).hit(die).then("b", armor_sdc=0, sdc=sdc)
