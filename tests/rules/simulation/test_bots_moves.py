"""Bots weigh their moves, and heed conditions."""

import pytest

from benchmarks.mirrors import SHEETS, figures
from rules.registry import ENGINES
from rules.simulation.runs import Scenario, moves
from tests.rules.table import Table

ATTACK = {"palladium": "strike", "fudge": "attack", "duel": "attack"}
BIG = {"palladium": 15, "fudge": 5, "duel": 25}
STUNNED = {"name": "stunned", "forbids": ["turns"], "turns": 3}
CRUSH = {"id": "crush", "attack": {"modifier": 1, "damage_times": 3}}
TICKLE = {"id": "tickle", "attack": {"modifier": -2, "damage_times": 0}}
FRIEND = {"side": "a"}

each_system = pytest.mark.parametrize("system", SHEETS)


def spell(max_targets=1, **effect):
    return {"moves": [{"id": "spell", "spends": {"mana": 1}, "max_targets": max_targets, "effect": effect}]} | {
        "pools": {"mana": 2}
    }


def fight(system, ids="ab", **sheets):
    table = Table(ENGINES[system], {id: SHEETS[system] | sheets.get(id, {}) for id in ids})
    return table.when("start", order=list(ids))


def does(table):
    action = next(moves(Scenario(table.engine, table.state, 1), 1)).action
    return action.type, getattr(action, "move", None), "".join(getattr(action, "targets", ()))


def bearing(table, id, **condition):
    return table.when("effect", name="it", targets=[id], condition={"name": "it", **condition})


@each_system
@pytest.mark.parametrize("kind", ["attack", "spell", "useless"])
def test_a_bot_with_a_good_move_beats_one_without(system, kind):
    edge = {"attack": {"moves": [CRUSH]}, "spell": spell(damage=BIG[system]), "useless": {"moves": [TICKLE]}}[kind]

    def wins(sheet):
        table = Table(ENGINES[system], {"a": SHEETS[system] | sheet, "b": SHEETS[system]})
        return next(side.wins for side in figures(Scenario(table.engine, table.state, 1), 40).sides if side.side == "a")

    assert wins(edge) == wins({}) if kind == "useless" else wins(edge) >= wins({}) + 5


@each_system
def test_it_casts_on_foes_alone_while_it_can_pay(system):
    table = fight(system, "abcd", a=spell(3, damage=BIG[system]), c=FRIEND)
    assert does(table) == ("use", "spell", "bd")
    assert does(table.when("adjust", "a", set={"pools.mana": 0}))[:2] == (ATTACK[system], None)


@each_system
def test_it_does_not_waste_a_turn_on_a_sure_save(system):
    sure = {"name": "magic", "against": -4, "success": "none"}
    assert does(fight(system, a=spell(damage=BIG[system], save=sure), b={"checks": {"magic": 4}}))[0] == ATTACK[system]


@each_system
def test_it_heals_a_friend_who_is_badly_hurt_and_never_a_foe(system):
    table = fight(system, "abc", a=spell(heal=BIG[system]), c=FRIEND)
    hurt = {"palladium": {"hp": 1, "sdc": 0}, "fudge": {"body": 1}, "duel": {"hp": 1}}[system]
    assert does(table.when("adjust", "b", set=hurt))[0] == ATTACK[system]
    assert does(table.when("adjust", "c", set=hurt)) == ("use", "spell", "c")


@each_system
def test_it_stuns_a_foe_once_and_blesses_its_own_side(system):
    table = fight(system, a=spell(condition=STUNNED))
    assert does(table) == ("use", "spell", "b")
    assert does(bearing(table, "b", **STUNNED))[0] == ATTACK[system]
    blessing = spell(5, condition={"name": "blessed", "modifiers": {"all": 5}})
    assert does(fight(system, "abc", a=blessing, c=FRIEND)) == ("use", "spell", "ac")


@each_system
def test_alone_it_does_not_just_hold_its_foes_off(system):
    assert does(fight(system, "abc", a=spell(2, condition=STUNNED | {"turns": 1})))[0] == ATTACK[system]


@each_system
def test_forbidden_to_attack_it_plays_even_a_weak_move(system):
    assert does(bearing(fight(system, a=spell(damage=1)), "a", forbids=[ATTACK[system]]))[0] == "use"


@each_system
def test_out_of_ammunition_it_fights_on(system):
    gun = {"id": "gun", "ranged": True, "spends": {"ammo": 1}} | {
        "palladium": {"damage": "9D6"},
        "fudge": {"damage": 9},
        "duel": {},
    }[system]
    table = fight(system, a={"pools": {"ammo": 0}, "weapons": [gun, *SHEETS[system]["weapons"]]})
    assert does(table)[0] == {**ATTACK, "duel": "switch_weapon"}[system]


def test_it_picks_the_defense_that_a_condition_leaves_best():
    table = bearing(fight("fudge"), "b", modifiers={"parry": -1})
    assert does(table.when("attack", "a", target="b", rolls={"attack": {"total": 2}}))[0] == "dodge"
    table = bearing(fight("duel", b={"hp": 5}), "b", modifiers={"block": -1})
    assert does(table.when("attack", "a", target="b", rolls={"attack": 9}))[0] == "avoid"
    table = bearing(fight("palladium", b={"auto_dodge": 0}), "b", modifiers={"parry": -1})
    assert does(table.when("strike", "a", target="b", rolls={"strike": 9}))[0] == "auto_dodge"


def test_ordinary_damage_is_not_wasted_on_a_mega_damage_body():
    assert does(fight("palladium", a=spell(damage=50), b={"mdc": 9}))[0] == "strike"
    assert does(fight("palladium", a=spell(damage="1D4 M.D."), b={"mdc": 9}))[0] == "use"


def test_a_force_user_reaches_a_far_foe_and_blocks_for_its_life():
    jedi = {"force_user": True}
    table = fight("duel", a=jedi, b=jedi | {"hp": 9})
    assert does(table)[0] == "attack"
    table.when("effect", name="quake", targets=["a"], impose=["pushed"])
    assert does(table)[0] == "use_force"
    assert does(table.when("use_force", "a", target="b", rolls={"force": 9}))[0] == "force_block"
    power = {"moves": [{"id": "storm", "force": True, "effect": {"damage": 30}}]}
    assert does(fight("duel", a=jedi | power))[:2] == ("use_force", "storm")
