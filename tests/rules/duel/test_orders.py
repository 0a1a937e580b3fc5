"""Standing orders on a turn. An evasive strike is the one defense that needs no attack, and may strike a bystander."""

from rules.absence import answer_for
from tests.rules.duel.fights import GUNNER, SABER, apart, duel

EVADER = SABER | {"orders": "always evasive strike; always avoid"}
ROLLS = {"attack": 9, "b.avoid": 20, "b.attack": 10}


def beside_a_friend(orders, **options):
    """A, with a pistol, is about to act. Only C, who is on B's side, is in B's range."""
    fight = duel("abc", options, a=GUNNER, b=SABER | {"side": "x", "orders": orders}, c=SABER | {"side": "x"})
    return fight.when("step_out", "a").passes("b", "c")


def test_with_nothing_incoming_the_turn_is_the_players():
    fight = duel(b=EVADER).passes("a")
    assert (fight.turn, fight.asked) == ("b", [])


def test_an_evasive_strike_by_order_answers_an_attacker_even_of_its_own_side():
    fight = duel(b=EVADER | {"side": "a"}).when("attack", "a", target="b", rolls=ROLLS)
    assert fight.incoming("a") == [("b", "melee", 5)]


def test_it_may_strike_a_foe_who_has_not_attacked():
    fight = apart("abc", a=GUNNER, b=EVADER).passes("a").when("step_in", "b", target="c").passes("c")
    assert fight.when("attack", "a", target="b", rolls=ROLLS).incoming("c") == [("b", "melee", 5)]


def test_it_does_not_strike_a_friend_who_stands_by():
    fight = beside_a_friend(EVADER["orders"]).when("attack", "a", target="b", rolls=ROLLS)
    assert "B follows standing orders: avoid." in fight.told()
    assert fight.incoming("c") == []


def test_nor_does_the_clock():
    fight = beside_a_friend("never avoid", evasive_avoid="full").attacks("a", "b", 7)
    assert answer_for(fight.engine, fight.state, "b").type == "evasive_block"
