"""Corrections over HTTP. `tests/rules/amending` has what is carried, dropped and stopped."""

import json

import pytest

from events.amendments import MAX_CARRIED, Amend
from rules.refusals import Malformed
from services.access.callers import ADMIN
from services.store.receipts import NO_KEY
from tests.harness.api import FIGHTER, Fight, ok, problem
from tests.harness.waiting import eventually
from tests.services.api.test_secrets import streamed

HEAL = {"type": "adjust", "actor": "b", "add": {"sdc": 5}}
SIXES = {"record": 4, "rolls": {"damage": [6, 6]}}
HIT = {"record": 3, "rolls": {"strike": 15}}


def exchange(api, die=12, **fields):
    """Record 3 is a's strike, for 7 if it lands. Then b strikes for 7, and a takes it."""
    tough = FIGHTER | {"sdc": 100}
    fight = api.start({"a": tough, "b": tough}, **fields)
    if fight.strike(die)["state"]["prompts"]:
        fight.act("take_hit", "b")
    fight.strike(15, "b", "a")
    fight.act("take_hit", "a")
    return fight


def sdc(fight):
    return [each["sdc"] for each in fight.state["combatants"].values()]


def test_a_correction_says_what_changed_and_everything_follows_it(api):
    fight = exchange(api)
    gm, player = fight.seat("gm", label="Mo"), fight.seat("player", "a")
    preview = ok(gm.post("/amendments", SIXES | {"preview": True}, key="once"))
    assert ok(fight.get())["seq"] == 6
    report = gm.write("/amendments", SIXES, key="once")["amendment"]
    assert (preview["amendment"], preview["state"]) == (report, gm.state)
    assert report["carried"] == [{"from": old, "to": old + 5} for old in (3, 4, 5, 6)]
    assert report["changes"] == {"state": {}, "combatants": {"b": {"sdc": {"this": 88, "other": 93}}}}
    said = "Corrected: B's take hit in record 4, damage from (3, 4) to (6, 6). B: SDC 88, not 93. 4 actions kept."
    marker, strike, hit, *_ = fight.log()[6:]
    assert (report["text"], marker["undid"]) == (said, [3, 4, 5, 6]) and marker["text"].endswith(said)
    assert (strike["by"]["seat"], strike["amendment"]["by"]["label"]) == ("admin", "Mo")
    assert [each["given"]["seq"] for each in ok(fight.get("/log/8"))["dice"]] == [3, 7]
    assert ok(fight.get(f"/log/{hit['seq']}"))["dice"][0]["given"]["by"]["label"] == "Mo"
    assert [each["seq"] for each in fight.log(corrections=True)] == [7] == [e["seq"] for e in fight.log(type="amend")]
    assert player.log()[6]["text"].endswith("Corrected: B's take hit in record 4. B: SDC 88, not 93.")
    assert "B: SDC 88, not 93." in streamed(player, 11)
    assert gm.projection("hp")["b"]["sdc"] == 88 and gm.projection("stats")["a"]["damage_dealt"] == 12
    assert "Carried from record 3 by the correction in record 7" in fight.get("/export", format="csv").text

    fight.write("/undo")
    again = gm.post("/amendments", SIXES, key="once")
    assert (sdc(fight), again.headers["idempotent-replayed"], again.json()) == ([93, 93], "true", gm.view)
    assert fight.write("/redo") and sdc(fight) == [93, 88]


def test_what_is_left_to_carry_outlasts_a_fork_and_an_import_and_holds_the_clock_and_the_bots(api):
    fight = exchange(api, die=2, deadline=3600)
    fight.write("/amendments", HIT)
    left = fight.view["to_carry"]
    assert (left["from"], left["next"], left["left"], fight.view["due"]) == (4, 5, 2, [])
    assert ok(fight.seat("player", "b").get())["to_carry"] == left | {"detail": None}
    assert ok(fight.post("/autoplay", {"combatants": ["b"]}))["seq"] == fight.seq
    imported = Fight(api, ok(api.request("POST", "/imports", content=fight.get("/export").content)))
    for copy in (fight.fork(), imported):
        assert copy.view["to_carry"] == left
        copy.act("take_hit", "b")
        assert (copy.write("/carry", {"from": 4})["to_carry"], sdc(copy)) == (None, [93, 93])
        assert ok(copy.get("/verification"))["rules"]["status"] == "passed"
        problem(copy.post("/carry", {"from": 4}), "nothing_to_carry")
    halfway = fight.fork(at=fight.seq - 1)
    assert halfway.view["to_carry"] is None and halfway.log()[-2]["text"].endswith("strike from 2 to 15.")
    assert fight.write("/carry", {"from": None})["due"]


def test_bots_play_on_once_all_is_carried(api):
    fight = exchange(api, die=2, dice="mixed")
    fight.act("ruling", note="So it stands.")
    turn_bot = {"type": "adjust", "actor": "a", "set": {"bot": True}}
    fight.write("/amendments", {"record": 6, "before": [turn_bot]})
    eventually(lambda: any(each["by"]["seat"] == "bot" for each in fight.log()), "the bot's move")


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"record": 3}, "invalid_request"),
        ({"record": 3, "actions": [], "before": [HEAL]}, "invalid_request"),
        ({"record": 3, "before": [{"type": "heal"}]}, "invalid_request"),
        ({"record": 3, "before": [HEAL | {"add": {"sdc": 0.5}}]}, "invalid_request"),
        ({"record": 1, "actions": []}, "invalid_request"),
        ({"record": 99, "actions": []}, "unknown_record"),
        ({"record": 5, "actions": []}, "not_on_the_line"),
        ({"record": 3, "actions": [], "expected_seq": 3}, "stale_seq"),
        ({"record": 3, "actions": [{"type": "pass", "actor": "b"}]}, "out_of_turn"),
        ({"record": 3, "rolls": {"strike": 21}}, "bad_roll"),
    ],
)
def test_a_correction_that_cannot_be_is_refused_and_writes_nothing(undone, body, code):
    for preview in (False, True):
        problem(undone.post("/amendments", body | {"preview": preview}), code)
    assert ok(undone.get())["seq"] == undone.seq


@pytest.fixture(scope="module")
def undone(api):
    fight = exchange(api)
    fight.write("/undo")
    return fight


def test_a_preview_gives_away_no_roll_that_the_server_has_yet_to_make(api):
    fight = api.start(dice="server")
    actor = fight.state["turn"]
    fight.act("pass", actor)
    strike = {"type": "strike", "actor": actor, "target": "ab".replace(actor, "")}
    preview = ok(fight.post("/amendments", {"record": 3, "actions": [strike], "preview": True}))
    assert preview["amendment"]["unrolled"] and preview["amendment"]["stopped"]["from"] == 3
    assert preview["state"] == ok(fight.get(at=2))["state"]


def test_the_dice_that_a_gm_puts_in_a_players_action_stay_veiled(api):
    fight = api.start({"a": FIGHTER | {"visibility": "veiled"}, "b": FIGHTER}, dice="mixed")
    fight.act("strike", "a", target="b", weapon="sword", rolls={"strike": 15})
    (player := fight.seat("player", "b")).act("take_hit", "b")
    fight.write("/amendments", {"record": 4, "rolls": {"damage": [5, 6]}})
    assert fight.log()[-1]["action"]["rolls"] == {"a.damage": [5, 6]}
    assert "5, 6" not in json.dumps([player.log(), ok(player.get("/log/5")), ok(player.get("/log/6"))])


@pytest.mark.slow
async def test_a_thousand_records_are_carried_and_no_more(core):
    id = (await core.referee.create(ADMIN, {"system": "duel"})).encounter.id
    for _ in range(MAX_CARRIED + 1):
        await core.referee.act(ADMIN, id, {"type": "ruling", "note": "So."})

    async def amend(record):
        declared = {"record": record, "before": [{"type": "ruling", "note": "First."}]}
        return await core.amender.correct(ADMIN, await core.history.latest(id), declared, Amend(**declared), NO_KEY)

    with pytest.raises(Malformed, match="at most 1,000 records"):
        await amend(2)
    assert len((await amend(3)).correction.outcome.carried) == MAX_CARRIED


def test_a_dry_run_answers_as_the_action_would_and_writes_nothing(api):
    fight = api.start(dice="mixed")
    player, strike = fight.seat("player", "a"), {"type": "strike", "actor": "a", "target": "b"}
    assert ok(player.post("/actions?dry_run=true", strike, key="k")) == {"accepted": True}
    problem(player.post("/actions?dry_run=true", {"type": "pass", "actor": "b"}), "forbidden")
    assert player.write("/actions?dry_run=false", {"type": "pass", "actor": "a"}, key="k")["seq"] == 3
    tried, real = (player.post(f"/actions{query}", strike) for query in ("?dry_run=true", ""))
    assert problem(tried, "out_of_turn") == problem(real, "out_of_turn")
    assert ok(fight.post("/actions?dry_run=true", {"type": "close"})) == {"accepted": True}
    assert ok(fight.get())["seq"] == 3


def test_compare_finds_a_blow_in_the_air_and_not_the_numbering_of_prompts(api):
    fight = api.start()
    same, other = fight.fork(), fight.fork()
    for each, die in ((fight, 19), (same, 19), (other, 7)):
        each.strike(die)
    alike, apart = (ok(fight.get("/compare", **{"with": each.id})) for each in (same, other))
    assert (alike["state"], alike["combatants"], alike["lines"]) == ({}, {}, [])
    assert (list(apart["state"]), apart["lines"]) == (["blows"], ["Other blows."])
