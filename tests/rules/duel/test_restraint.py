import pytest

from tests.rules.duel.fights import GUNNER, a_holds_b, duel


def escapes(fight, die, hold=None):
    return fight.when("escape", "b", rolls={"escape": die} | ({"a.hold": hold} if hold else {}))


def test_a_hold_has_the_attacks_score_and_at_most_twenty():
    assert a_holds_b().state.dump()["entanglements"] == [
        {"kind": "restraint", "holder": "a", "held": "b", "weapon": None, "score": 12}
    ]
    assert duel().attacks("a", "b", 19, "restrain", modifier=6).passes("b").holds == [("a", "b", 20)]


def test_the_held_may_only_block_escape_use_the_force_or_pass():
    fight = a_holds_b().attacks("a", "b", 5)
    assert {choice["type"] for choice in fight.choices} == {"block", "escape", "use_force", "pass"}
    for action, fields in [("attack", {"target": "a"}), ("counter", {"target": "a"}), ("avoid", {}), ("step_out", {})]:
        assert "the held may only" in fight.refuses("against_the_rules", action, "b", **fields)


@pytest.mark.parametrize(("die", "holds"), [(11, 1), (12, 0)])
def test_an_escape_must_match_the_hold(die, holds):
    fight = escapes(a_holds_b(b={"modifiers": {"avoid": 5}}).passes("a"), die)
    assert (len(fight.holds), fight.turn) == (holds, "a")


@pytest.mark.parametrize(("hold", "holds"), [(5, 0), (6, 1)])
def test_after_an_attack_on_the_held_the_escape_is_a_contest_and_the_held_win_a_tie(hold, holds):
    assert len(escapes(a_holds_b().attacks("a", "b", 9), 5, hold).then("b", hp=91).holds) == holds


@pytest.mark.parametrize(("sheet", "kind", "die"), [(GUNNER, "attack", 1), ({}, "attack", 1), ({}, "knockdown", 9)])
def test_any_attack_counts_hit_or_miss_and_the_holder_is_asked_to_roll(sheet, kind, die):
    fight = a_holds_b(a=sheet).attacks("a", "b", die, kind).passes("b", "a")
    assert escapes(fight, 5).asked == [("a", "roll")]


def test_an_attack_on_someone_else_or_by_someone_else_does_not_count():
    a_holds_b("abc").attacks("c", "b", 5).attacks("a", "c", 5).then("b", hold_contested=False)


def test_after_a_contest_the_score_applies_again():
    fight = escapes(a_holds_b().attacks("a", "b", 9), 5, hold=19).passes("a")
    assert escapes(fight, 12).holds == []


def test_a_new_hold_starts_uncontested():
    a_holds_b().attacks("a", "b", 9).passes("b").when("release", "a").then("b", hold_contested=False)


def test_release_ends_neither_the_turn_nor_what_is_waiting():
    fight = a_holds_b("abc").attacks("c", "a", 9).when("release", "a")
    assert (fight.holds, fight.turn, fight.incoming("a")) == ([], "a", [("c", "melee", 9)])


def test_there_must_be_a_hold_to_escape_or_release():
    duel().refuses("no_effect", "escape", "a")
    duel().refuses("no_effect", "release", "a")


@pytest.mark.parametrize("prone", [False, True])
def test_a_knockdown_ends_the_holders_hold(prone):
    fight = duel("abc").adjusts("a", prone=prone).attacks("a", "b", 12, "restrain").passes("b")
    assert fight.attacks("c", "a", 5, "knockdown").passes("a").holds == []


def test_leaving_the_range_of_the_held_ends_the_hold():
    assert a_holds_b().when("step_out", "a").holds == []
    assert a_holds_b().attacks("a", "b", 9, "evasive_strike").holds == []


def test_leaving_anothers_range_does_not():
    assert a_holds_b("abc").attacks("c", "a", 5).when("avoid", "a", rolls={"avoid": 9}).holds == [("a", "b", 12)]


@pytest.mark.parametrize("who", "ab")
def test_defeat_ends_a_hold(who):
    assert a_holds_b("abc").adjusts(who, hp=0).holds == []


def test_each_fighter_is_in_one_restraint_at_most():
    fight = a_holds_b("abc")
    fight.refuses("bad_target", "restrain", "c", target="b")
    fight.passes("c").refuses("against_the_rules", "restrain", "a", target="c")


def test_restraining_a_holder_ends_their_hold_first():
    assert a_holds_b("abc").attacks("c", "a", 7, "restrain").passes("a").holds == [("c", "a", 7)]


def test_a_second_restraint_fails_on_someone_held_by_then():
    fight = duel("abc").attacks("a", "c", 5, "restrain").attacks("b", "c", 9, "restrain").passes("c")
    assert fight.holds == [("a", "c", 5)]


def test_a_restraint_fails_if_its_maker_is_down_by_then():
    fight = duel("abc").attacks("a", "b", 9, "restrain").adjusts("a", hp=0).passes("b")
    assert fight.holds == [] and "A can no longer take hold" in fight.told()
