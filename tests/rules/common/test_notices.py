"""What a player says at any time, and the GM's change of house rules."""

import pytest

from projections.views.visibility import Lens
from rules import knowledge
from rules.absence import idle, move_on
from rules.dice.source import TableDice
from rules.refusals import Refusal
from rules.words import duration
from tests.rules.duel.fights import ENGINE, Duel, duel
from tests.rules.fudge.fights import fencers
from tests.rules.palladium.fights import given

HIDDEN = {"visibility": "hidden"}
PARRY = {"b.parry": 19}


def test_new_orders_answer_the_open_prompt_and_can_be_taken_away():
    table = given().strike(14).when("set_orders", "b", orders="always parry", rolls=PARRY)
    assert table.told().startswith("B changes standing orders. B follows standing orders: parry.")
    assert table.asked == []
    assert table.when("set_orders", "b", orders="").state["b"].sheet.orders is None
    assert "did you mean 'parry'" in table.refuses("invalid_request", "set_orders", "b", orders="always pary")


def test_orders_and_remarks_leave_an_awaited_roll_waiting():
    table = given().strike(14).when("parry", "b")
    waiting = table.state.waiting
    table.when("set_orders", "a", orders="never dodge").when("remark", "b", note="Wait.", about=3)
    assert (table.told(), table.state.waiting, table.asked) == ("B remarks on record 3.", waiting, [("b", "roll")])
    table.refuses("roll_awaited", "set_options", options={"ar_tie": "armor"})


def three_duelists():
    """A has attacked B, and owes the roll."""
    return duel("abc").when("attack", "a", target="b", modifier=2)


def test_a_bystanders_concession_leaves_an_action_waiting_for_its_roll():
    table = three_duelists().when("concede", "c").then("c", status="left")
    assert table.told().startswith("C concedes.") and table.told().endswith("Waiting for A to roll attack (1D20).")
    assert table.when("roll", "a", rolls={"attack": 10}).incoming("b") == [("a", "melee", 12)]


@pytest.mark.parametrize(("who", "turn"), [("a", "b"), ("b", "a")])
def test_a_waiting_action_lapses_when_its_actor_or_its_target_concedes(who, turn):
    table = three_duelists().when("concede", who).then(who, status="left")
    assert table.told().endswith("The action that waited for A to roll attack lapses.")
    assert (table.asked, table.state.waiting, table.turn) == ([], None, turn)


def test_the_answer_to_a_blow_lapses_with_the_blow():
    table = given().strike(14).when("parry", "b").when("concede", "a")
    assert (table.asked, table.state.winner, table.happened[-1]) == ([], "b", "action_lapsed")


def test_an_action_that_lacked_only_the_conceders_roll_goes_on_with_the_rolls_that_it_had():
    table = Duel(ENGINE, {id: {} for id in "abc"})
    table.when("start", rolls={"a.initiative": 3, "b.initiative": 9}).when("concede", "c")
    assert (table.asked, table.state.order) == ([], ("b", "a"))
    assert [roll.total for roll in table.last.rolls] == [3, 9]


def test_nobody_is_asked_to_roll_their_check_after_conceding():
    assert duel("abc").when("check", "b", name="luck").when("concede", "b").asked == []


def test_a_check_outlasts_the_concession_of_whoever_has_the_turn():
    table = duel("abc").when("check", "c", name="luck").when("concede", "a")
    assert (table.asked, table.when("roll", "c", rolls={"check": 9}).turn) == ([("c", "roll")], "b")


def test_a_second_concession_is_refused_and_the_roll_is_still_awaited():
    table = duel("abc").when("concede", "c").when("attack", "a", target="b")
    table.refuses("no_effect", "concede", "c")
    assert table.asked == [("a", "roll")]


def test_a_remark_is_about_a_record_that_there_is():
    assert "ends at 2" in duel().refuses("invalid_request", "remark", "a", note="No.", about=3)


@pytest.mark.parametrize("table", [given, fencers, duel])
def test_conceding_out_of_turn_decides_the_fight(table):
    table = table().when("concede", "b")
    assert table.told().startswith("B concedes. B leaves the fight.") and table.state.winner == "a"
    table.refuses("no_effect", "concede", "b")


@pytest.mark.parametrize("notice", [{"type": "set_orders", "orders": None}, {"type": "concede"}, {"type": "remark"}])
def test_a_notice_is_no_choice_and_reveals_nobody(notice):
    table = given(a=HIDDEN)
    assert notice["type"] not in {choice["type"] for choice in table.choices}
    table.when(actor="a", note="Psst.", **notice)
    assert table.state["a"].visibility == "hidden"
    assert "A " not in table.told(Lens.for_player({"b"}, table.state, table.state)).removesuffix("in favor of B.")


def test_a_player_beside_a_veiled_foe_is_told_what_is_wrong_with_a_remark():
    table = given(a={"visibility": "veiled"})
    remark = table.engine.read_action({"type": "remark", "actor": "b", "note": "No.", "about": 9})
    with pytest.raises(Refusal, match="no record 9"):
        knowledge.decide(table.engine, table.state, Lens.for_player({"b"}, *[table.state] * 2), remark, TableDice(), 3)


def test_options_change_one_at_a_time_and_hold_from_then_on():
    table = given(b={"armor": {"ar": 14, "sdc": 50}}).when("set_options", options={"initiative": "once"})
    table.strike(14).when("set_options", options={"ar_tie": "armor"})
    assert table.told() == "The GM changes the house rules: AR tie from body to armor."
    assert table.state.options.initiative == "once"
    assert table.when("take_hit", "b").state["b"].armor_sdc < 50
    table.refuses("no_effect", "set_options", options={"ar_tie": "armor"})
    assert "did you mean 'ar_tie'" in table.refuses("invalid_request", "set_options", options={"ar_tye": "body"})


def test_the_clock_moves_on_only_when_nothing_is_asked_and_nothing_is_decided():
    def next_move(table):
        return idle(table.engine.system, table.state) and move_on(table.engine, table.state).declared()

    table = fencers()
    assert next_move(table) == {"type": "pass", "actor": "a"}
    assert next_move(table.when("pass", "a").when("pass", "b")) == {"type": "next_round"}
    for busy in (given().strike(14), duel().attacks("a", "b", 12), duel().when("concede", "a")):
        assert next_move(busy) == []


def test_a_deadline_is_told_in_its_largest_unit():
    assert [*map(duration, (1, 90, 5400, 86_400))] == ["1 second", "90 seconds", "90 minutes", "1 day"]
