import pytest

from tests.rules.common.brawl import brawlers


def grab(table, holder, held):
    return table.when("grab", holder, target=held, grip="1")


def test_a_holder_has_one_hold_at_a_time():
    table = grab(grab(brawlers(), "a", "b"), "a", "c")
    assert (table.state.holds_on("b"), table.state.hold_by("a").held) == ([], "c")


@pytest.mark.parametrize(("fallen", "holders"), [("a", ["b"]), ("c", []), ("d", ["a", "b"])])
def test_a_hold_ends_when_either_is_down(fallen, holders):
    table = grab(grab(brawlers("abcd"), "a", "c").when("pass", "a"), "b", "c").adjust(fallen, body=-5)
    assert [hold.holder for hold in table.state.holds_on("c")] == holders
