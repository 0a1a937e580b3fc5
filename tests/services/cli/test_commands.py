import json

import pytest

from rules.registry import ENGINES
from services.runtime.example_fights import FOLDER, example_fights
from tests.harness.api import FIGHTER, Fight, ok
from tests.harness.service import ROOT
from tests.harness.waiting import eventually


def wait_for_the_list(gm, count):
    eventually(lambda: len(ok(gm.get("/encounters"))["encounters"]) == count, "the encounter list")


@pytest.mark.parametrize("system", ENGINES)
def test_the_demo_plays_rewinds_forks_and_compares(cli, gm, system):
    example, out = example_fights()[system], cli(f"demo {system}").out
    notes = [action["note"] for action in (*example["script"], *example["what_if"]["script"]) if "note" in action]
    assert [note for note in notes if note not in out] == []
    assert "winner" in out.partition("Compare")[2]
    for line in out.splitlines():
        if line.startswith(("  fracas log", "  fracas undo", "  fracas act")):
            cli(line.removeprefix("  fracas "))


def test_a_fight_is_found_by_the_start_of_its_id_or_name(cli, gm):
    ambush, again = gm.create(name="Ambush"), gm.create(name="Ambush, again at the Ford")
    wait_for_the_list(gm, 2)
    for typed, fight in {ambush.id[:9]: ambush, "AMBUSH": ambush, "ambush,": again, "the ford": again}.items():
        assert cli("show --json", typed).json["id"] == fight.id
    doubt = cli("undo amb", status=1).err
    assert ambush.id in doubt
    assert again.id in doubt
    assert "No encounter" in cli("show ../keys", status=1).err


def test_the_list_says_when_there_is_more(cli, gm):
    assert "no encounters yet" in cli("list").out
    fights = [gm.create(name=f"Fight {n}") for n in range(3)]
    wait_for_the_list(gm, 3)
    assert {each["id"] for each in cli("list --json").json["encounters"]} == {fight.id for fight in fights}
    short = cli("list -n 2")
    assert (len(short.out.splitlines()), "--limit" in short.err) == (3, True)


def test_undo_says_what_it_took_back(cli, gm):
    fight = gm.start()
    fight.strike()
    assert "(undone) A strikes B" in cli(f"undo {fight.id}").out
    assert "B must answer" in cli(f"redo {fight.id}").out
    assert "nothing_to_redo" in cli(f"redo {fight.id}", status=1).err


def test_the_log_is_filtered(cli, gm):
    fight = gm.start()
    fight.strike()
    fight.write("/undo")

    def seqs(filters):
        return [record["seq"] for record in cli(f"log {fight.id} --json {filters}").json["records"]]

    assert seqs("") == [1, 2, 3, 4]
    assert seqs("-n 2") == seqs("--after 2") == seqs("--type strike --type undo") == [3, 4]
    assert seqs("--undone") == seqs("--source table -n 1") == [3]
    assert seqs("--corrections") == [4]
    assert seqs("--until '2001-01-01 20:00'") == []


def test_a_player_sees_what_their_seat_sees(cli, gm, monkeypatch):
    sheets = {"a": FIGHTER, "b": {"hp": 77, "visibility": "veiled"}, "lurker": {"hp": 9, "visibility": "hidden"}}
    fight = gm.start(sheets)
    fight.act("adjust", "lurker", add={"hp": -1})
    monkeypatch.setenv("FRACAS_TOKEN", cli(f"seats add {fight.id} player a").out.strip())
    seen = "".join(cli(line, fight.id).out for line in ("show", "log --who", "act"))
    assert "unhurt, veiled" in seen
    assert "77/77" not in seen
    assert "lurker" not in seen.lower()
    assert "forbidden" in cli(f"undo {fight.id}", status=1).err


def test_an_export_is_exact_and_can_be_imported(cli, gm, tmp_path):
    fight, file = gm.start(name="Zoë\u202e"), tmp_path / "fight.jsonl"
    cli(f"export {fight.id} -o", file)
    assert file.read_text() == cli(f"export {fight.id}").out == fight.get("/export").text
    for ran in (cli("import --json", file), cli("import - --json", input=file.read_bytes())):
        assert ran.json["state"] == fight.state


def test_a_refused_export_leaves_the_file_alone(cli, gm, tmp_path):
    (file := tmp_path / "kept.jsonl").write_text("precious")
    cli(f"export {gm.start().id} --format pdf -o", file, status=1)
    assert file.read_text() == "precious"


@pytest.mark.parametrize("system", ENGINES)
def test_new_takes_a_roster_the_template_or_a_whole_encounter(cli, system):
    whole = cli("new --json", FOLDER / f"{system}.json").json
    filled = cli(f"new - -s {system} --json", input=cli(f"template {system}").out.encode()).json
    assert filled["state"]["combatants"] == whole["state"]["combatants"]
    made = cli(f"new -s {system} --dice table --json", ROOT / f"examples/rosters/{system}.csv").json
    assert (made["name"], made["dice"]["mode"]) == (system, "table")


def test_flags_win_over_the_file(cli):
    file = json.dumps({"system": "duel", "name": "Old", "options": {"halves": "up"}}).encode("utf-8-sig")
    made = cli("new - --name New --option start_apart=yes --json", input=file).json
    assert made["name"] == "New"
    assert made["state"]["options"].items() >= {"halves": "up", "start_apart": True}.items()


def test_a_bad_roster_gets_a_line_for_each_fault(cli, gm):
    assert "--system" in cli("new -", input=b"name\nKara", status=2).err
    assert "Cannot read nowhere.csv" in cli("new nowhere.csv", status=1).err
    lines = cli(f"join {gm.create().id} -", input=b"name,hp\nKara,x\nTam,y", status=1).err.splitlines()
    assert [line.partition(":")[0] for line in lines[1:]] == ["  row 2, column B (hp)", "  row 3, column B (hp)"]


def test_delete_needs_the_whole_name_and_a_yes(cli, gm):
    fight = gm.create(name="Ambush")
    fork = fight.fork(name="Other")
    wait_for_the_list(gm, 2)
    cli("delete Ambush", status=2)
    cli("delete amb --yes", status=2)
    assert "not_the_root" in cli(f"delete {fork.id} --yes", status=1).err
    assert "and its 1 fork" in cli("delete ambush --yes").out
    assert fight.get().status_code == 404


def test_a_revoked_seat_stops_working(cli, gm):
    fight = gm.create()
    seat = cli(f"seats add {fight.id} spectator --json").json
    cli(f"seats revoke {fight.id} nobody", status=1)
    assert gm.using(seat["token"]).get(fight.path).status_code == 200
    cli(f"seats revoke {fight.id} {seat['id'][:8]}")
    assert gm.using(seat["token"]).get(fight.path).status_code == 401


def test_the_names_that_are_shown_can_be_typed(cli, gm):
    made = cli("new - -s Palladium --json", input=b"name,hp\nOld Tam,9\nOgre,9").json
    fight = Fight(gm, made)
    token = cli(f"seats add {fight.id} player 'old tam' --label 'Ann B'").out.strip()
    fight.act("start", rolls={"old-tam.initiative": 20, "ogre.initiative": 1})
    Fight(gm.using(token), made).act("pass", "old-tam")
    adjusted = cli(f"act {fight.id} adjust Ogre set.meta.token=12 --json").json
    assert adjusted["state"]["combatants"]["ogre"]["meta"] == {"token": "12"}
    assert [record["seq"] for record in cli(f"log {fight.id} --seat 'ann b' -n 1 --json").json["records"]] == [3]
