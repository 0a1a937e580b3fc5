import pytest

from tests.rules.duel.fights import GUNNER, apart, duel


def test_an_attack_waits_for_its_targets_turn():
    fight = duel().attacks("a", "b", 11).then("b", hp=100)
    assert (fight.incoming("b"), fight.turn) == ([("a", "melee", 11)], "b")


def test_a_weapon_does_its_score_as_damage():
    duel().attacks("a", "b", 11).passes("b").then("b", hp=89, incoming=())


@pytest.mark.parametrize(("martial_arts", "score"), [(False, 8), (True, 12)])
def test_unarmed_is_four_lower_without_martial_arts_and_does_a_d10(martial_arts, score):
    fight = duel(a={"martial_arts": martial_arts}).attacks("a", "b", 12)
    assert fight.incoming("b") == [("a", "melee", score)]
    fight.passes("b").then("b", hp=96)


def test_the_d10_is_rolled_with_the_attack_and_takes_no_modifier():
    fight = duel(a={}).when("attack", "a", target="b", modifier=3, rolls={"attack": 12})
    assert (fight.asked, fight.incoming("b")) == ([("a", "roll")], [])
    fight.when("roll", "a", rolls={"damage": 10}).passes("b").then("b", hp=90)


@pytest.mark.parametrize("sheet", [{"weapons": [{"id": "saber", "attack": 5}]}, GUNNER])
def test_anyone_may_strike_unarmed_with_no_weapon_modifier(sheet):
    assert duel(a=sheet).attacks("a", "b", 12, unarmed=True).incoming("b") == [("a", "melee", 8)]


def test_a_gunner_in_melee_is_unarmed():
    assert apart(a=GUNNER).attacks("a", "b", 12, "enter_strike").incoming("b") == [("a", "melee", 4)]


def test_a_blow_that_scores_zero_misses_at_once_and_needs_no_damage():
    fight = duel(a={}).when("attack", "a", target="b", rolls={"attack": 4})
    assert (fight.incoming("b"), fight.turn) == ([], "b")


def test_a_sweep_has_one_score_for_all_at_two_less_for_each_extra_target():
    fight = duel("abcd").when("attack", "a", targets=["b", "c", "d"], rolls={"attack": 10})
    assert [fight.incoming(id) for id in "bcd"] == [[("a", "melee", 6)]] * 3


def test_melee_needs_every_target_in_range():
    fight = apart("abc").when("step_in", "a", target="b").passes("b", "c")
    assert "C is out of A's" in fight.refuses("bad_target", "attack", "a", targets=["b", "c"])


def test_nobody_attacks_themselves():
    duel().refuses("bad_target", "attack", "a", target="a")


@pytest.mark.parametrize("fields", [{}, {"targets": []}, {"target": "b", "targets": ["b"]}, {"targets": ["b", "b"]}])
def test_an_attack_names_each_target_once(fields):
    duel().refuses("invalid_request", "attack", "a", **fields)


def test_an_unknown_target_in_a_sweep_is_named():
    assert "'z'" in duel().refuses("unknown_combatant", "attack", "a", targets=["b", "z"])
