"""An evening from the command line."""

from tests.harness.api import ok


def test_the_winners_go_on_and_the_exports_verify_as_one_chain(cli, gm, tmp_path):
    first = gm.start(name="The ford")
    first.seat("player", "a", label="Ann")
    assert "say who goes on: a, b" in cli(f"next {first.id}", status=2).err
    first.act("adjust", "a", set={"hp": 4})
    first.act("adjust", "b", set={"hp": -50})
    second = cli(f"next {first.id} --with - --json", input=b"Name,HP\nTroll,30\n").json
    assert {id: each["hp"] for id, each in second["state"]["combatants"].items()} == {"a": 4, "troll": 30}
    assert "Bo player a troll" in cli(f"seats change {second['id']} Ann a Troll --label Bo").out

    files = [tmp_path / name for name in ("1.jsonl", "2.jsonl")]
    for id, file in zip((first.id, second["id"]), files, strict=True):
        file.write_bytes(gm.get(f"/encounters/{id}/export").content)
    assert "These 2 fights are one chain." in cli("verify", *files).out
    assert cli("verify --json", files[0], files[0], status=1).json["links"][1]["status"] == "failed"
    assert "Cannot read nowhere" in cli("verify", files[0], "nowhere", status=2).err

    first.write("/rewind", {"to": 2})
    shown = cli(f"show {second['id']}")
    assert f"sequel to {first.id}" in shown.out and "A: HP 20, not 4." in shown.err


def test_a_fight_is_renamed_archived_deleted_restored_and_purged(cli, gm):
    fight = gm.start()
    fight.projection("hp")
    cli(f"rename {fight.id} Bridge")
    cli("archive bridge")
    assert "Bridge" not in cli("list").out and "Bridge (archived)" in cli("list --archived --since 2020-01-01").out
    cli("archive bridge --undo")
    assert "trash restore" in cli("delete bridge --yes").out and "Bridge" in cli("trash list").out
    cli("trash restore bri")
    assert not ok(fight.get())["archived"]
    cli("delete bridge --yes")
    cli("trash purge bri --yes", status=2)
    cli("trash purge bridge --yes")
    assert "Nothing in the trash" in cli("trash restore bridge", status=1).err
