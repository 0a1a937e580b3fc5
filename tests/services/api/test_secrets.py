"""Marked secrets are planted in random fights, and sought in all that a player can fetch."""

import json
import random
import re

import pytest

from rules.registry import ENGINES
from tests.harness.api import FIGHTER, ok, problem
from tests.rules.casts import CASTS
from tests.rules.random_play import supply_roll
from tests.services.api.test_rights import RIGHTS, E

# Text that is planted starts with "zz". Tracks start at 750,000, so they stay in this range however they are hurt.
MARK = re.compile(r"zz[a-z]*secret|(?<![\w.-])7[0-9]{5}(?![\w.-])", re.IGNORECASE)
PROJECTIONS = ("hp", "hp_history", "stats", "entanglements", "locks")


def marked_sheet(system, rng, visibility):
    sheet = CASTS[system].sheet(rng) | {"visibility": visibility, "meta": {"plot": "zzplotsecret"}}
    own_fields = ENGINES[system].system.sheet.model_fields
    sheet |= {track: 750_000 for track in ENGINES[system].system.tracks if track in own_fields}
    return sheet | {"weapons": [weapon | {"id": f"zz{weapon['id']}secret"} for weapon in sheet["weapons"]]}


def next_action(fight, rng):
    """The lurker lies low for as long as the rules allow."""
    if fight.state["prompts"] and (prompt := fight.state["prompts"][0])["kind"] == "roll":
        return supply_roll(rng, prompt["combatant"], prompt["purpose"], prompt["formula"])
    if rng.random() < 0.1:
        track = ENGINES[fight.state["system"]].system.tracks[0]
        return {"type": "adjust", "actor": rng.choice(["mask", "lurker"]), "add": {track: 1}, "note": "zznotesecret"}
    choices = ok(fight.get("/choices"))["choices"]
    quiet = [c for c in choices if "lurker" not in json.dumps(c) or c["type"] == "pass"]
    kind = rng.choice(sorted({choice["type"] for choice in quiet or choices}))
    return rng.choice([choice for choice in quiet or choices if choice["type"] == kind]) | {"meta": {"ref": "zzsecret"}}


def everything_fetched(seat, head):
    """Each route that the table of rights lets a player read, so that a new one is searched too."""
    for route, allowed in RIGHTS.items():
        method, path = route.split()
        if method != "GET" or "player" not in allowed or not (path.startswith(E) or path == "/v1/encounters"):
            continue
        path = path.replace("{id}", seat.id).removeprefix("/v1")
        if path.endswith("/stream"):
            yield path, streamed(seat, head)
        else:
            for name in PROJECTIONS if "{name}" in path else [""]:
                yield path, seat.api.get(path.replace("{name}", name)).text
    for seq in range(1, head, 7):
        yield f"at {seq}", seat.get(at=seq).text
    for action in ({"type": "pass", "actor": "hero"}, {"type": "pass", "actor": "hero", "rolls": {"lurkr.x": 1}}):
        yield "a refusal", seat.post("/actions", action | {"prompt": "none"}).text


def streamed(seat, head, query=""):
    headers, text = {"Authorization": f"Bearer {seat.api.token}"}, ""
    with seat.api.http.stream("GET", f"/v1{seat.path}/stream?after=0{query}", headers=headers) as response:
        for chunk in response.iter_text():
            if re.search(rf"^id: ?{head}\n(?s:.*)\n\n", text := text + chunk, re.MULTILINE):
                return text
    raise AssertionError(text)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("system", ENGINES)
def test_no_route_shows_a_player_what_is_veiled_or_hidden(api, system, seed):
    rng = random.Random(seed)
    sheets = {"hero": CASTS[system].sheet(rng), "mask": marked_sheet(system, rng, "veiled")}
    sheets |= {"friend": CASTS[system].sheet(rng), "lurker": marked_sheet(system, rng, "hidden")}
    fight = api.start(sheets, system, ("table", "mixed")[seed], meta={"plot": "zzplotsecret"})
    seats = (fight.seat("player", "hero"), fight.seat("spectator"))
    while fight.seq < 90:
        if rng.random() < 0.04:
            fight.write("/rewind", {"to": rng.randint(2, fight.seq)})
        else:
            fight.write("/actions", next_action(fight, rng))
        if fight.seq % 30 == 0:
            fight.projection("hp")
            for where, text in (each for seat in seats for each in everything_fetched(seat, fight.seq)):
                assert not MARK.findall(text), where
                assert "lurker" not in text.lower() or fight.state["combatants"]["lurker"]["visibility"] != "hidden", (
                    where
                )
    assert MARK.findall(json.dumps(fight.log())), "the search itself is broken"
    shown = seats[0].log()
    assert not [roll for record in shown for roll in record.get("rolls", []) if roll["combatant"] in ("mask", "lurker")]
    assert not any("salt" in record for record in shown)


@pytest.fixture
def ambush(api):
    """The lurker has the first turn."""
    return api.start(
        {"lurker": FIGHTER | {"visibility": "hidden"}, "a": FIGHTER, "b": FIGHTER | {"visibility": "veiled"}}
    )


def test_a_veiled_combatant_is_a_name_a_status_and_a_word(ambush):
    shown = ok(ambush.seat("player", "a").get())["state"]["combatants"]["b"]
    assert shown.pop("conditions") == []
    assert shown == {"id": "b", "name": "B", "status": "active", "visibility": "veiled", "health": "unhurt"}


def test_while_play_waits_for_someone_hidden_it_seems_to_wait_for_the_gm(ambush):
    player = ambush.seat("player", "a")
    state = ok(player.get())["state"]
    assert (state["turn"], state["waiting_on_gm"], state["order"]) == (None, True, ["a", "b"])
    assert problem(player.post("/actions", {"type": "pass", "actor": "a"}), "out_of_turn")["detail"].endswith("GM.")


def test_naming_someone_hidden_is_like_naming_nobody(ambush):
    ambush.act("pass", "lurker")
    player = ambush.seat("player", "a")
    real, unreal = (
        player.post("/actions", {"type": "strike", "actor": "a", "target": id}) for id in ("lurker", "lurkex")
    )
    assert real.text.replace("lurker", "lurkex") == unreal.text


def test_what_the_hidden_do_is_a_stub_until_they_act_and_stays_one(ambush):
    player = ambush.seat("player", "a")
    ambush.act("join", combatant={"name": "Sniper", "visibility": "hidden", **FIGHTER}, note="on the roof")
    ambush.act("adjust", "lurker", add={"hp": 5})
    ambush.strike(actor="lurker", target="a")
    *_, joined, adjusted, struck = player.log()
    assert [set(joined), set(adjusted)] == [{"seq", "hash"}] * 2
    assert struck["text"].startswith("Lurker comes out of hiding. Lurker strikes A")


def test_an_undone_reveal_hides_again(ambush):
    player = ambush.seat("player", "a")
    ambush.strike(actor="lurker", target="a")
    ambush.write("/undo")
    assert "lurker" not in (json.dumps(player.log()) + player.get(at=3).text).lower()


def test_damage_rolled_early_is_unseen_by_its_target_until_it_lands(api):
    fight = api.start()
    striker, target = fight.seat("player", "a"), fight.seat("player", "b")
    striker.act(
        "strike", "a", target="b", weapon="sword", rolls={"strike": 12, "damage": [5, 6]}, meta={"message": "m1"}
    )
    assert "[5,6]" not in target.get().text + target.get("/log").text
    assert striker.log()[-1]["action"]["meta"] == {"message": "m1"}
    assert target.act("take_hit", "b")["rolls"][0]["faces"] == [5, 6]


def test_a_secret_revealed_mid_fight_is_kept_from_players_who_could_work_out_veiled_dice(ambush):
    ambush.write("/dice/reveal")
    ambush.act("close")
    assert ["secret" in record for record in ambush.log()[-2:]] == [True, True]
    assert ["secret" in record for record in ambush.seat("spectator").log()[-2:]] == [False, True]


@pytest.mark.parametrize("visibility", ["veiled", "hidden"])
@pytest.mark.parametrize("system", ENGINES)
def test_a_concealed_foe_takes_nothing_from_what_is_shown_of_the_open(api, system, visibility):
    rng = random.Random(0)
    sheets = {id: CASTS[system].sheet(rng) for id in ("hero", "friend")}
    fight = api.start(sheets | {"foe": CASTS[system].sheet(rng) | {"visibility": visibility}}, system)
    shown = ok(fight.seat("player", "hero").get())["state"]["combatants"]
    for id in sheets:
        whole = fight.state["combatants"][id]
        assert shown[id].keys() == whole.keys()
        assert {"notes": None} | shown[id]["sheet"] == whole["sheet"]


def test_the_stats_do_not_give_away_veiled_armor(api):
    sheets = {"a": {"weapons": [{"id": "axe", "damage": 4}]}, "b": {"visibility": "veiled", "armor": 3}}
    fight = api.start(sheets, "fudge", "mixed")
    player = fight.seat("player", "a")
    fight.act("attack", "a", target="b", weapon="axe", rolls={"attack": "++++"})
    player.view = fight.act("take_hit", "b")
    assert fight.projection("stats")["a"]["damage_dealt"] > 0
    assert player.projection("stats") == {"a": {"actions": 1, "attacks": 1, "hits": 1, "defenses": 0, "stopped": 0}}
