import pytest

from tests.rules.duel.fights import duel


def suffered(fight):
    return fight.state["b"].disarmed or fight.state["b"].prone or bool(fight.holds)


@pytest.mark.parametrize("kind", ["disarm", "knockdown", "restrain"])
class TestEachManeuver:
    def test_it_succeeds_at_any_score_against_no_defense_and_does_no_damage(self, kind):
        assert suffered(duel(a={}).attacks("a", "b", 1, kind).passes("b").then("b", hp=100))

    @pytest.mark.parametrize("defense", ["block", "avoid"])
    @pytest.mark.parametrize(("die", "works"), [(19, False), (20, True)])
    def test_it_needs_a_twenty_against_any_defense(self, kind, defense, die, works):
        assert suffered(duel().attacks("a", "b", die, kind).when(defense, "b", rolls={defense: 1})) == works

    def test_it_needs_range(self, kind):
        duel().when("step_out", "a").refuses("bad_target", kind, "b", target="a")


def test_without_its_twenty_a_tie_makes_no_lock():
    fight = duel().attacks("a", "b", 12, "disarm").when("block", "b", rolls={"block": 12})
    assert (fight.locks, suffered(fight)) == ([], False)


@pytest.mark.parametrize(("modifier", "locks"), [(0, 1), (1, 0)])
def test_with_its_twenty_it_is_compared_as_a_blow_is(modifier, locks):
    fight = duel().attacks("a", "b", 20, "disarm").when("block", "b", modifier=modifier, rolls={"block": 20})
    assert (len(fight.locks), suffered(fight)) == (locks, False)


@pytest.mark.parametrize(("die", "near"), [(13, ()), (12, ("a",))])
def test_only_a_higher_avoidance_leaves_its_range(die, near):
    fight = duel().attacks("a", "b", 12, "knockdown").when("avoid", "b", rolls={"avoid": die})
    fight.then("b", prone=False, in_range_of=near)


@pytest.mark.parametrize(
    ("needs", "natural_works", "score_works"),
    [("either", True, True), ("score", False, True), ("natural", True, False)],
)
def test_option_maneuver_needs(needs, natural_works, score_works):
    def works(die, modifier):
        fight = duel(options={"maneuver_needs": needs}).attacks("a", "b", die, "knockdown", modifier=modifier)
        return suffered(fight.when("block", "b", rolls={"block": 1}))

    assert (works(20, -4), works(17, 3)) == (natural_works, score_works)


def test_a_maneuver_is_scored_as_a_blow_and_rolls_no_damage():
    fight = duel(a={}).when("knockdown", "a", target="b", rolls={"attack": 12})
    assert fight.incoming("b") == [("a", "knockdown", 8)]
