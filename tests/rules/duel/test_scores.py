import pytest

from tests.rules.duel.fights import apart, duel

MASTER = {"weapons": [{"id": "saber", "attack": 2, "block": 3}], "modifiers": {"attack": 1, "block": 2, "avoid": 4}}


def test_an_attack_adds_the_sheet_the_weapon_and_the_modifier():
    fight = duel(a=MASTER).attacks("a", "b", 10, modifier=4)
    assert fight.told() == "A strikes at B (saber): 10 + 4 modifier + 1 armor/form + 2 saber = 17."


@pytest.mark.parametrize(("defense", "score"), [("block", 15), ("avoid", 14)])
def test_a_weapon_helps_a_block_but_not_an_avoidance(defense, score):
    fight = duel(b=MASTER).attacks("a", "b", 3).when(defense, "b", rolls={defense: 10})
    assert fight.last.events[0].score.total == score


def test_modifiers_come_before_halving_and_extra_opponents_after():
    fight = duel("abc", c=MASTER).attacks("a", "c", 3).attacks("b", "c", 3)
    fight.when("avoid", "c", stay=True, rolls={"avoid": 13})
    assert "(13 + 4 armor/form, halved to stay) - 2 for 2 attacks = 6" in fight.told()


def test_a_score_is_never_below_zero():
    assert duel().attacks("a", "b", 2, "knockdown", modifier=-9).incoming("b") == [("a", "knockdown", 0)]


@pytest.mark.parametrize(("halves", "score"), [("down", 7), ("up", 8)])
def test_option_halves(halves, score):
    fight = duel(options={"halves": halves}).attacks("a", "b", 15, "evasive_strike")
    assert fight.incoming("b") == [("a", "melee", score)]


def test_the_unarmed_penalty_comes_before_halving_and_the_damage_is_never_halved():
    fight = apart(a={}).attacks("a", "b", 14, "enter_strike")
    assert fight.incoming("b") == [("a", "melee", 5)]
    fight.passes("b").then("b", hp=96)


def test_a_defense_takes_no_unarmed_penalty():
    duel(b={}).attacks("a", "b", 9).when("block", "b", rolls={"block": 10}).then("b", hp=100)
