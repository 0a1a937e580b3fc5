import pytest

from tests.rules.fudge.fights import ENGINE, FudgeTable, df, fencers


def after_attacks(**results):
    """A round in which each of these attacks the dummy, Z, who is in armor."""
    table = fencers("abcz", z={"armor": 20}).adjust("z", seconds_left=0)
    for id in "abc":
        if id in results:
            table.attack(results[id], id, "z")
        table.when("pass", id)
    return table


def test_the_first_order_is_by_quickness_and_wounds():
    table = FudgeTable(ENGINE, {"a": {}, "b": {"quickness": "Great"}, "c": {}}).adjust("c", body=1)
    table.when("start", rolls=df(a__initiative=1, b__initiative=0, c__initiative=3))
    assert (table.state.order, table.turn) == (("b", "a", "c"), "b")
    assert "B rolls initiative: 0 + 2 Quickness = Great (+2)." in table.told()


@pytest.mark.parametrize(
    ("results", "order"),
    [
        ({}, "abcz"),
        ({"a": 1, "b": 1}, "abcz"),
        ({"a": 1, "b": 2, "c": 3}, "cabz"),
        ({"a": 1, "b": 2, "c": 2}, "bacz"),
        ({"b": -2}, "abcz"),
        ({"b": -1}, "bacz"),
        ({"a": -4, "c": -3}, "cabz"),
    ],
    ids=["no attacks", "a tie", "the best", "the earlier", "idle is Poor", "over Poor", "misses count"],
)
def test_the_best_attack_takes_the_initiative_if_it_beats_the_holders(results, order):
    table = after_attacks(**results).end_round()
    assert ("".join(table.state.order), table.turn) == (order, order[0])


def test_a_challenger_who_is_down_takes_nothing():
    assert after_attacks(b=4, c=1).adjust("b", body=-5).end_round().state.order[0] == "c"


@pytest.mark.parametrize(("results", "order"), [({"a": 3, "c": 2}, "bacz"), ({"a": 1, "c": 2}, "cabz")])
def test_from_a_holder_who_has_gone_it_falls_to_the_first_active_unless_an_attack_wins_it(results, order):
    table = after_attacks(**results).when("leave", "a").end_round()
    assert ("".join(table.state.order), table.state.may_press) == (order, None)


def test_only_this_rounds_attacks_count():
    table = after_attacks(a=4, b=3).end_round().when("pass", "a").attack(0, "b", "a").defend("parry", 4, "a")
    assert table.end_round().turn == "b"


def test_a_holder_who_kept_it_may_press_once_for_free():
    table = fencers().end_round().when("press", "a", target="b").then("b", paces_lost=1).then("a", seconds_left=6)
    table.refuses("against_the_rules", "press", "a", target="b")
    table.end_round().when("press", "a", target="b").then("b", paces_lost=2)


def test_nobody_presses_in_the_first_round():
    fencers().refuses("against_the_rules", "press", "a", target="b")


def test_neither_a_new_holder_nor_the_old_one_may_press():
    table = fencers().end_round().when("pass", "a").attack(0, "b", "a").defend("parry", 0, "a").end_round()
    table.refuses("against_the_rules", "press", "b", target="a")
    table.when("pass", "b").refuses("against_the_rules", "press", "a", target="b")
