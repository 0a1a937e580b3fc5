import pytest

from tests.rules.fudge.fights import df, fencers


def struck(levels, mettle=4, **sheets):
    """B takes a blow worth this many levels of body."""
    table = fencers(a={"weapons": [{"id": "sword", "damage": 2 * levels}]}, **sheets)
    return table.attack(-2).when("take_hit", "b", rolls=df(mettle=mettle))


def test_each_level_lost_is_minus_one_to_every_roll():
    table = struck(2).then("b", body=2, penalty=-2).when("pass", "a")
    assert "3 - 2 wounds = Good (+1)" in table.attack(3, "b", "a").told()


def test_above_no_body_there_is_no_mettle_roll():
    assert struck(3, mettle=-4).then("b", status="active").last.rolls == []


@pytest.mark.parametrize(("mettle", "status"), [(3, "active"), (2, "unconscious")])
def test_at_no_body_it_takes_a_fair_mettle_roll_with_the_new_penalty_to_stay_conscious(mettle, status):
    struck(4, mettle, b={"mettle": "Good"}).then("b", body=0, status=status, bleeding=False)


@pytest.mark.parametrize(("mettle", "status"), [(0, "active"), (-1, "unconscious")])
def test_the_penalize_survival_option_spares_that_roll_the_penalty(mettle, status):
    struck(4, mettle, options={"penalize_survival": False}).then("b", status=status, penalty=-4)


def test_a_modifier_does_not_help_anyone_stay_conscious():
    table = fencers().adjust("b", body=1).attack(4)
    table.when("dodge", "b", modifier=3, rolls=df(dodge=3, mettle=4)).then("b", body=-1, status="unconscious")


def test_each_new_wound_asks_for_mettle_again():
    table = struck(4).end_round().attack(-2).when("take_hit", "b")
    assert (table.asked, table.state.prompts[0].purpose) == ([("b", "roll")], "mettle")


def test_the_unconscious_can_be_struck_and_neither_defend_nor_roll():
    table = struck(4, mettle=0).end_round().attack(-2).then("b", body=-4, status="unconscious")
    assert table.asked == []


def test_below_no_body_a_level_is_lost_each_round_with_no_mettle_roll_until_death_at_minus_five():
    table = struck(5, b={"mettle": "Superb"})
    for body in (-1, -2, -3, -4):
        table.then("b", body=body, penalty=body - 4, bleeding=True, status="active").end_round()
    table.then("b", body=-5, status="dead", bleeding=False).end_round().then("b", body=-5)


def test_a_blow_to_minus_five_kills_at_once():
    table = struck(9).then("b", status="dead", bleeding=False)
    assert (table.last.rolls, table.state.winner) == ([], "a")
