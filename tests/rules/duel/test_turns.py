from tests.rules.duel.fights import ENGINE, SABER, Duel, apart, duel


def test_initiative_is_a_plain_d20_and_ties_roll_again():
    fight = Duel(ENGINE, {"a": {"modifiers": {"attack": 9}}, "b": {}, "c": {}})
    fight.when("start", rolls={"a.initiative": [7, 2], "b.initiative": [7, 5], "c.initiative": 8})
    assert (fight.state.order, fight.turn, fight.state.round) == (("c", "b", "a"), "c", 1)


def test_the_round_grows_each_time_the_order_starts_over():
    fight = duel().passes("a")
    assert (fight.state.round, fight.turn) == (1, "b")
    fight.passes("b")
    assert (fight.state.round, fight.turn, fight.state.order) == (2, "a", ("a", "b"))


def test_everyone_starts_in_range_of_everyone():
    duel("abc").then("a", in_range_of=("b", "c")).then("b", in_range_of=("a", "c"))


def test_option_start_apart():
    apart("abc").then("a", in_range_of=())


def test_one_action_a_turn():
    duel().attacks("a", "b", 5).refuses("out_of_turn", "attack", "a", target="b")


def test_a_duel_has_no_next_round():
    duel().refuses("invalid_request", "next_round")


def test_the_defeated_are_skipped_and_keep_their_ranges():
    fight = duel("abc", b={"hp": 5}).attacks("a", "b", 9).passes("b", "c", "a")
    fight.then("b", hp=0, status="defeated", in_range_of=("a", "c"))
    assert fight.turn == "c"
    fight.refuses("bad_target", "attack", "c", target="b")


def test_a_fight_is_not_decided_while_a_blow_is_waiting():
    fight = duel("bac", a={**SABER, "side": "x"}, b={**SABER, "side": "x"}).attacks("b", "c", 5).passes("a")
    fight.attacks("c", "a", 9).adjusts("c", hp=0)
    assert not fight.state.decided
    fight.passes("b", "a").then("a", hp=91)
    assert (fight.state.decided, fight.state.winner) == (True, "x")


def test_the_force_spends_the_turn_and_needs_no_note():
    fight = duel().attacks("a", "b", 9).when("use_force", "b").then("b", hp=91)
    assert "force_used" in fight.happened and fight.turn == "a"
