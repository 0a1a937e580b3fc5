from projections.views.visibility import Lens
from tests.rules.duel.fights import SABER, duel

VEILED = {"hp": 77, "visibility": "veiled", "weapons": [{"id": "vibroblade", "attack": 3}]}


def seen_by(fight, *own):
    """The lens of a player, the state through it, and the last events."""
    lens = Lens.for_player(own, fight.state, fight.state)
    return lens, lens.show_state(fight.engine.system, fight.state), lens.show_all(fight.last.events)


def test_a_veiled_attacker_calls_the_score_and_nothing_else():
    fight = duel(a=VEILED).attacks("a", "b", 11)
    lens, state, events = seen_by(fight, "b")
    assert fight.told(lens) == "A strikes at B: 14."
    assert events[0] == {"type": "attack_made", "actor": "a", "targets": ["b"], "kind": "melee", "score": {"total": 14}}
    assert state["combatants"]["b"]["incoming"] == [{"from": "a", "kind": "melee", "score": 14}]


def test_a_veiled_combatant_shows_only_what_an_onlooker_could_see():
    fight = duel(b=VEILED).attacks("a", "b", 5, "disarm").passes("b")
    lens, state, events = seen_by(fight)
    assert "vibroblade" not in str([state, events, fight.told(lens)])
    assert set(state["combatants"]["b"]) == {
        *("id", "name", "status", "visibility", "health", "conditions"),
        *("disarmed", "prone", "cover", "hold_contested", "in_range_of", "incoming"),
    }


def test_the_veiled_see_what_they_lost_and_others_do_not():
    fight = duel(b=VEILED).attacks("a", "b", 9).passes("b")
    assert "B takes 9 damage: HP 77 - 9 = 68." in fight.told(seen_by(fight, "b")[0])
    assert "B takes damage." in fight.told(seen_by(fight, "a")[0])


def test_a_veiled_blaster_does_not_tell_why_it_missed():
    fight = duel(a={"visibility": "veiled", "weapons": [{"id": "gun", "blaster": True, "attack": 5}]})
    assert fight.attacks("a", "b", 1).told(seen_by(fight)[0]) == "A shoots at B: 6. It misses."


def test_unarmed_damage_is_unseen_by_its_target_until_it_lands():
    fight = duel(a={}).attacks("a", "b", 12)
    lens, state, events = seen_by(fight, "b")
    assert "The damage die shows 4" in fight.told()
    assert "damage" not in str([state, events, fight.told(lens)])
    assert "damage" in fight.engine.system.sealed_purposes


def test_the_hidden_are_in_nobodys_range_as_players_see_it():
    fight = duel("abc", c={**SABER, "visibility": "hidden"})
    assert seen_by(fight, "a")[1]["combatants"]["a"]["in_range_of"] == ["b"]


def test_a_player_learns_what_they_lost_to_someone_hidden_again():
    fight = duel().attacks("a", "b", 9).adjusts("a", visibility="hidden").passes("b")
    assert fight.told(seen_by(fight, "b")[0]) == "B passes. B takes 9 damage: HP 100 - 9 = 91. Round 2 begins."
