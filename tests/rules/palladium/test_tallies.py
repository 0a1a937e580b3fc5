from collections import Counter

from rules.palladium import SYSTEM
from tests.rules.palladium.fights import given


def tallied(fight):
    counts = Counter()
    for event in fight.last.events:
        for id, counter, amount in SYSTEM.tallies.get(type(event), lambda event: ())(event):
            counts[f"{id}.{counter}"] += amount
    return counts


def test_a_strike_counts_as_an_action_and_an_attack_even_if_it_misses():
    assert tallied(given().strike(2)) == tallied(given().strike(12)) == {"a.actions": 1, "a.attacks": 1}


def test_a_defense_stops_the_blow_or_its_damage_counts_for_both():
    assert tallied(given().strike(12).when("dodge", "b", rolls={"dodge": 12})) == {"b.defenses": 1, "b.stopped": 1}
    failed = tallied(given().strike(12).when("dodge", "b", rolls={"dodge": 11}))
    assert failed == {"b.defenses": 1, "a.hits": 1, "a.damage_dealt": 7, "b.damage_taken": 7}


def test_nobody_deals_a_fall():
    assert tallied(given().when("fall", "b", damage="4").when("take_hit", "b")) == {"b.damage_taken": 4}
