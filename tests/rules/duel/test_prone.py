import pytest

from tests.rules.duel.fights import duel


def b_prone():
    """It is B's turn, with a blow of 5 from A waiting, and C out of range."""
    fight = duel("cab").when("step_out", "c").attacks("a", "b", 5, "knockdown").passes("b", "c")
    return fight.attacks("a", "b", 5)


def test_standing_costs_a_turn():
    assert b_prone().then("b", prone=True).when("stand", "b").then("b", prone=False, hp=95).turn == "c"


def test_the_prone_may_attack_block_and_counter_but_not_move():
    offered = {choice["type"] for choice in b_prone().choices}
    assert offered == {"attack", "disarm", "knockdown", "restrain", "block", "counter", "stand", "use_force", "pass"}


@pytest.mark.parametrize(("action", "fields"), [("avoid", {"stay": True}), ("step_in", {"target": "c"})])
def test_the_refusal_says_to_stand(action, fields):
    assert "`stand` first" in b_prone().refuses("against_the_rules", action, "b", **fields)


def test_a_knockdown_on_the_prone_waits_like_any_attack_and_lands_before_they_stand():
    fight = duel().adjusts("b", prone=True).attacks("a", "b", 5, "knockdown")
    assert fight.incoming("b") == [("a", "knockdown", 5)]
    fight.when("stand", "b").then("b", prone=False, incoming=())
