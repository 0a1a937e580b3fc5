from tests.rules.palladium.fights import ENGINE, FIGHTER, Fight, given


def test_initiative_adds_its_bonus_and_only_the_tied_roll_again():
    fight = Fight(ENGINE, {"a": {"hp": 9, "bonuses": {"initiative": 2}}, "b": {"hp": 9}, "c": {"hp": 9}})
    fight.when("start", rolls={"a.initiative": [10, 3], "b.initiative": [12, 19], "c.initiative": 13})
    assert (fight.state.order, fight.turn) == (("c", "b", "a"), "c")


def test_play_goes_down_the_order_until_every_attack_is_spent():
    fight, turns = given(a={"attacks": 4}), ""
    while fight.turn:
        turns += fight.turn
        fight.when("pass", fight.turn)
    assert (turns, fight.choices) == ("ababaa", [{"type": "next_round"}])


def test_a_new_round_rolls_initiative_and_refills_attacks():
    fight = given().when("other", "a")
    fight.refuses("round_not_over", "next_round")
    fight.next_round("b", "a").then("a", attacks_left=2)
    assert (fight.state.round, fight.turn) == (2, "b")


def test_initiative_once_keeps_the_first_order():
    fight = given(initiative="once").when("pass", "a").when("next_round", force=True)
    assert (fight.state.round, fight.state.order, fight.turn) == (2, ("a", "b"), "a")


def test_a_paid_defense_does_not_cost_a_place_in_the_order():
    fight = given(c={}).strike(12).when("dodge", "b", rolls={"dodge": 12})
    assert fight.turn == "b"


def test_those_who_are_down_or_spent_are_passed_over():
    fight = given(c={}).adjust("b", hp=0).adjust("c", attacks_left=0).when("pass", "a")
    assert fight.turn == "a"


def test_only_the_active_roll_and_someone_revived_goes_last_with_full_attacks():
    fight = given(c={}).when("pass", "a").adjust("a", hp=0).next_round("c", "b")
    assert fight.state.order == ("c", "b")
    fight.adjust("a", hp=1).then("a", status="active", attacks_left=2)
    assert fight.state.order == ("c", "b", "a")


def test_a_newcomer_takes_the_turn_of_a_round_that_had_run_out():
    fight = given(a={"attacks": 1}, b={"attacks": 1}).when("pass", "a").when("pass", "b")
    assert fight.when("join", combatant={"name": "C", **FIGHTER}).turn == "c"


def test_the_turn_of_one_who_leaves_passes_forward():
    assert given(c={}).when("pass", "a").when("leave", "b").turn == "c"
