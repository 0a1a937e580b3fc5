"""A condition ends neither a turn early nor a turn late, follows its own bearer, and never stops the fight."""

from events.secrecy import GM
from rules.common.durations import MAX_TURNS_LOST
from rules.simulation.runs import Scenario, moves
from tests.rules.common.test_conditions import names, put
from tests.rules.duel.fights import duel
from tests.rules.fudge.fights import fencers
from tests.rules.palladium.fights import ENGINE, FIGHTER, Fight, given

DOWN = {"forbids": ["turns"], "turns": 1}


def test_rounds_count_from_the_round_in_which_it_began_whoever_had_the_turn():
    fight = put(put(duel(), "a", rounds=2).passes("a"), "b", rounds=2).passes("b", "a")
    assert (fight.state.round, names(fight, "a"), names(fight, "b")) == (2, ["hexed"], ["hexed"])
    assert "A loses the condition hexed, which has run out. B loses" in fight.passes("b").told()


def test_set_up_counts_as_round_1():
    fight = put(Fight(ENGINE, {"a": FIGHTER, "b": FIGHTER}), "a", rounds=1).when("start", order=["a", "b"])
    assert names(fight, "a") == ["hexed"] and names(fight.next_round(), "a") == []


def test_the_turn_in_which_it_began_is_not_one_of_its_turns():
    for table in (duel(), given(), fencers()):
        put(table, "ab", turns=1).when("pass", "a").when("pass", "b")
        assert (names(table, "a"), names(table, "b")) == (["hexed"], [])
        if not table.turn:
            table.end_round()
        assert names(table.when("pass", "a"), "a") == []


def test_it_lasts_through_the_whole_of_its_last_turn():
    fight = put(given(), "b", turns=1, modifiers={"damage": 1}).when("pass", "a").strike(12, actor="b", target="a")
    assert names(fight, "b") == ["hexed"]
    fight.when("take_hit", "a").then("a", sdc=2).then("b", conditions=())


def test_a_fighter_who_acts_twice_running_has_had_two_turns():
    fight = put(given(a={"attacks": 1}, b={"attacks": 3}), "b", turns=2).when("pass", "a").when("pass", "b")
    assert names(fight, "b") == ["hexed"] and names(fight.when("pass", "b"), "b") == []


def test_with_both_it_ends_when_either_runs_out():
    assert names(put(given(), "b", rounds=1, turns=9).next_round(), "b") == []


def test_a_turn_that_the_gm_gives_away_has_not_been_had_and_the_next_one_counts():
    fight = put(put(duel("abc"), "b", "early", turns=1).passes("a"), "b", "late", turns=1).when("reorder", turn="c")
    assert names(fight.passes("c"), "b") == ["early", "late"] and names(fight.passes("b"), "b") == []


def test_a_new_order_a_newcomer_and_a_leaver_change_nobodys_count():
    fight = put(duel("abc"), "c", turns=2).when("reorder", order=list("acb")).when("leave", "b")
    fight.when("join", combatant={"name": "D"}).passes("a", "c", "d", "a")
    assert fight.state["c"].conditions[0].turns_left == 1 and names(fight.passes("c"), "c") == []


def test_a_turn_cut_short_by_the_next_round_or_given_up_for_a_dodge_counts():
    assert names(put(given(), "b", turns=1).when("pass", "a").next_round(), "b") == []
    assert names(put(fencers(), "b", turns=1).when("pass", "a").end_round(), "b") == []
    fight = put(given(dodge_loses_turn=True), "b", turns=1).strike(12).when("dodge", "b", rolls={"dodge": 15})
    assert (fight.turn, names(fight, "b")) == ("a", [])


def test_a_lost_turn_spends_an_attack_or_lets_what_is_incoming_land_or_keeps_its_seconds():
    fight = put(given(), "b", "knocked down", **DOWN).when("pass", "a").then("b", attacks_left=1, conditions=())
    assert fight.turn == "a" and "B loses the turn (knocked down)." in fight.told()
    assert put(duel(), "b", **DOWN).attacks("a", "b", 9).then("b", hp=91, conditions=()).turn == "a"
    assert put(fencers(), "b", **DOWN).when("pass", "a").then("b", seconds_left=6, conditions=()).turn is None


def test_whoever_has_the_turn_loses_it_and_that_counts_unless_they_have_spent_it():
    for table in (duel(), given(), fencers()):
        assert put(table, "a", **DOWN).then("a", conditions=()).turn == "b"
    fight = put(given().strike(12), "a", **DOWN).when("take_hit", "b").then("a", attacks_left=1)
    assert names(fight, "a") == ["hexed"]
    fight.when("pass", "b").then("a", attacks_left=0, conditions=())


def test_it_waits_for_a_turn_in_the_next_round():
    fight = put(given().adjust("b", attacks_left=0), "b", **DOWN).next_round("b", "a")
    assert fight.then("b", attacks_left=1, conditions=()).turn == "a"


def test_each_round_comes_before_the_count_ignores_armor_and_is_the_bearers_roll():
    fight = put(given(b={"armor": {"ar": 18, "sdc": 9}}), "b", each_round={"damage": "1D4"}, rounds=2)
    fight.when("next_round", force=True, order=["a", "b"], rolls={"b.damage": 3}).then("b", sdc=7)
    assert fight.next_round().asked == [("b", "roll")]
    fight.when("roll", "b", rolls={"damage": 4}).then("b", sdc=3, armor_sdc=9, conditions=()).next_round().then(
        "b", sdc=3
    )


def test_a_secret_one_is_the_gms_roll():
    assert put(given(), "b", each_round={"heal": "1D4"}, secret=True).next_round().asked == [(GM, "roll")]


def test_the_duels_round_ends_with_poison_that_may_fell_the_first_in_the_order_or_everyone():
    fight = put(duel("abc", a={"hp": 5}), "a", each_round={"damage": "1D6"}).passes("a", "b")
    assert fight.when("pass", "c", rolls={"a.damage": 6}).then("a", status="defeated").turn == "b"
    state = put(duel(), "ab", each_round={"damage": 100}).passes("a", "b").state
    assert (state.round, state.turn, state.decided, state.winner) == (1, None, True, None)


def test_a_duel_in_which_nobody_will_ever_act_waits_at_the_top_of_a_round():
    fight = put(duel().attacks("a", "b", 9), "ab", forbids=["turns"]).then("b", hp=91)
    assert (fight.turn, fight.state.round, fight.choices) == (None, 2, [])
    assert fight.adjusts("a", hp=50).state.round == 2
    assert (fight.when("end_condition", "b", name="hexed").turn, fight.state.round) == ("b", 2)


def test_one_that_will_run_out_runs_out_by_itself():
    fight = put(duel(), "ab", forbids=["turns"], rounds=3)
    assert (fight.turn, fight.state.round) == ("a", 4)


def test_no_number_of_attacks_makes_it_spin():
    fight = put(given(a={"attacks": 10**6}, b={"attacks": 0}), "a", forbids=["turns"])
    assert fight.happened.count("turn_lost") == MAX_TURNS_LOST and fight.choices == [{"type": "next_round"}]


def test_a_simulation_of_a_fight_in_which_nobody_can_act_comes_to_an_end():
    for table in (duel(), given(a={"attacks": 10**6})):
        played = list(moves(Scenario(table.engine, put(table, "ab", forbids=["turns"]).state, seed=1), run=1))
        assert len(played) < 3
