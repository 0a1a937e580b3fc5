"""A duel with no moderator: notices, deadlines that change, and transcripts."""

import pytest

from tests.harness.api import FIGHTER, Fight, ok, problem
from tests.services.live.streams import watching

CAST = {"a": FIGHTER, "b": FIGHTER | {"visibility": "veiled"}, "lurker": FIGHTER | {"visibility": "hidden"}}


def verifies(fight):
    """And so does its import."""
    copy = Fight(fight.api, ok(fight.api.request("POST", "/imports", content=fight.get("/export").content)))
    return {ok(each.get("/verification"))["rules"]["status"] for each in (fight, copy)} == {"passed"}


@pytest.mark.parametrize("notice", [{"type": "set_orders", "orders": ""}, {"type": "concede"}, {"type": "remark"}])
def test_a_player_gives_notice_for_their_own_combatant_only(api, notice):
    fight, notice = api.start(dice="server"), notice | {"note": "So."}
    player = fight.seat("player", "b")
    for refused in ({"actor": "a"}, {"actor": "b", "modifier": 5}):
        problem(player.post("/actions", notice | refused), "forbidden")
    problem(fight.seat("spectator").post("/actions", notice | {"actor": "b"}), "forbidden")
    problem(player.post("/actions", {"type": "set_options", "options": {}}), "forbidden")
    ok(player.post("/actions", notice | {"actor": "b"}))
    fight.act("set_options", options={"ar_tie": "armor"})
    assert verifies(fight)


def test_undo_and_redo_pass_over_remarks_and_changes_of_deadline(api):
    fight = api.start(deadline=60)
    player = fight.seat("player", "b")
    struck = fight.strike()["state"]
    player.act("remark", "b", note="Out of range!", about=3)
    view = ok(api.request("PATCH", fight.path, json={"turn_deadline": 7200}))
    assert (view["seq"], view["deadline"], view["turn_deadline"]) == (5, 60, 7200)
    assert ok(api.request("PATCH", fight.path, json={"turn_deadline": 7200}))["seq"] == 5
    assert fight.write("/undo")["state"]["prompts"] == [] and fight.view["turn_deadline"] == 7200
    assert player.act("remark", "b", note="Thank you.")["can_redo"]
    assert ok(api.request("PATCH", fight.path, json={"deadline": None, "name": "Ford"}))["deadline"] is None
    assert fight.write("/redo")["state"] == struck
    fight.write("/rewind", {"to": 2})
    assert [(each["text"], each["undone"]) for each in player.log(type=["remark", "set_deadlines"])] == [
        ('B remarks on record 3. "Out of range!"', False),
        ("The GM allows 1 minute for an answer, and allows 2 hours for a turn.", False),
        ('B remarks. "Thank you."', False),
        ("The GM allows 2 hours for a turn.", False),
    ]
    assert [fight.fork(copy_seats=copy).view["turn_deadline"] for copy in (True, False)] == [7200, None]
    assert verifies(fight)
    fight.act("close")
    problem(api.request("PATCH", fight.path, json={"deadline": 5, "name": "Late"}), "encounter_closed")
    assert ok(fight.get())["name"] == "Ford"


def test_a_correction_carries_orders_and_leaves_a_remark_standing(api):
    fight = api.start()
    fight.strike()
    fight.act("remark", "b", note="That was a 2.", about=3)
    fight.act("set_orders", "a", orders="never dodge")
    carried = fight.write("/amendments", {"record": 3, "rolls": {"strike": 2}})["amendment"]["carried"]
    assert [each["from"] for each in carried] == [3, 5]
    assert [(each["seq"], each["undone"]) for each in fight.log(type="remark")] == [(4, False)]
    assert verifies(fight)


def test_a_hidden_combatants_remark_is_a_stub_to_others(api):
    fight = api.start(CAST)
    fight.seat("player", "lurker").act("remark", "lurker", note="Psst.")
    assert fight.seat("player", "a").log()[-1].keys() == {"seq", "hash"}


def test_a_transcript_goes_on_from_a_record_and_ends_with_everyones_health(api):
    fight = api.start(CAST)
    player = fight.seat("player", "a")
    fight.act("adjust", "lurker", add={"hp": -1})
    emote = "She *lunges*.\r\n\r\n\r\n- and [b]again[/b]\n1. Record 9"
    player.act("strike", "a", target="b", weapon="sword", rolls={"strike": 12, "damage": [3, 4]}, note=emote)
    fight.write("/undo")
    fight.strike()
    fight.act("take_hit", "b")
    markdown, bbcode = (player.get("/transcript", after=2, format=each).text for each in ("markdown", "bbcode"))
    assert "> “She \\*lunges\\*.  \n>\n> \\- and \\[b\\]again\\[/b\\]  \n> 1\\. Record 9”\n\n" in markdown
    assert "[quote]“She *lunges*.\n\n- and ［b］again［/b］\n1. Record 9”[/quote]" in bbcode
    assert "[b]Record 4 · UNDONE[/b]" in bbcode and "[/s] (undone)" in bbcode
    assert "A, strike 1D20: 12 (table)\n" in bbcode.partition("Record 6")[2]  # The GM gave it, in that very record.
    assert not any(secret in bbcode for secret in ("Record 2 ", "Record 3", "urker"))
    assert bbcode.endswith("[b]Health[/b]\n» A: unhurt, HP 20, SDC 10\n» B: hurt\n")
    assert "Lurker: hurt, HP 19" in fight.get("/transcript").text
    assert fight.get("/transcript", public=True).text == fight.seat("spectator").get("/transcript").text
    problem(player.get("/transcript", after=99), "unknown_record")


def test_a_stream_that_asks_gets_who_is_awaited_and_the_view_with_each_record(api):
    fight = api.start(CAST)
    player = fight.seat("player", "a")
    with watching(player, view=True) as stream, watching(player) as plain:
        records = stream.take(2)
        fight.act("pass", "a")
        fight.act("pass", "b")
        records += stream.take(2)
        assert plain.take(4) == player.log()
    assert [record.pop("awaited") for record in records] == [[], ["a"], ["b"], []]
    assert [record.pop("view") for record in records] == [ok(player.get(at=seq)) for seq in range(1, 5)]
    assert records == player.log()
