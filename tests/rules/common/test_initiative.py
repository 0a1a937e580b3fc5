from tests.rules.fudge.fights import ENGINE, FudgeTable


def start(**faces):
    table = FudgeTable(ENGINE, {id: {} for id in faces})
    return table.when("start", rolls={f"{id}.initiative": throws for id, throws in faces.items()})


def test_the_highest_goes_first_in_round_one():
    table = start(a="0000", b="++00", c="+000")
    assert (table.state.status, table.state.round, table.state.order, table.turn) == ("active", 1, tuple("bca"), "b")


def test_those_who_tie_roll_again_to_settle_only_their_own_places():
    table = start(a="0000 ----", b="+000", c="0000 ++++ 0000", d="-000", e="0000 ++++ +000")
    assert table.state.order == tuple("becad")
    assert table.told().count("rolls initiative again") == 5


def test_bonuses_make_a_tie_and_count_again_in_settling_it():
    table = FudgeTable(ENGINE, {"a": {}, "b": {"quickness": 2}})
    assert table.when("start", rolls={"a.initiative": "++00 +000", "b.initiative": "0000 0000"}).turn == "b"


def test_a_tie_with_no_more_dice_given_waits_for_them():
    table = start(a="0000", b="0000").when("roll", "a", rolls={"initiative": "-000"})
    assert (table.state.status, table.asked) == ("setup", [("b", "roll")])
    assert table.when("roll", "b", rolls={"initiative": "0000"}).state.order == ("b", "a")


def test_a_tie_may_go_on_for_any_length():
    table = start(a="0000", b="0000")
    for _ in range(6):
        table.when("roll", "a", rolls={"initiative": "0000" * 100, "b.initiative": "0000" * 100})
    assert table.when("roll", "a", rolls={"initiative": "0000", "b.initiative": "+000"}).turn == "b"
