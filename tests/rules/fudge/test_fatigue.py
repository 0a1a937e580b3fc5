import pytest

from tests.rules.fudge.fights import fencers


@pytest.mark.parametrize(("total", "stamina"), [(-2, 4), (-3, 3), (-4, 3)])
def test_mettle_of_poor_or_worse_costs_one_stamina(total, stamina):
    fencers(a={"mettle": "Good"}).end_round(a=total).then("a", stamina=stamina, exhausted=False)


def test_stamina_stops_at_nothing_which_is_exhaustion():
    table = fencers(a={"stamina": 1}).end_round(a=-2).then("a", stamina=0, exhausted=True, status="active")
    assert "and tires. A is exhausted." in table.told()
    table.end_round(a=-2).then("a", stamina=0, exhausted=True)


@pytest.mark.parametrize(("penalize_survival", "stamina"), [(True, 3), (False, 4)])
def test_wounds_count_unless_the_penalize_survival_option_is_off(penalize_survival, stamina):
    table = fencers(options={"penalize_survival": penalize_survival}).adjust("a", body=2)
    table.end_round(a=0).then("a", stamina=stamina)


def test_only_the_active_roll():
    table = fencers("abcd").adjust("b", body=-5).when("leave", "c").end_round()
    assert [roll.combatant for roll in table.last.rolls] == ["a", "d"]
