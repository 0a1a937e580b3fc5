import pytest

from tests.rules.fudge.fights import df, fencers

MEDIC = {"skills": {"sword": 0, "healing": "Good"}}


def bleeding(ids="ab"):
    return fencers(ids, a=MEDIC).adjust("b", body=-1)


@pytest.mark.parametrize(("total", "body"), [(-1, -1), (-2, -2)])
def test_a_fair_roll_stops_the_bleeding_and_gives_no_body_back(total, body):
    table = bleeding().when("heal", "a", target="b", rolls=df(healing=total)).then("a", seconds_left=5)
    table.end_round().then("b", body=body)


def test_only_the_bleeding_can_be_healed():
    table = fencers("abc").adjust("b", body=0).adjust("c", body=-5)
    assert "is not bleeding" in table.refuses("no_effect", "heal", "a", target="b")
    table.refuses("bad_target", "heal", "a", target="c")


def test_each_healer_tries_once_a_round():
    table = bleeding("acb").when("heal", "a", target="b", rolls=df(healing=-4))
    table.refuses("against_the_rules", "heal", "a", target="b")
    table.when("pass", "a").when("heal", "c", target="b", rolls=df(healing=2)).then("b", bleeding=False)


@pytest.mark.parametrize(("total", "bleeds"), [(4, False), (3, True)])
def test_a_fighter_may_heal_themselves_at_their_own_penalty(total, bleeds):
    table = fencers(a=MEDIC).adjust("a", body=-1)
    table.when("heal", "a", target="a", rolls=df(healing=total)).then("a", bleeding=bleeds)


def test_a_new_wound_starts_it_again():
    table = bleeding().when("heal", "a", target="b", rolls=df(healing=0)).attack(-2)
    table.when("take_hit", "b", rolls=df(mettle=0)).then("b", body=-2, bleeding=True)
