import pytest

from tests.rules.duel.fights import GUNNER, apart, duel


def evades(fight, actor, target, avoid):
    return fight.when("evasive_strike", actor, target=target, rolls={"avoid": avoid, "attack": 13})


def test_with_nothing_incoming_an_evasive_strike_leaves_its_target_without_a_roll():
    fight = duel("abc").attacks("a", "b", 13, "evasive_strike").then("a", in_range_of=("c",))
    assert fight.incoming("b") == [("a", "melee", 6)]


@pytest.mark.parametrize(("avoid", "hp", "near"), [(16, 100, ()), (15, 93, ("a",))])
def test_an_evasive_strike_is_made_whether_or_not_its_halved_avoidance_works(avoid, hp, near):
    fight = evades(duel().attacks("a", "b", 7), "b", "a", avoid).then("b", hp=hp, in_range_of=near)
    assert fight.incoming("a") == [("b", "melee", 6)]


@pytest.mark.parametrize(("option", "hp"), [("halved", 93), ("full", 100)])
def test_option_evasive_avoid(option, hp):
    fight = evades(duel(options={"evasive_avoid": option}).attacks("a", "b", 7), "b", "a", 8).then("b", hp=hp)
    assert fight.incoming("a") == [("b", "melee", 6)]


def test_a_target_who_only_shot_is_left_behind_though_the_shot_lands():
    evades(duel(a=GUNNER).attacks("a", "b", 7), "b", "a", 2).then("b", hp=93, in_range_of=())


@pytest.mark.parametrize(
    ("lands", "blows", "near"), [("knockdown", 1, ("a", "c")), ("disarm", 0, ("a",)), ("restrain", 0, ("a", "c"))]
)
def test_what_lands_costs_an_evasive_strike_its_move_its_blow_or_both(lands, blows, near):
    fight = evades(duel("abc").attacks("a", "b", 20, lands), "b", "c", 2).then("b", in_range_of=near)
    assert len(fight.incoming("c")) == blows


def test_an_evasive_strike_needs_a_target_in_range():
    apart().refuses("bad_target", "evasive_strike", "a", target="b")


@pytest.mark.parametrize(
    ("avoid", "block", "hp", "near", "locks"),
    [
        (14, 2, 100, (), 0),
        (2, 14, 100, ("a",), 0),
        (12, 11, 94, ("a",), 0),
        (2, 12, 100, ("a",), 1),
        (14, 12, 100, (), 0),
    ],
)
def test_in_an_evasive_block_either_half_stops_and_only_the_avoidance_moves(avoid, block, hp, near, locks):
    fight = duel().attacks("a", "b", 6).when("evasive_block", "b", rolls={"avoid": avoid, "block": block})
    assert len(fight.then("b", hp=hp, in_range_of=near).locks) == locks
