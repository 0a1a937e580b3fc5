from collections import Counter, defaultdict

from rules.duel import SYSTEM
from tests.rules.duel.fights import duel


def test_a_sweep_and_a_group_defense_count_once_for_each_attack():
    fight, totals = duel("abc"), defaultdict(Counter)
    events = [
        *fight.when("attack", "a", targets=["b", "c"], rolls={"attack": 10}).last.events,
        *fight.attacks("b", "c", 5).last.events,
        *fight.when("block", "c", rolls={"block": 9}).last.events,
    ]
    for event in events:
        for id, counter, amount in SYSTEM.tallies.get(type(event), lambda event: ())(event):
            totals[id][counter] += amount
    assert totals == {
        "a": {"actions": 1, "attacks": 2, "hits": 2, "damage_dealt": 16},
        "b": {"actions": 1, "attacks": 1, "damage_taken": 8},
        "c": {"actions": 1, "defenses": 2, "stopped": 1, "damage_taken": 8},
    }
