import pytest

from tests.rules.duel.fights import GUNNER, apart, duel

DEFLECTOR = {"id": "saber", "deflects": True}


def gun(**fields):
    return {"weapons": [{"id": "gun", "ranged": True, **fields}]}


def test_a_shot_reaches_any_range_and_does_its_score():
    fight = apart(a=gun(attack=2)).attacks("a", "b", 10)
    assert fight.incoming("b") == [("a", "shot", 12)]
    fight.passes("b").then("b", hp=88)


def test_a_shot_has_one_target():
    duel("abc", a=GUNNER).refuses("against_the_rules", "attack", "a", targets=["b", "c"])
    assert duel(a=GUNNER).when("attack", "a", targets=["b"], rolls={"attack": 5}).incoming("b") == [("a", "shot", 5)]


@pytest.mark.parametrize(
    ("sheet", "hp"),
    [
        ({}, 90),
        ({"shield": True}, 100),
        ({"weapons": [DEFLECTOR]}, 100),
        ({"weapons": [{"id": "knife"}, DEFLECTOR]}, 90),
    ],
)
def test_only_a_shield_or_a_wielded_deflector_blocks_a_shot(sheet, hp):
    duel(a=GUNNER, b=sheet).attacks("a", "b", 10).when("block", "b", rolls={"block": 18}).then("b", hp=hp)


@pytest.mark.parametrize(
    ("flag", "defense", "hp"),
    [("blockable", "block", 90), ("blockable", "avoid", 100), ("avoidable", "avoid", 90), ("avoidable", "block", 100)],
)
def test_some_shots_cannot_be_blocked_and_some_cannot_be_avoided(flag, defense, hp):
    fight = duel(a=gun(**{flag: False}), b={"shield": True}).attacks("a", "b", 10)
    fight.when(defense, "b", rolls={defense: 18}).then("b", hp=hp, in_range_of=("a",))


def test_a_tied_block_of_a_shot_lands_and_makes_no_lock():
    fight = duel(a=GUNNER, b={"shield": True}).attacks("a", "b", 10).when("block", "b", rolls={"block": 10})
    assert fight.then("b", hp=90).locks == []


@pytest.mark.parametrize(("blaster", "waiting"), [(True, []), (False, [("a", "shot", 6)])])
def test_only_a_blaster_misses_on_a_one(blaster, waiting):
    assert duel(a=gun(blaster=blaster, attack=5)).attacks("a", "b", 1).incoming("b") == waiting


def test_a_shot_that_scores_zero_misses_at_once():
    assert duel(a=gun(attack=-5)).attacks("a", "b", 5).incoming("b") == []


def test_the_narration_says_why_a_higher_defense_failed():
    fight = duel(a=GUNNER).attacks("a", "b", 10).when("block", "b", rolls={"block": 18})
    assert "lands on B, whose defense cannot stop such a shot." in fight.told()
