from tests.harness.api import FIGHTER, ok


def test_each_way_to_correct_and_to_carry_on(cli, gm):
    fight = gm.start(dict.fromkeys("abc", FIGHTER))
    fight.strike(2)
    fight.act("pass", "b")
    fight.act("pass", "c")

    def amended(line):
        out = cli(f"amend {fight.id} {line}").out
        fight.write("/undo")
        return out

    assert "nothing was written" in cli(f"amend {fight.id} 3 -r strike=3 --preview").out
    assert ok(fight.get())["seq"] == 5
    assert "Struck out: A's strike in record 3." in amended("3 --strike-out")
    assert "B: SDC 15, not 10. 3 actions kept." in amended("3 --before adjust b add.sdc=5")
    assert "by another action (pass)" in amended("3 pass")
    assert "Stopped at record 4" in amended("3 target=c -r strike=15")
    assert fight.log()[-2]["action"] == {
        "type": "strike",
        "actor": "a",
        "target": "c",
        "weapon": "sword",
        "rolls": {"strike": 15, "damage": [3, 4]},
    }

    assert f"fracas carry {fight.id}" in cli(f"amend {fight.id} 3 -r strike=15").out
    assert "2 actions are left to carry" in cli(f"show {fight.id}").out
    cli(f"act {fight.id} take_hit")
    assert "Dropped record 5: The GM skipped it." in cli(f"carry {fight.id} --give-up --preview").out
    assert "2 actions kept." in cli(f"carry {fight.id}").out
    assert "(was 5) C passes." in cli(f"log {fight.id}").out
    assert "anything to carry" in cli(f"carry {fight.id}", status=1).err
    for mistyped in ("3", "3 --before", "3 --strike-out -r strike=2"):
        cli(f"amend {fight.id} {mistyped}", status=2)
