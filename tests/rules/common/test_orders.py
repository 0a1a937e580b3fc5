import pytest

from events.fudge.actions import Dodge
from events.sheets import Orders
from rules import engine
from rules.common.orders import ordered
from tests.rules.fudge.fights import df, fencers


def attacked(orders, **fields):
    rolls = df(attack=0, b__parry=0, b__dodge=0)
    return fencers(b={"orders": orders}).when("attack", "a", target="b", weapon="sword", rolls=rolls, **fields)


@pytest.mark.parametrize(
    ("orders", "answer"),
    [
        ("always dodge; always parry", "dodge"),
        ("always block; always parry", "parry"),
        ("never parry; never take the hit", "dodge"),
    ],
)
def test_the_first_possible_always_is_taken_or_else_the_one_answer_that_never_leaves(orders, answer):
    table = attacked(orders)
    assert (table.asked, table.told().count(f"B follows standing orders: {answer}.")) == ([], 1)


@pytest.mark.parametrize("orders", ["always block", "never dodge", "never parry; never dodge; never take hit"])
def test_otherwise_the_player_is_asked_and_may_give_any_answer(orders):
    assert attacked(orders).options == {"parry", "dodge", "take_hit"}


def test_orders_never_play_a_turn():
    assert fencers(a={"orders": "never parry; always dodge"}).then("a", seconds_left=6).turn == "a"


def test_on_a_turn_only_a_deed_that_meets_an_attack_follows_orders():
    class Sidestep(Dodge):
        defends = True

    orders, sidestep = Orders(always=("dodge",)), Sidestep(actor="a")
    assert ordered(orders, lambda: [Dodge(actor="a"), sidestep], lambda deed: True, prompted=False) is sidestep


def test_the_attackers_modifier_does_not_reach_the_answer():
    attacked("always parry", modifier=1).then("b", body=2)


def test_new_orders_answer_a_prompt_that_is_open():
    assert fencers().attack(0).adjust("b", orders="always take the hit").then("b", body=2).asked == []


def test_with_table_dice_an_order_still_waits_for_its_roll():
    table = fencers(b={"orders": "always parry"}).attack(0)
    assert (table.asked, table.state.prompts[0].purpose) == ([("b", "roll")], "parry")
    table.when("roll", "b", rolls=df(parry=0)).then("a", seconds_left=5).then("b", seconds_left=5)


def test_past_the_limit_the_question_is_asked_after_all(monkeypatch):
    monkeypatch.setattr(engine, "MAX_ORDERS_FOLLOWED", 0)
    assert attacked("always parry").asked == [("b", "defend")]


@pytest.mark.parametrize(
    ("orders", "complaint"),
    [
        ("always pary", "did you mean 'parry'"),
        ("always attack", "Unknown answer"),
        ("always dodge; never dodge", "both always and never"),
    ],
)
def test_an_order_that_could_never_be_followed_is_refused(orders, complaint):
    assert complaint in fencers().refuses("invalid_request", "join", combatant={"name": "C", "orders": orders})
