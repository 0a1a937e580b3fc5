"""The automatic dodge, and the house rules about dodging."""

import pytest

from tests.rules.palladium.fights import ARCHER, given

NIMBLE = {"auto_dodge": 3, "pp": 18, "spd_bonus": 9, "bonuses": {"dodge": 9}}


@pytest.mark.parametrize(("totals", "working"), [(False, "10 + 2 PP + 3 skill = 15"), (True, "10 + 3 skill = 13")])
def test_an_automatic_dodge_is_free_and_has_its_own_bonus(totals, working):
    fight = given(b=NIMBLE | {"totals": totals}).strike(15).when("auto_dodge", "b", rolls={"dodge": 10})
    assert f"B tries to dodge automatically: {working} against 15." in fight.told()
    fight.then("b", attacks_left=2, sdc=3 if totals else 10)


def test_it_is_offered_with_no_attacks_left_and_against_shots_but_never_against_a_return_blow():
    assert given(ARCHER, {"auto_dodge": 0, "attacks": 0}).strike(15, "bow").options == {"auto_dodge", "take_hit"}
    assert "no `auto_dodge`" in given().strike(15).refuses("against_the_rules", "auto_dodge", "b")
    fight = given(NIMBLE).strike(15).when("simultaneous", "b", weapon="sword", rolls={"strike": 15, "damage": [1, 1]})
    assert not fight.then("a", sdc=8).asked


def test_standing_orders_may_name_it():
    fight = given(b={"auto_dodge": 0, "orders": "always auto dodge"})
    assert "defended" in fight.when("strike", "a", target="b", rolls={"strike": 9, "b.dodge": 9}).happened


@pytest.mark.parametrize(("bonus", "answer"), [(1, "auto_dodge"), (-1, "parry")])
def test_a_bot_takes_the_better_of_its_free_defenses(bonus, answer):
    fight = given(b={"auto_dodge": bonus}).strike(15)
    assert next(iter(fight.engine.system.tactics.bot(fight.state, "b"))).type == answer


@pytest.mark.parametrize("answer", ["dodge", "auto_dodge"])
def test_dodge_shots_counts_against_ranged_strikes_only(answer):
    def dodged(weapon):
        fight = given(ARCHER, {"auto_dodge": 0}, dodge_shots=-10).strike(9, weapon)
        return fight.when(answer, "b", rolls={"dodge": 18})

    assert "18 - 10 shot = 8 against 9" in dodged("bow").then("b", sdc=3).told()
    dodged("sword").then("b", sdc=10)


def dodging(fight):
    return fight.strike(9).when("dodge", "b", rolls={"dodge": 15})


def test_a_dodge_may_cost_the_next_turn_and_no_second_attack():
    assert dodging(given()).turn == "b"
    fight = dodging(given(c={}, dodge_loses_turn=True)).then("b", attacks_left=1, turns_to_skip=0)
    assert (fight.turn, "B's turn is skipped" in fight.told()) == ("c", True)
    assert fight.when("pass", "c").when("pass", "a").turn == "b"


def test_two_dodges_cost_two_turns_even_with_nobody_else_to_act():
    fight = given({"attacks": 1}, {"attacks": 1}, {"attacks": 3}, dodge_loses_turn=True)
    fight.strike(9, target="c").when("dodge", "c", rolls={"dodge": 15}).then("c", turns_to_skip=1)
    fight.strike(9, actor="b", target="c").when("dodge", "c", rolls={"dodge": 15})
    assert fight.then("c", turns_to_skip=0, attacks_left=1).turn == "c"


def test_a_new_round_forgives_a_turn_but_not_one_that_was_borrowed_from_it():
    fight = given(c={}, dodge_loses_turn=True).strike(9, target="c").when("dodge", "c", rolls={"dodge": 15})
    assert fight.next_round("c", "a", "b").turn == "c"
    fight = dodging(given(dodge_loses_turn=True, borrow_dodges=True).adjust("b", attacks_left=0))
    assert fight.next_round("b", "a").then("b", attacks_left=1).turn == "a"
