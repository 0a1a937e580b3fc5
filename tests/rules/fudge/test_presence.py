import pytest

from tests.rules.fudge.fights import df, fencers

HERO = {"side": "x", "skills": {"presence": "Good", "sword": "Fair"}}


def effects(table):
    return [(result.target, result.degree, result.effect) for result in table.state.social]


@pytest.mark.parametrize(
    ("degree", "on_a_foe", "on_a_friend"),
    [
        (-1, "none", "none"),
        (0, "none", "none"),
        (1, "impressed", "respect"),
        (2, "hesitant", "respect"),
        (3, "awed", "respect"),
        (4, "cowed", "respect"),
        (5, "cowed", "respect"),
    ],
)
def test_the_degree_sets_the_effect_on_foes_and_on_friends(degree, on_a_foe, on_a_friend):
    table = fencers("abc", a=HERO, c={"side": "x"})
    table.when("presence", "a", targets=["b", "c"], rolls=df(presence=degree - 1, b__mettle=0, c__mettle=0))
    assert effects(table) == [("b", degree, on_a_foe), ("c", degree, on_a_friend)]


def test_a_speech_is_a_modifier_and_each_target_rolls_their_own_mettle_with_their_wounds():
    table = fencers("abc", options={"penalize_survival": False}, a=HERO, b={"mettle": "Great"}).adjust("c", body=3)
    table.when("presence", "a", targets=["b", "c"], modifier=1, rolls=df(presence=0, b__mettle=0, c__mettle=0))
    assert effects(table) == [("b", 0, "none"), ("c", 3, "awed")]
    assert table.told().endswith("C meets it with 0 - 1 wounds = Mediocre (-1), a degree of 3, and is awed.")


def test_it_takes_a_second_once_a_round_and_is_not_the_rounds_attack():
    table = fencers().when("presence", "a", targets=["b"], rolls=df(presence=0, b__mettle=0))
    table.then("a", seconds_left=5).then("b", seconds_left=6)
    table.refuses("against_the_rules", "presence", "a", targets=["b"])
    assert table.attack(0).asked == [("b", "defend")]


@pytest.mark.parametrize(
    ("targets", "code"),
    [
        ([], "invalid_request"),
        (["b", "b"], "invalid_request"),
        (["b", "z"], "unknown_combatant"),
        (["b", "a"], "bad_target"),
        (["b", "c"], "bad_target"),
    ],
)
def test_its_targets_are_others_who_are_active_each_named_once(targets, code):
    fencers("abc").adjust("c", body=-5).adjust("c", body=0).refuses(code, "presence", "a", targets=targets)
