from collections import Counter

from rules.fudge import SYSTEM
from tests.rules.fudge.fights import SWORD, fencers


def test_a_turn_offers_every_kind_of_action_that_is_possible():
    table = fencers(a={"weapons": [SWORD | {"ready": False}]}).adjust("b", body=-1).end_round()
    kinds = {"attack", "press", "heal", "draw", "repartee", "presence", "move", "other", "pass"}
    assert {choice["type"] for choice in table.choices} == kinds


def test_attacks_on_foes_come_first_and_the_best_weapon_before_the_rest():
    table = fencers("abc", a={"side": "x", "weapons": [{"id": "dirk", "damage": 1}, SWORD]}, b={"side": "x"})
    attacks = [(choice["target"], choice.get("weapon")) for choice in table.choices if choice["type"] == "attack"]
    assert attacks == [(target, weapon) for target in "cb" for weapon in ("sword", "dirk", None)]


def test_an_exchange_is_tallied_for_the_stats():
    table, totals = fencers(), Counter()
    for event in [*table.attack(1).last.events, *table.defend("parry", 0).last.events]:
        for id, counter, amount in SYSTEM.tallies.get(type(event), lambda _: [])(event):
            totals[f"{id} {counter}"] += amount
    attacker = {"a actions": 1, "a attacks": 1, "a hits": 1, "a damage_dealt": 3}
    assert dict(totals) == attacker | {"b defenses": 1, "b stopped": 0, "b damage_taken": 3}
