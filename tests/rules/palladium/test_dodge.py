import pytest

from tests.rules.palladium.fights import given


@pytest.mark.parametrize(("die", "sdc"), [(11, 10), (10, 3)])
def test_a_dodge_costs_an_attack_adds_its_bonuses_and_wins_a_tie(die, sdc):
    fight = given(b={"pp": 16, "spd_bonus": 2, "bonuses": {"dodge": 3}}).strike(17)
    fight.when("dodge", "b", rolls={"dodge": die}).then("b", sdc=sdc, attacks_left=1)


def test_borrowed_dodges_come_out_of_the_next_round_while_it_lasts():
    fight = given(a={"attacks": 4}, borrow_dodges=True).adjust("b", attacks_left=0)
    for _ in range(2):
        fight.strike(12).when("dodge", "b", rolls={"dodge": 12})
    fight.strike(12).refuses("cannot_pay", "dodge", "b")
    fight.when("take_hit", "b").next_round().then("b", attacks_left=0, attacks_borrowed=0)
    fight.next_round().then("b", attacks_left=2)


def test_nothing_is_borrowed_while_an_attack_is_left():
    fight = given(borrow_dodges=True).strike(12).when("dodge", "b", rolls={"dodge": 12})
    fight.then("b", attacks_left=1, attacks_borrowed=0)
