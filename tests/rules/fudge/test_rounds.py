from tests.rules.fudge.fights import df, fencers


def test_turns_go_once_down_the_order():
    table = fencers("abc")
    assert [table.when("pass", id).turn for id in "abc"] == ["b", "c", None]
    assert table.choices == [{"type": "next_round"}]


def test_a_turn_ends_at_no_seconds():
    assert fencers().when("move", "a", yards=30).turn == "b"


def test_the_turn_stays_until_the_last_attack_is_answered():
    table = fencers().when("other", "a", seconds=5).attack(0)
    assert table.turn == "a"
    assert table.defend("dodge", 0).turn == "b"


def test_those_who_are_down_or_have_no_seconds_are_passed_over():
    table = fencers("abcd").adjust("b", body=-5).adjust("c", seconds_left=1)
    assert table.attack(0, target="c").defend("parry", 0, "c").when("pass", "a").turn == "d"


def test_a_round_is_ended_early_only_by_force():
    table = fencers()
    table.refuses("round_not_over", "next_round")
    assert (table.when("pass", "a").end_round().state.round, table.turn) == (2, "a")


def test_bleeding_comes_before_fatigue_and_fatigue_before_the_initiative():
    table = fencers().adjust("a", body=-4).adjust("b", body=-1).end_round()
    assert table.told() == (
        "A bleeds and loses 1 body, down to -5 (-9 to rolls). A dies. "
        "B bleeds and loses 1 body, down to -2 (-6 to rolls). "
        "B rolls against fatigue: 4 - 6 wounds = Poor (-2), and tires, down to 3 stamina. "
        "B takes the initiative. The order is B, A. Round 2 begins. The fight is decided in favor of B."
    )


def test_what_is_allowed_once_a_round_comes_back():
    table = fencers().attack(0).defend("dodge", 0).end_round().attack(0)
    assert "dodge" in table.options


def test_rounds_may_go_on_with_nobody_standing():
    table = fencers().attack(4).when("take_hit", "b", rolls=df(mettle=0)).adjust("b", body=-1).when("leave", "a")
    table.end_round().then("b", body=-2)
    assert (table.turn, table.state.may_press, table.state.winner) == (None, None, None)
