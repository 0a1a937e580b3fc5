"""Correcting an old record, by clicking."""

import pytest
from playwright.sync_api import expect

from tests.harness.api import FIGHTER, ok
from tests.services.console.console import PHONE, refreshed

TOUGH = FIGHTER | {"sdc": 100, "attacks": 9}


def exchanges(fight, *actors):
    """Each lands a blow of 7."""
    for actor in actors:
        target = "b" if actor == "a" else "a"
        fight.strike(15, actor, target)
        fight.act("take_hit", target)


def outlook(console):
    return console.dialog.get_by_role("region", name="What will change")


def banner(console):
    return console.page.get_by_role("region", name="A correction is under way")


def sdc(fight):
    return [combatant["sdc"] for combatant in refreshed(fight).state["combatants"].values()]


def test_a_miss_is_corrected_into_a_hit_ten_actions_later_while_a_player_watches(browser, gm, owner, sign_in):
    fight = owner.start({"a": TOUGH, "b": TOUGH}, dice="mixed")
    fight.act("strike", "a", target="b", weapon="sword", rolls={"strike": 2})
    exchanges(fight, *"babab")
    player = sign_in(fight.seat("player", "b").api.token, **PHONE)

    gm.open(fight).click("Correct record 3")
    expect(gm.dialog.get_by_label("A: strike")).to_have_value("2")
    expect(gm.dialog.get_by_role("button", name="Correct", exact=True)).to_be_disabled()
    gm.fill(gm.dialog, **{"A: strike": 12, "A: damage": "6 5"})
    expect(outlook(gm)).to_contain_text("Stops before record 4:")
    expect(outlook(gm)).to_contain_text("Play waits for B: defend.")
    gm.is_sound()
    assert refreshed(fight).seq == 13
    gm.submit("Correct", Why="a 1 was lost")

    expect(banner(gm)).to_contain_text("10 actions left to carry")
    expect(banner(gm).get_by_role("button", name="Carry on")).to_be_disabled()
    expect(banner(player)).to_contain_text("The GM is correcting the fight.")
    gm.is_sound()
    player.choose("take_hit")
    gm.click("Carry on")

    expect(gm.narration.locator(".correction .chip")).to_have_text("corrected")
    for console in (gm, player):
        expect(banner(console)).to_be_hidden()
        expect(console.card("B")).to_contain_text("SDC75 / 100")
        expect(console.narration.locator("s:visible")).to_have_count(0)
        console.narration.get_by_text("Corrected by the GM · 11 old records").click()
        expect(console.narration.locator("s:visible")).to_have_count(11)
    expect(player.narration.get_by_role("button", name="Correct")).to_have_count(0)
    player.is_sound()
    assert sdc(fight) == [79, 75]
    browser.forgive("409")  # The banner previews the carry, and the carry itself may get there first.


@pytest.mark.slow
def test_a_target_is_changed_an_effect_added_and_an_action_struck_out(browser, gm, owner):
    fight = owner.start(dict.fromkeys("abc", TOUGH), dice="mixed")
    exchanges(fight, "a", "b")

    gm.open(fight, "review?at=4").click("Correct record 4")
    gm.fill(gm.dialog, **{"A: damage": "7 1"})
    expect(outlook(gm).locator(".fault")).to_contain_text("7")
    gm.fill(gm.dialog, **{"A: damage": "6 6"})
    expect(outlook(gm)).to_contain_text("B: SDC 88, not 93.")
    fight.act("ruling", note="meanwhile")
    expect(outlook(gm)).to_contain_text("5 actions kept.")
    gm.submit("Correct")
    expect(gm.card("B")).to_contain_text("SDC88 / 100")
    gm.click("Undo")
    expect(gm.card("B")).to_contain_text("SDC93 / 100")

    gm.open(fight, "timeline?at=5").click("Correct record 5")
    gm.fill(gm.dialog, An_effect_before_it=True, C=True, Name="rockfall", Damage=3)
    expect(outlook(gm)).to_contain_text("C: SDC 97, not 100.")
    gm.is_sound()
    gm.submit("Correct")
    expect(gm.narration.locator(".correction .chip")).to_have_text("added")

    gm.click("Correct record 3")
    gm.fill(gm.dialog, Another_action=True, Target="C")
    expect(outlook(gm)).to_contain_text("Drops record 4:")
    gm.submit("Correct")
    gm.choose("take_hit")
    gm.click("Carry on")
    expect(banner(gm)).to_be_hidden()
    assert sdc(fight) == [93, 100, 90]

    strike = next(
        record["seq"] for record in fight.log()[2:] if record["action"].get("target") == "c" and not record["undone"]
    )
    gm.click(f"Correct record {strike}")
    gm.fill(gm.dialog, Strike_it_out=True)
    gm.submit("Correct")
    gm.click("Give up the rest")
    expect(banner(gm)).to_be_hidden()
    gm.click("Undo")
    gm.click("Skip that one")
    expect(banner(gm)).to_be_hidden()
    assert sdc(fight) == [100, 100, 97]
    browser.forgive("422")  # What is half typed is previewed too.
    browser.forgive("409")  # A banner may still be asking what is left to carry when nothing is.
    assert ok(fight.get("/verification"))["rules"]["status"] == "passed"
