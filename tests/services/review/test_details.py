"""A record laid open, the cast of a log, and what a rewind says of itself, each as a seat may know it."""

import pytest

from tests.harness.api import FIGHTER, ok, problem

HIDDEN = {**FIGHTER, "visibility": "hidden"}


def dice(fight, seq):
    details = ok(fight.get(f"/log/{seq}"))["dice"]
    return [(d["whose"], d["roll"]["purpose"], d["used"], d["given"] and d["given"]["seq"]) for d in details]


def test_a_roll_is_credited_to_the_record_that_gave_it_and_not_to_an_undone_twin(api):
    fight = api.start(dice="mixed")
    attacker, defender = fight.seat("player", "a"), fight.seat("player", "b")
    attacker.strike()  # 3
    fight.write("/undo")
    fight.strike()  # 5, with the same dice
    fight.write("/rewind", {"to": 3})
    assert dice(defender, 3) == [("A", "strike", True, 3)]
    assert dice(attacker, 3) == dice(fight, 3) == [("A", "strike", True, 3), ("A", "damage", False, 3)]
    defender.act("dodge", "b", rolls={"dodge": 2})  # 7
    assert dice(fight, 7) == [("B", "dodge", True, 7), ("A", "damage", True, 3)]
    assert ok(fight.get("/log/7"))["dice"][1]["given"]["by"]["seat"] == attacker.seat_id
    assert "A, damage 2D6: 3 4 (table, given earlier)" in fight.get("/export", format="csv").text
    problem(fight.get("/log/8"), "unknown_record")
    assert problem(fight.get("/log/0"), "invalid_request")["detail"] == "Seq must be at least 1, not 0."


def test_details_tell_a_player_nothing_of_the_veiled_or_the_hidden(api):
    fight = api.start({"a": {**FIGHTER, "visibility": "veiled", "ps": 22}, "b": FIGHTER, "lurker": HIDDEN})
    player = fight.seat("player", "b")
    fight.strike()
    fight.act("take_hit", "b")
    fight.act("adjust", "lurker", set={"hp": 0})
    assert [each["working"] for each in ok(fight.get("/log/4"))["arithmetic"]] == ["7 + 7 PS"]
    assert ok(fight.get("/log/5"))["declared"] == ["actor: Lurker", "set: HP 0"]
    for seq, declared in ((3, ["actor: A", "target: B"]), (4, ["actor: B"]), (5, [])):
        details = ok(player.get(f"/log/{seq}"))
        assert (details["declared"], details["dice"], details["arithmetic"]) == (declared, [], [])
    assert "lurker" not in player.get("/log/1").text.lower() + player.get("/log/2").text.lower()


@pytest.mark.parametrize(("visibility", "is_seen"), [("open", True), ("hidden", False)])
def test_whoever_was_rewound_away_is_named_only_to_those_who_saw_them(api, visibility, is_seen):
    fight = api.start()
    player = fight.seat("player", "a")
    fight.act("join", combatant={"name": "Grim Ogre", "hp": 9, "visibility": visibility})
    for how in ("undo", "redo", "undo"):
        fight.write(f"/{how}")
    assert [each["text"].partition(". ")[2] for each in fight.log()[3:5]] == [
        "Undone: the arrival of Grim Ogre.",
        "Restored: the arrival of Grim Ogre.",
    ]
    gone = ok(fight.get("/cast"))["combatants"][2]
    assert gone == {"id": "grim-ogre", "name": "Grim Ogre", "rewound": True, "until": fight.seq - 1}
    assert [each["seq"] for each in ok(fight.get("/log", combatant="grim-ogre", after=4))["records"]] == [5, 6]
    assert ("Grim" in player.get("/cast").text, "Grim" in player.get("/log").text) == (is_seen, is_seen)
    assert bool(player.log(combatant="grim-ogre")) == is_seen
    assert ok(player.get("/cast"))["authors"] == []


def test_a_forks_shared_rolls_are_proven_by_whichever_ancestor_has_revealed(api):
    root = api.start(dice="server")
    assert dice(root, 2)[0] == ("A", "initiative", True, None)
    child = root.fork()
    child.act("next_round", force=True)
    grandchild = child.fork()

    def sealed(**query):
        return ok(grandchild.get("/verification", **query))["dice"]["sealed"]

    whole = sealed(ancestors=True)
    root.write("/dice/reveal")
    root.write("/dice/reveal")
    assert 0 < sealed(ancestors=True) < whole
    child.act("close")
    assert (sealed(ancestors=True), sealed()) == (0, whole)
