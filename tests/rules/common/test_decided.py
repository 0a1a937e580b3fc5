from tests.rules.fudge.fights import ENGINE, FudgeTable, fencers


def outcome(table):
    return table.state.decided, table.state.winner


def test_a_fight_is_decided_when_one_side_is_left_standing():
    table = fencers("abc", a={"side": "x"}, b={"side": "x"})
    assert outcome(table) == (False, None)
    assert outcome(table.when("leave", "c")) == (True, "x")


def test_with_nobody_standing_there_is_no_winner():
    assert outcome(fencers().when("leave", "a").when("leave", "b")) == (True, None)


def test_nothing_is_decided_before_the_start():
    assert outcome(FudgeTable(ENGINE, {"a": {}, "b": {}}).when("leave", "b")) == (False, None)


def test_nor_while_a_blow_is_pending():
    table = fencers().attack(0).adjust("b", side="a")
    assert outcome(table) == (False, None)
    assert outcome(table.when("take_hit", "b")) == (True, "a")


def test_healing_or_a_newcomer_opens_it_again():
    table = fencers().adjust("b", body=-5)
    assert outcome(table.adjust("b", body=1)) == (False, None)
    assert outcome(table.when("leave", "b").when("join", combatant={"name": "C"})) == (False, None)


def test_play_goes_on_and_closing_keeps_the_winner():
    table = fencers().when("leave", "b").end_round()
    assert (table.turn, outcome(table.when("close"))) == ("a", (True, "a"))


def test_closing_while_a_roll_is_awaited_gives_the_winner_back():
    table = fencers().when("leave", "b").when("next_round", force=True)
    assert (table.asked, outcome(table)) == ([("a", "roll")], (False, None))
    assert outcome(table.when("close")) == (True, "a")
