import pytest

from tests.rules.fudge.fights import df, fencers

WIT = {"communication": "Good", "skills": {"repartee": "Good"}}
GOAD = {"target": "b", "intention": "goad"}


def goad(table, attacker=0, target=0, **fields):
    return table.when("repartee", "a", **GOAD, rolls=df(repartee=attacker, b__repartee=target), **fields)


def result(table):
    return table.state.social[-1].degree, table.state.social[-1].damage


def test_damage_is_degree_knowledge_and_communication_less_mettle_and_what_the_target_knows():
    table = goad(fencers(a=WIT, b={"mettle": "Great"}), target=1, knowledge=3, armor=1)
    assert table.state.dump()["social"] == [{"kind": "repartee", "actor": "a", **GOAD, "degree": 2, "damage": 3}]
    assert table.told() == (
        "A tries to goad B: 0 + 1 repartee = Good (+1), against 1 - 2 repartee = Mediocre (-1). The degree is 2, "
        "for a force of 2 + 3 knowledge + 1 Communication = 6, against Mettle 2 + 1 knowledge = 3: 3 damage."
    )


def test_it_costs_the_attacker_a_second_and_the_target_nothing():
    goad(fencers(a=WIT), attacker=4).then("a", seconds_left=5).then("b", seconds_left=6, body=4)


@pytest.mark.parametrize(("target", "degree"), [(3, 0), (4, -1)])
def test_a_tie_or_a_loss_is_recorded_and_does_no_damage(target, degree):
    assert result(goad(fencers(a=WIT), target=target, knowledge=3)) == (degree, 0)


def test_damage_is_never_below_nothing():
    assert result(goad(fencers(b={"mettle": "Superb"}), attacker=1)) == (1, 0)


def test_each_helper_adds_one_and_a_modifier_is_the_attackers_alone():
    table = goad(fencers("abcd"), helpers=["c", "d"], modifier=1).then("c", seconds_left=6)
    assert result(table) == (3, 3)


@pytest.mark.parametrize("helper", ["a", "b", "c"])
def test_a_helper_is_an_active_third_party(helper):
    fencers("abc").when("leave", "c").refuses("against_the_rules", "repartee", "a", **GOAD, helpers=[helper])


@pytest.mark.parametrize("fields", [{"intention": None}, {"knowledge": 4}, {"armor": -1}, {"helpers": ["c", "c"]}])
def test_it_needs_an_intention_knowledge_of_at_most_three_and_no_helper_twice(fields):
    fencers("abc").refuses("invalid_request", "repartee", "a", **GOAD | fields)


def test_the_target_must_be_awake():
    table = fencers().adjust("b", body=-5).adjust("b", body=0)
    table.refuses("bad_target", "repartee", "a", **GOAD)


def test_it_is_once_a_round_and_is_not_the_rounds_attack():
    table = goad(fencers())
    table.refuses("against_the_rules", "repartee", "a", **GOAD)
    assert table.attack(0).asked == [("b", "defend")]
