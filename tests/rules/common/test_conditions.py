"""What a condition does. `test_durations.py` has when it ends."""

import pytest

from projections.views.visibility import Lens
from rules import knowledge
from rules.common.conditions import MAX_CONDITIONS
from rules.engine import Engine
from tests.rules import toy
from tests.rules.duel.fights import a_and_b_locked, duel
from tests.rules.fudge.fights import df, fencers
from tests.rules.palladium.fights import PAIRED, given, pinned
from tests.rules.table import Table


def put(table, targets, name="hexed", **terms):
    return table.when("effect", name="spell", targets=list(targets), condition={"name": name, **terms})


def names(table, id):
    return [condition.name for condition in table.state[id].conditions]


def test_a_modifier_shows_by_name_and_all_leaves_out_damage():
    fight = put(put(given(), "a", "dazzled", modifiers={"strike": -2}), "a", "blessed", modifiers={"all": 1})
    assert "A gains the condition blessed: +1 to all rolls, until the GM ends it." in fight.told()
    assert "12 - 2 dazzled + 1 blessed = 11" in fight.strike(12).told()
    fight.when("take_hit", "b").then("b", sdc=3)


def test_a_damage_modifier_counts_in_every_system_and_in_an_effect():
    rage = {"modifiers": {"damage": 2}}
    fight = put(given(), "a", **rage).hit(12).then("b", sdc=1)
    fight.when("effect", "a", name="bolt", targets=["b"], damage=1).then("b", sdc=0, hp=18)
    put(fencers(), "a", **rage).attack(0).defend("dodge", -1).then("b", body=1)
    fight = put(duel().passes("a"), "a", turns=1, **rage).passes("b").attacks("a", "b", 9).then("a", conditions=())
    assert "B takes 11 damage (9 + 2 hexed = 11)" in fight.passes("b").told()


def test_all_counts_on_the_roll_to_stay_conscious():
    table = put(fencers(b={"body": 1}), "b", modifiers={"all": -1})
    table.when("effect", name="x", targets=["b"], damage=1, rolls=df(b__mettle=1)).then("b", status="unconscious")


def test_one_of_the_same_name_replaces_the_old_and_the_gm_can_end_it():
    fight = put(put(given(), "a", "Dazed", modifiers={"all": -9}), "a", "dazed", rounds=2)
    assert [(each.name, each.modifiers) for each in fight.state["a"].conditions] == [("dazed", {})]
    assert "They have 'dazed'" in fight.refuses("no_effect", "end_condition", "a", name="dozed")
    assert names(fight.when("end_condition", "a", name="DAZED"), "a") == []


def test_a_combatant_bears_only_so_many():
    fight = given()
    for number in (*range(MAX_CONDITIONS), 0):
        put(fight, "a", str(number))
    fight.refuses("limit_exceeded", "effect", name="x", targets=["a"], condition={"name": "one more"})


def test_a_forbidden_action_is_refused_and_not_offered_but_a_pass_is_always_left():
    fight = put(given(), "a", "charmed", forbids=["strike", "other", "pass"])
    assert "'charmed', forbids `strike`" in fight.refuses("against_the_rules", "strike", "a", target="b")
    assert fight.choices == [{"type": "pass", "actor": "a"}]


def test_forbidding_defenses_lands_blows_unmet():
    assert put(given(), "b", forbids=["defenses"]).strike(12, "club").then("b", sdc=3).asked == []
    assert put(fencers(), "b", forbids=["defenses"]).attack(0).then("b", body=2).asked == []
    fight = put(duel(), "b", forbids=["defenses"]).attacks("a", "b", 9)
    assert "every defense" in fight.refuses("against_the_rules", "block", "b")


def test_an_open_prompt_follows_a_condition_that_comes_or_goes():
    fight = put(given(b=PAIRED).strike(12), "b", forbids=["parry", "entangle"])
    assert fight.options == {"dodge", "simultaneous", "take_hit"}
    fight.refuses("against_the_rules", "simultaneous", "b", weapon="sword", parry_with="knife")
    assert "parry" in fight.when("end_condition", "b", name="hexed").options


def test_no_prompt_is_left_without_an_answer():
    assert len(put(a_and_b_locked(), "ab", forbids=["roll_lock", "defenses", "turns"]).choices) == 2
    assert put(pinned(), "b", forbids=["keep_entangle", "release"]).next_round().holds == []
    assert put(pinned(), "b", forbids=["release"]).next_round().options == {"keep_entangle"}


def test_others_see_a_secret_condition_as_an_unnamed_modifier_and_a_veiled_ones_by_name_only():
    fight = put(given(b={"visibility": "veiled"}), "b", "slowed", modifiers={"all": -1}, rounds=3)
    player = Lens.for_player({"a"}, fight.state, fight.state)
    assert fight.told(player) == "The GM applies spell to B. B gains the condition slowed."
    assert put(fight, "a", "cursed", modifiers={"all": -2}, secret=True).told(player) == ""
    assert "12 - 2 cursed = 10" in fight.strike(12).told() and "12 - 2 = 10" in fight.told(player)
    shown = player.show_state(fight.engine.system, fight.state)
    assert shown["combatants"]["b"]["conditions"] == [{"bearer": "b", "name": "slowed"}]
    known = knowledge.as_known(fight.engine.system, fight.state, player)
    assert "cursed" not in str([shown, player.show_all(fight.last.events), known])


@pytest.mark.parametrize("fields", [{"damage": 1}, {"condition": {"name": "x", "rounds": 1}}])
def test_a_system_that_supplies_nothing_has_checks_and_lasting_conditions_and_refuses_the_rest(fields):
    table = put(Table.given(Engine(toy.SYSTEM), {"a": {}, "b": {}}), "a", "cold", modifiers={"all": -1})
    assert "4 - 1 cold = 3, a miss" in table.when("hurl", "a", target="b", rolls={"aim": 4}).told()
    assert "13 - 1 cold = 12" in table.when("check", "a", name="grit", rolls={"check": 13}).told()
    assert "Snowball fight" in table.refuses("invalid_request", "effect", name="x", targets=["b"], **fields)
