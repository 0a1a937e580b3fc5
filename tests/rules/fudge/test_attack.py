import pytest

from tests.rules.fudge.fights import ARCHER, fencers


@pytest.mark.parametrize(("total", "asked"), [(-3, []), (-2, [("b", "defend")])])
def test_a_melee_attack_under_poor_misses_and_asks_for_no_defense(total, asked):
    assert fencers().attack(total).then("a", seconds_left=5).asked == asked


def test_the_undefended_option_sets_the_melee_difficulty():
    options = {"undefended": "Good"}
    assert fencers(options=options).attack(0).told().endswith("needing Good (+1). It misses.")
    fencers(options=options).attack(1).when("take_hit", "b").then("b", body=3)


def test_one_attack_a_round_even_if_it_missed():
    assert "once a round" in fencers().attack(-4).refuses("against_the_rules", "attack", "a", target="b")


def test_a_modifier_adds_to_the_roll():
    assert "1 + 2 modifier = Superb (+3)" in fencers().attack(1, modifier=2).told()


def test_neither_oneself_nor_the_dead_can_be_attacked():
    table = fencers("abc").adjust("b", body=-5)
    table.refuses("bad_target", "attack", "a", target="a")
    table.refuses("bad_target", "attack", "a", target="b")


@pytest.mark.parametrize("field", [{"range": "short"}, {"difficulty": "Fair"}])
def test_a_melee_attack_has_no_range_or_difficulty(field):
    fencers().refuses("against_the_rules", "attack", "a", target="b", weapon="sword", **field)


@pytest.mark.parametrize(
    ("fields", "difficulty"),
    [
        ({"range": "point_blank"}, -2),
        ({"range": "short"}, -1),
        ({"range": "medium"}, 0),
        ({}, 0),
        ({"range": "long"}, 1),
        ({"range": "extreme"}, 2),
        ({"difficulty": "superb"}, 3),
        ({"difficulty": 0, "range": "extreme"}, 0),
    ],
)
def test_a_ranged_attack_takes_its_difficulty_or_else_that_of_its_range(fields, difficulty):
    assert fencers(a=ARCHER).attack(difficulty, weapon="bow", **fields).state.attack.difficulty == difficulty
    assert fencers(a=ARCHER).attack(difficulty - 1, weapon="bow", **fields).state.attack is None


@pytest.mark.parametrize("total", [-4, 4])
def test_a_throw_is_ranged_and_leaves_the_weapon_unready_hit_or_miss(total):
    table = fencers(a={"weapons": [{"id": "axe", "thrown": True}]}).attack(total, weapon="axe", range="short")
    assert not table.state["a"].sheet.weapons[0].ready
