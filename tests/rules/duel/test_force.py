"""The Force, and what an effect may impose."""

import pytest

from projections.views.visibility import Lens
from rules.odds.answers import answers, odds
from tests.rules.duel.fights import GUNNER, SABER, a_holds_b, apart, duel

LIGHTNING = {"id": "lightning", "force": True, "spends": {"focus": 1}, "effect": {"damage": "2D6"}}
PUSH = {"id": "push", "force": True, "effect": {"impose": ["pushed"]}}
SWING = {"id": "swing", "attack": {}}
JEDI = SABER | {"force_user": True, "pools": {"focus": 1}, "moves": [LIGHTNING, PUSH, SWING]}
STRONG = JEDI | {"modifiers": {"force": 3, "attack": 9, "block": 9}}


def casts(fight, die=9, actor="a", target="b", **fields):
    return fight.when("use_force", actor, target=target, rolls={"force": die}, **fields)


def blocks(fight, die, actor="b"):
    return fight.when("force_block", actor, rolls={"force": die})


def test_it_deals_its_score_at_any_range_and_through_cover():
    fight = casts(apart(a=STRONG).adjusts("b", cover="full"))
    assert fight.told() == "A turns the Force on B: 9 + 3 Force = 12."
    assert fight.incoming("b") == [("a", "force", 12)]
    fight.passes("b").then("b", hp=88)


def test_a_score_of_nothing_is_a_miss():
    assert casts(duel(a=JEDI | {"modifiers": {"force": -9}})).incoming("b") == []


@pytest.mark.parametrize(("defense", "die"), [("block", 20), ("block", 9), ("avoid", 20), ("evasive_block", 20)])
def test_no_other_defense_stops_it_or_locks_with_it(defense, die):
    fight = casts(duel(a=JEDI, b=SABER | {"shield": True})).when(defense, "b", rolls={"block": die, "avoid": die})
    assert (fight.state["b"].hp, fight.locks) == (91, [])


@pytest.mark.parametrize(("die", "hp", "locks"), [(7, 100, 0), (6, 100, 1), (5, 91, 0)])
def test_a_force_block_must_beat_it_and_a_tie_is_a_lock(die, hp, locks):
    fight = blocks(casts(apart(a=JEDI, b=STRONG)), die)
    assert (fight.state["b"].hp, len(fight.locks)) == (hp, locks)
    assert f"B tries to block with the Force: {die} + 3 Force" in fight.told()


def test_a_force_block_meets_every_kind_of_attack_and_locks_with_no_other():
    flamer = {"weapons": [{"id": "flamer", "ranged": True, "blockable": False}]}
    fight = duel("abc", b=flamer, c=JEDI).attacks("a", "c", 10).attacks("b", "c", 9)
    assert blocks(fight, 12, "c").then("c", hp=90).locks == []


def test_the_held_may_do_both():
    fight = a_holds_b(b=JEDI).attacks("a", "b", 5)
    assert {choice["type"] for choice in fight.choices} == {"block", "force_block", "escape", "use_force", "pass"}
    assert casts(blocks(fight, 6).passes("a"), 9, "b", "a").incoming("a") == [("b", "force", 9)]


def test_a_move_is_paid_for_at_once_and_its_effect_takes_the_place_of_the_score():
    fight = casts(duel(a=JEDI), move="lightning").then("a", pools={"focus": 0})
    fight.when("pass", "b", rolls={"a.damage": [1, 2]}).then("b", hp=97)
    fight.refuses("cannot_pay", "use_force", "a", target="b", move="lightning")


def test_whoever_falls_first_casts_nothing():
    fight = duel(b=JEDI | {"hp": 5}).attacks("a", "b", 9)
    assert casts(fight, 9, "b", "a", move="lightning").then("b", pools={"focus": 1}).incoming("a") == []


def test_what_is_refused():
    fight = duel(a=JEDI)
    assert "`use_force`" in fight.refuses("against_the_rules", "use", "a", move="push", targets=["b"])
    fight.refuses("against_the_rules", "use_force", "a", target="b", move="swing")
    fight.refuses("invalid_request", "use_force", "a", move="push")
    fight.refuses("bad_target", "use_force", "a", target="a")
    fight.refuses("no_effect", "force_block", "a")
    for move in (SWING | {"force": True}, PUSH | {"max_targets": 2}):
        fight.refuses("invalid_request", "adjust", "a", set={"moves": [move]})
    assert "`force_user`" in casts(fight).refuses("against_the_rules", "force_block", "b")
    fight.refuses("against_the_rules", "use_force", "b", target="a")


def test_only_a_force_user_is_offered_it():
    def offered(sheet):
        choices = duel(a=sheet).choices
        return [(each.get("target"), each.get("move")) for each in choices if each["type"] in ("use_force", "use")]

    assert offered(SABER) == offered(JEDI | {"force_user": False}) == [(None, None)]
    assert offered(JEDI) == [("b", None), ("b", "lightning"), ("b", "push"), (None, None)]


def test_conditions_and_standing_orders_reach_it():
    fight = duel(a=JEDI, b=JEDI | {"orders": "always force block"})
    fight.when("effect", name="doubt", targets=["b"], condition={"name": "doubt", "modifiers": {"force": -2}})
    fight.when("use_force", "a", target="b", rolls={"force": 9, "b.force": 10}).then("b", hp=91)


def test_the_odds_are_exact():
    fight = casts(duel(a=JEDI, b=JEDI), move="lightning")
    found = {
        each.action.type: each for each in odds(fight.engine, fight.state, answers(fight.engine, fight.state, "b"))
    }
    assert (found["force_block"].success, found["block"].success) == (11 / 20, 0)
    assert found["pass"].expected_damage == pytest.approx(7)


def test_a_veil_hides_the_move_and_the_bonus():
    fight = casts(duel(a=STRONG | {"visibility": "veiled"}), move="lightning")
    lens = Lens.for_player({"b"}, fight.state, fight.state)
    assert fight.told(lens) == "A turns the Force on B: 12."
    assert "lightning" not in str(lens.show_state(fight.engine.system, fight.state))


def test_an_effect_may_knock_down_disarm_and_push():
    fight = duel("abc").when("effect", "a", name="blast", targets=["b"], impose=["pushed", "prone", "disarmed"])
    fight.then("b", prone=True, wielding=None, in_range_of=("c",))
    assert fight.when("effect", "a", name="blast", targets=["b"], impose=["pushed", "prone", "disarmed"]).happened == [
        "effect_began"
    ]


def test_a_save_spares_all_of_that():
    save = {"name": "balance", "against": 10}
    duel().when("effect", name="quake", targets=["b"], impose=["prone"], save=save, rolls={"b.save": 10}).then(
        "b", prone=False
    )


@pytest.mark.parametrize(("actor", "target"), [("a", "b"), ("b", "a"), (None, "a"), (None, "b")])
def test_a_push_ends_a_hold_either_way(actor, target):
    fight = a_holds_b().when("effect", actor, name="shove", targets=[target], impose=["pushed"])
    assert (fight.holds, fight.state["a"].in_range_of) == ([], ())


@pytest.mark.parametrize("type", ["attack", "knockdown", "evasive_strike"])
def test_whoever_is_pushed_away_loses_the_blow(type):
    fight = casts(duel(a=JEDI), move="push").when(type, "b", target="a", rolls={"attack": 20, "avoid": 20})
    assert fight.incoming("a") == [] and "B, now pushed, loses the attack." in fight.told()


def test_but_not_a_shot_nor_the_rest_of_a_sweep():
    assert casts(duel(a=JEDI, b=GUNNER), move="push").attacks("b", "a", 9).incoming("a") == [("b", "shot", 9)]
    fight = casts(duel("abc", a=JEDI), move="push").when("attack", "b", targets=["a", "c"], rolls={"attack": 9})
    assert (fight.incoming("a"), fight.incoming("c")) == ([], [("b", "melee", 9)])


def test_whoever_is_pushed_out_of_a_hold_need_not_escape():
    fight = casts(a_holds_b(a=JEDI), move="push").when("escape", "b")
    assert (fight.holds, fight.asked, fight.turn) == ([], [], "a")
