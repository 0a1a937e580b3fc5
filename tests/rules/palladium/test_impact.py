import pytest

from tests.rules.palladium.fights import ENGINE, FIGHTER, Fight, given


@pytest.mark.parametrize(("die", "sdc"), [(10, 7), (9, 3)])
def test_rolling_with_a_blunt_blow_costs_an_attack_and_halves_it_rounding_down(die, sdc):
    fight = given(b={"bonuses": {"roll": 2}}).strike(12, "club").when("parry", "b", rolls={"parry": 2})
    fight.when("roll_with_punch", "b", rolls={"roll": die}).then("b", sdc=sdc, attacks_left=1)


def test_a_critical_is_doubled_and_then_halved():
    fight = given().strike(20, "club").when("take_hit", "b")
    fight.when("roll_with_punch", "b", rolls={"roll": 20}).then("b", sdc=3)


def test_a_blow_on_worn_armor_can_be_rolled_with():
    fight = given(b={"armor": {"ar": 14, "sdc": 30}}).strike(12, "club").when("take_hit", "b")
    fight.when("roll_with_punch", "b", rolls={"roll": 12}).then("b", armor_sdc=27)


def test_whoever_spent_their_last_attack_on_the_defense_cannot_roll():
    given(b={"attacks": 1}).strike(12, "club").when("dodge", "b", rolls={"dodge": 2}).then("b", sdc=3)


@pytest.mark.parametrize(("die", "sdc", "hp"), [(14, 5, 20), (13, 0, 19)])
def test_fourteen_halves_a_fall_which_spends_no_turn(die, sdc, hp):
    fight = given().when("fall", "a", damage="3D6", rolls={"damage": [3, 4, 4]})
    fight.when("roll_with_punch", "a", rolls={"roll": die}).then("a", sdc=sdc, hp=hp, attacks_left=1)
    assert fight.turn == "a"


def test_a_fall_has_no_bonuses_and_no_armor():
    fight = given(b={"ps": 30, "bonuses": {"damage": 3}, "armor": {"ar": 18, "sdc": 30}, "natural_ar": 18})
    fight.when("fall", "b", damage="4").when("take_hit", "b").then("b", sdc=6, armor_sdc=30)


def test_the_turn_passes_from_one_who_spends_their_last_attack_on_a_fall():
    fight = given(a={"attacks": 1}).when("fall", "a", damage="4")
    assert fight.when("roll_with_punch", "a", rolls={"roll": 14}).turn == "b"


def test_a_fall_needs_a_started_fight_no_open_prompt_and_someone_to_hurt():
    Fight(ENGINE, {"a": FIGHTER}).refuses("not_started", "fall", "a", damage="4")
    given().strike(12).refuses("prompt_open", "fall", "a", damage="4")
    given().when("leave", "b").refuses("bad_target", "fall", "b", damage="4")
