import pytest

from tests.rules.palladium.fights import given


@pytest.mark.parametrize(("doubles", "hp"), [("total", 10), ("dice", 13)])
def test_a_critical_doubles_the_total_or_only_the_dice(doubles, hp):
    given(a={"ps": 17, "bonuses": {"damage": 1}}, critical_doubles=doubles).hit(20).then("b", sdc=0, hp=hp)


@pytest.mark.parametrize(("die", "hp"), [(18, 16), (17, 20)])
def test_critical_on_counts_the_die_and_not_the_total(die, hp):
    given(a={"critical_on": 18, "bonuses": {"strike": 5}}).hit(die).then("b", hp=hp)


@pytest.mark.parametrize(("defense", "hp"), [("parry", 20), ("dodge", 20), ("entangle", 16)])
def test_a_natural_twenty_parries_or_dodges_anything_but_does_not_entangle(defense, hp):
    given(a={"bonuses": {"strike": 6}}).strike(20).when(defense, "b", rolls={defense: 20}).then("b", hp=hp)


@pytest.mark.parametrize("defense", ["parry", "dodge", "entangle"])
@pytest.mark.parametrize(
    ("rule", "die", "bonus", "hp"), [("total", 19, 9, 20), ("natural_20", 19, 9, 16), ("natural_20", 20, -9, 20)]
)
def test_a_natural_twenty_is_met_by_a_total_or_only_by_another(defense, rule, die, bonus, hp):
    fight = given(b={"bonuses": {defense: bonus}}, critical_defense=rule).strike(20)
    fight.when(defense, "b", rolls={defense: die}).then("b", hp=hp)


@pytest.mark.parametrize(("die", "bonus", "hp"), [(19, 9, 16), (20, -9, 20)])
def test_the_natural_twenty_option_covers_rolling_with_the_punch(die, bonus, hp):
    fight = given(b={"bonuses": {"roll": bonus}}, critical_defense="natural_20").strike(20, "club")
    fight.when("take_hit", "b").when("roll_with_punch", "b", rolls={"roll": die}).then("b", hp=hp)


def test_the_natural_twenty_option_leaves_lesser_criticals_alone():
    fight = given(a={"critical_on": 18}, critical_defense="natural_20").strike(18)
    fight.when("parry", "b", rolls={"parry": 18}).then("b", sdc=10)
