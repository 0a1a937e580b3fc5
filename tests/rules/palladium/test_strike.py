import pytest

from tests.rules.palladium.fights import SWORD, given


@pytest.mark.parametrize(
    ("die", "bonus", "hits"), [(4, 0, False), (5, 0, True), (2, 3, True), (1, 9, False), (20, -19, True)]
)
def test_five_hits_a_natural_one_never_does_and_a_natural_twenty_always(die, bonus, hits):
    fight = given(a={"bonuses": {"strike": bonus}}).strike(die).then("a", attacks_left=1)
    assert (fight.asked, fight.turn) == (([("b", "defend")], "a") if hits else ([], "b"))


def test_a_strike_adds_pp_skill_proficiency_and_the_modifier():
    fight = given(a={"pp": 18, "bonuses": {"strike": 1}, "weapons": [SWORD | {"wp_strike": 3}]})
    fight.when("strike", "a", target="b", weapon="sword", modifier=-4, rolls={"strike": 12})
    assert fight.told() == "A strikes B with sword: 12 - 4 modifier + 2 PP + 1 skill + 3 WP = 14."


def test_a_strike_with_no_weapon_is_blunt_and_does_unarmed_damage():
    fight = given(a={"unarmed_damage": "1D8"}).strike(12, None, 8).when("take_hit", "b")
    assert fight.asked == [("b", "impact")]
    fight.when("take_hit", "b").then("b", sdc=2)


def test_the_comatose_can_be_struck_and_are_asked_nothing():
    given(b={"sdc": 0}).adjust("b", hp=0).strike(12, "club").then("b", hp=-7)


def test_a_strike_needs_a_living_other_and_a_weapon_on_the_sheet():
    fight = given(c={}).adjust("c", hp=-10)
    fight.refuses("bad_target", "strike", "a", target="a")
    fight.refuses("bad_target", "strike", "a", target="c")
    assert "did you mean 'sword'" in fight.refuses("unknown_weapon", "strike", "a", target="b", weapon="Sword")
