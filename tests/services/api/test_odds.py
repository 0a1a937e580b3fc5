"""Odds over HTTP."""

from tests.harness.api import FIGHTER, ok


def test_odds_write_nothing_and_each_action_can_be_posted(api):
    fight = api.start(dice="mixed")
    fight.strike(14)
    found = ok(fight.get("/odds"))
    assert found["seq"] == ok(fight.get())["seq"] == 3
    assert found["odds"][0] == {
        "action": {"type": "parry", "actor": "b", "weapon": "sword", "prompt": "3-1"},
        "success": 0.35,
        "expected_damage": 4.55,
        "down": 0,
        "cost": 0,
        "cost_unit": "attack",
        "too_large": False,
    }
    for each in found["odds"]:
        ok(fight.fork().post("/actions", each["action"]))


def test_each_seat_gets_what_it_may_know(api):
    fight = api.start({"a": FIGHTER | {"visibility": "veiled"}, "b": FIGHTER})
    fight.strike(14)
    seats = [fight.seat(*seat) for seat in (["auditor"], ["player", "b"], ["player", "a"], ["spectator"])]
    first = [[(each["success"], each["expected_damage"]) for each in ok(s.get("/odds"))["odds"][:1]] for s in seats]
    assert first == [[(0.35, 4.55)], [(0.35, None)], [], []]
