import pytest

from tests.rules.palladium.fights import given


def test_damage_adds_ps_and_skill_and_runs_from_sdc_into_hit_points():
    fight = given(a={"ps": 19, "bonuses": {"damage": 2}}).hit(12).then("b", sdc=0, hp=17)
    assert fight.told() == (
        "B does not defend. A hits B for 7 + 4 PS + 2 skill = 13 damage. "
        "B loses 10 SDC (none left). B loses 3 HP (now 17)."
    )


def test_damage_is_never_below_zero():
    given(a={"bonuses": {"damage": -9}}).hit(20).then("b", sdc=10, hp=20)


@pytest.mark.parametrize(("hp", "status"), [(8, "active"), (7, "coma"), (3, "coma"), (2, "dead")])
def test_a_coma_comes_at_zero_and_death_at_minus_pe(hp, status):
    fight = given(b={"hp": hp, "sdc": 0, "pe": 5}).hit(12).then("b", status=status)
    assert fight.state.winner == (None if status == "active" else "a")


def test_the_modifier_of_a_strike_does_not_reach_its_damage():
    fight = given().when("strike", "a", target="b", weapon="knife", modifier=5, rolls={"strike": 9, "damage": 2})
    fight.when("take_hit", "b").then("b", sdc=8)


def test_damage_that_was_not_given_is_asked_of_the_striker_once_the_blow_lands():
    fight = given().when("strike", "a", target="b", weapon="sword", rolls={"strike": 12}).when("take_hit", "b")
    assert [(p.combatant, p.purpose, p.formula) for p in fight.state.prompts] == [("a", "damage", "2D6")]
    fight.when("roll", "a", rolls={"damage": [1, 2]}).then("b", sdc=7)


def test_the_strikers_damage_may_come_with_the_answer():
    fight = given().when("strike", "a", target="b", weapon="sword", rolls={"strike": 12})
    fight.refuses("bad_roll", "take_hit", "b", rolls={"a.damage": [7, 1]})
    fight.when("take_hit", "b", rolls={"a.damage": [6, 2], "b.damage": 99}).then("b", sdc=2)
