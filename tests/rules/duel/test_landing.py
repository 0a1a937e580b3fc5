"""With any action but a defense, what is incoming lands first, and the actor loses only what is then forbidden."""

import pytest

from tests.rules.duel.fights import GUNNER, SABER, TWO_WEAPONS, a_holds_b, duel


def b_awaits(kind, die=9, **sheets):
    """It is B's turn, with A's attack waiting, A in range and C out of it."""
    fight = duel("cab", **sheets).when("step_out", "c")
    return fight.attacks("a", "b", die, kind)


def test_attacks_land_in_the_order_made():
    fight = duel("abc").attacks("a", "c", 9).attacks("b", "c", 5).passes("c")
    assert [event.hp.total for event in fight.last.events if event.type == "damage_taken"] == [91, 86]


def test_an_attack_lands_though_its_maker_has_been_defeated():
    duel("abc").attacks("a", "c", 9).adjusts("a", hp=0).passes("b", "c").then("c", hp=91)


def test_what_is_left_after_a_defeat_comes_to_nothing():
    fight = duel("abc", c={"hp": 5}).attacks("a", "c", 9).attacks("b", "c", 9, "restrain").passes("c")
    fight.then("c", hp=0, incoming=())
    assert fight.holds == []


ALL_THAT_THE_HELD_MAY_NOT_DO = [
    ("attack", {"target": "a"}),
    ("disarm", {"target": "a"}),
    ("restrain", {"target": "a"}),
    ("enter_strike", {"target": "c"}),
    ("step_in", {"target": "c"}),
    ("step_out", {}),
    ("switch_weapon", {"weapon": "knife"}),
    ("take_cover", {"cover": "semi"}),
]


@pytest.mark.parametrize(("kind", "why"), [("attack", "defeated"), ("restrain", "held")])
@pytest.mark.parametrize(("action", "fields"), ALL_THAT_THE_HELD_MAY_NOT_DO)
def test_the_defeated_and_the_held_lose_the_action_and_the_turn(kind, why, action, fields):
    fight = b_awaits(kind, b={**TWO_WEAPONS, "hp": 5}).when(action, "b", **fields)
    fight.then("b", in_range_of=("a",), wielding="saber", cover="none").then("a", incoming=())
    assert f"B, now {why}, loses" in fight.told() and fight.turn == "c"


@pytest.mark.parametrize(
    ("condition", "action"),
    [({"prone": True}, "stand"), ({"disarmed": True}, "recover_weapon"), ({"cover": "semi"}, "leave_cover")],
)
def test_the_held_do_not_mend_their_condition(condition, action):
    b_awaits("restrain").adjusts("b", **condition).when(action, "b").then("b", **condition)


def test_the_held_still_use_the_force_and_the_defeated_do_not():
    assert "force_used" in b_awaits("restrain").when("use_force", "b").happened
    assert "force_used" not in b_awaits("attack", b={"hp": 5}).when("use_force", "b").happened


def test_the_defeated_try_no_escape():
    fight = a_holds_b(b={"hp": 5}).attacks("a", "b", 9).when("escape", "b")
    assert (fight.asked, fight.holds, fight.state.winner) == ([], [], "a")


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("step_in", {"target": "c"}),
        ("step_out", {}),
        ("enter_strike", {"target": "c"}),
        ("take_cover", {"cover": "full"}),
    ],
)
def test_the_prone_lose_their_move(action, fields):
    fight = b_awaits("knockdown").when(action, "b", **fields)
    fight.then("b", prone=True, in_range_of=("a",), cover="none").then("c", incoming=())


def test_the_prone_keep_their_blow():
    assert b_awaits("knockdown").attacks("b", "a", 7).incoming("a") == [("b", "melee", 7)]


@pytest.mark.parametrize(("sheet", "action"), [(SABER, "attack"), (SABER, "knockdown"), (GUNNER, "attack")])
def test_the_disarmed_lose_their_attack_with_that_weapon(sheet, action):
    fight = b_awaits("disarm", b=sheet).attacks("b", "a", 15, action)
    assert (fight.incoming("a"), fight.last.rolls, fight.turn) == ([], [], "c")


def test_the_disarmed_keep_an_unarmed_blow():
    assert b_awaits("disarm").attacks("b", "a", 15, unarmed=True).incoming("a") == [("b", "melee", 11)]


def test_the_disarmed_keep_their_move():
    b_awaits("disarm").attacks("b", "c", 15, "enter_strike").then("b", in_range_of=("c", "a")).then("c", incoming=())


def test_a_refusal_comes_before_anything_lands():
    b_awaits("knockdown").refuses("no_effect", "stand", "b")
