import pytest

from tests.rules.duel.fights import GUNNER, duel


def counters(fight, actor, block, **fields):
    return fight.when("counter", actor, target="a", rolls={"block": block, "attack": 15, "damage": 4}, **fields)


@pytest.mark.parametrize(("block", "hp", "returned"), [(16, 100, [("b", "melee", 7)]), (13, 93, [])])
def test_a_counter_halves_both_dice_and_fails_with_its_block(block, hp, returned):
    assert counters(duel().attacks("a", "b", 7), "b", block).then("b", hp=hp).incoming("a") == returned


def test_a_failed_counter_asks_for_no_attack_roll():
    assert duel().attacks("a", "b", 7).when("counter", "b", target="a", rolls={"block": 2}).asked == []


def test_a_counter_may_return_an_unarmed_blow():
    assert counters(duel().attacks("a", "b", 7), "b", 16, unarmed=True).incoming("a") == [("b", "melee", 5)]


def test_a_lock_takes_the_place_of_the_return_blow():
    fight = counters(duel().attacks("a", "b", 7), "b", 14)
    assert (fight.locks, fight.incoming("a")) == ([("a", "b", 1)], [])


def test_so_does_a_lock_with_another_attacker():
    fight = counters(duel("abc").attacks("a", "c", 3).attacks("b", "c", 8), "c", 20)
    assert (fight.locks, fight.incoming("a")) == ([("b", "c", 1)], [])


@pytest.mark.parametrize(("other", "returned"), [("attack", 1), ("knockdown", 1), ("disarm", 0), ("restrain", 0)])
def test_what_another_attacker_lands_may_cost_the_return_blow(other, returned):
    fight = counters(duel("abc").attacks("a", "c", 3).attacks("b", "c", 20, other), "c", 20)
    assert len(fight.incoming("a")) == returned


@pytest.mark.parametrize(("block", "returned"), [(18, 1), (16, 0)])
def test_a_counter_must_beat_a_maneuver_though_any_block_resists_it(block, returned):
    fight = counters(duel().attacks("a", "b", 8, "disarm"), "b", block).then("b", disarmed=False)
    assert (len(fight.incoming("a")), fight.locks) == (returned, [])


def test_a_counter_answers_only_a_melee_attack_of_its_target():
    duel(a=GUNNER).attacks("a", "b", 7).refuses("bad_target", "counter", "b", target="a")
    duel("abc").attacks("a", "b", 7).refuses("bad_target", "counter", "b", target="c")


def test_a_counter_needs_range():
    duel().attacks("a", "b", 7, "evasive_strike").refuses("bad_target", "counter", "b", target="a")
