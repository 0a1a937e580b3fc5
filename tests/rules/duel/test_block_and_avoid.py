import pytest

from tests.rules.duel.fights import GUNNER, SABER, apart, duel


@pytest.mark.parametrize(("die", "hp"), [(10, 100), (8, 91)])
def test_a_higher_block_stops_a_blow_and_a_lower_lets_it_land_in_full(die, hp):
    fight = duel().attacks("a", "b", 9).when("block", "b", rolls={"block": die})
    fight.then("b", hp=hp, incoming=(), in_range_of=("a",))
    assert fight.turn == "a"


@pytest.mark.parametrize(("die", "hp", "near"), [(10, 100, ()), (9, 91, ("a",))])
def test_a_higher_avoidance_leaves_range_and_a_tie_lands(die, hp, near):
    duel().attacks("a", "b", 9).when("avoid", "b", rolls={"avoid": die}).then("b", hp=hp, in_range_of=near)


@pytest.mark.parametrize(("die", "hp"), [(20, 100), (19, 91)])
def test_staying_in_range_halves_an_avoidance(die, hp):
    fight = duel().attacks("a", "b", 9).when("avoid", "b", stay=True, rolls={"avoid": die})
    fight.then("b", hp=hp, in_range_of=("a",))


def test_one_defense_meets_every_attack_at_two_less_for_each_extra():
    fight = duel("abcd").attacks("a", "d", 7).attacks("b", "d", 7).attacks("c", "d", 5)
    fight.when("block", "d", rolls={"block": 10}).then("d", hp=86)


def test_an_avoidance_leaves_only_the_melee_attackers_that_it_beats():
    fight = duel("abcd", c=GUNNER).attacks("a", "d", 5).attacks("b", "d", 15).attacks("c", "d", 5)
    fight.when("avoid", "d", rolls={"avoid": 14}).then("d", hp=85, in_range_of=("b", "c")).then(
        "a", in_range_of=("b", "c")
    )


def test_an_avoidance_moves_you_whatever_else_lands():
    fight = duel("abc").attacks("a", "c", 20, "knockdown").attacks("b", "c", 5)
    fight.when("avoid", "c", rolls={"avoid": 10}).then("c", prone=True, in_range_of=("a",))


def test_avoiding_someone_already_out_of_range_moves_nobody():
    fight = duel().attacks("a", "b", 10, "evasive_strike").when("avoid", "b", rolls={"avoid": 10})
    assert "range_changed" not in fight.happened


@pytest.mark.parametrize(
    ("defense", "fields"),
    [
        ("block", {}),
        ("avoid", {}),
        ("counter", {"target": "b"}),
        ("enter_block", {"target": "b"}),
        ("evasive_block", {}),
    ],
)
def test_a_defense_needs_something_incoming(defense, fields):
    assert "none is waiting" in apart().refuses("no_effect", defense, "a", **fields)


def test_a_standing_order_defends_only_against_an_attack():
    fight = duel(b={**SABER, "orders": "always block"}).passes("a", "b")
    fight.when("attack", "a", target="b", rolls={"attack": 9, "b.block": 10}).then("b", hp=100, incoming=())
    assert fight.turn == "a"
