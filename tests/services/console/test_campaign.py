"""An evening at the console: three fights with one link each, and keeping house."""

import io
import re

import pytest
from playwright.sync_api import expect

from projections.audit.series import verify_campaign
from tests.harness.api import FIGHTER, Fight, ok
from tests.services.console.console import PHONE, refreshed

HERO = FIGHTER | {"side": "Heroes", "armor": {"ar": 18, "sdc": 30}}


def win(fight, foe, armor_left):
    """The foe dents Kara's armor and wounds Bram, and then falls."""
    fight.act("adjust", "kara", set={"armor_sdc": armor_left})
    fight.act("adjust", "bram", add={"sdc": -4})
    fight.act("adjust", foe, set={"hp": -50})


def next_fight(gm, owner, name, newcomer):
    """The troll is typed in, and the dragon is a saved sheet."""
    gm.click("Next fight")
    gm.fill(gm.dialog, Name_of_the_fight=name)
    if newcomer == "Troll":
        gm.fill(gm.dialog, Name=newcomer, HP=40)
    else:
        gm.fill(gm.dialog, From_saved_sheets="dra")
        gm.click(newcomer, gm.dialog)
    gm.is_sound()
    gm.submit("Set up the fight")
    expect(gm.page.get_by_role("heading", level=1)).to_have_text(name)
    return gm.shown_fight(owner)


@pytest.mark.slow
def test_three_fights_in_a_row_need_one_link_for_each_player_and_verify_as_one_chain(gm, owner, sign_in, browser):
    fights = [owner.start({"kara": HERO, "bram": HERO, "ogre": FIGHTER | {"side": "Foes"}}, name="The ford")]
    tokens = [fights[0].seat("player", id).api.token for id in ("kara", "bram")]
    players = [sign_in(tokens[0]), sign_in(tokens[1], **PHONE)]
    ok(owner.request("PUT", "/sheets/palladium/dragon", json={"name": "Dragon", "hp": 90}))
    gm.open(fights[0])

    for foe, newcomer, name, armor in (("ogre", "Troll", "The bridge", 21), ("troll", "Dragon", "The lair", 9)):
        win(fights[-1], foe, armor)
        expect(gm.page.get_by_role("button", name="Next fight", exact=True)).to_be_visible()
        fights.append(fight := next_fight(gm, owner, name, newcomer))
        assert list(fight.state["combatants"]) == ["kara", "bram", newcomer.lower()]
        for player in players:
            expect(player.page.get_by_role("link", name=f"On to {name}")).to_be_visible()
        players[1].is_sound()
        order = {f"{id}.initiative": 20 - 5 * place for place, id in enumerate(fight.state["combatants"])}
        fight.act("start", rolls=order)
        for player in players:
            expect(player.page.get_by_role("heading", level=1)).to_have_text(name)
            player.call.locator("[data-action=pass]").click()
        gm.reaches(4)
        expect(players[0].card("Kara")).to_contain_text(re.compile(rf"{armor}\s*/\s*30"))
        assert [record["by"]["role"] for record in refreshed(fight).log()[2:]] == ["player", "player"]

    assert (fight.state["combatants"]["bram"]["sdc"], fight.state["combatants"]["kara"]["armor_sdc"]) == (2, 9)
    report = verify_campaign([io.BytesIO(each.get("/export").content) for each in fights])
    assert report.ok and [link.status for link in report.links] == ["passed"] * 3

    players[0].page.get_by_role("link", name="The bridge").click()
    expect(players[0].page.get_by_role("link", name="On to The lair")).to_be_visible()
    ok(fights[0].delete())
    returning = sign_in(tokens[0], **PHONE)
    expect(returning.page.get_by_role("heading", level=1)).to_have_text("The lair")
    fight.act("pass", "dragon")
    returning.page.get_by_role("link", name="Fracas: all fights").click()
    expect(returning.page.get_by_role("link", name="The lair")).to_contain_text("your move")
    expect(returning.page.get_by_text("Campaign · 2 fights")).to_be_visible()
    returning.is_sound()
    browser.forgive("404")  # The way back to the fight that was deleted.


def test_a_gm_on_a_phone_keeps_house(owner, sign_in):
    fight = owner.start(name="Untitled")
    gm = sign_in(owner.token, **PHONE)

    def from_the_menu(name, item):
        gm.click(f"More for {name}")
        gm.click(item)

    from_the_menu("Untitled", "Rename…")
    gm.submit("Rename", Name="The ford")
    row = gm.page.get_by_role("link", name="The ford")
    from_the_menu("The ford", "Archive")
    expect(row).to_have_count(0)
    gm.page.get_by_label("Archived too").check()
    expect(row).to_contain_text("archived")
    for outcome in ("Restore The ford", "Delete for good: The ford"):
        from_the_menu("The ford", "Delete…")
        gm.submit("Move to the trash")
        expect(row).to_have_count(0)
        expect(gm.page.get_by_text("Trash (1)")).to_be_visible()
        gm.page.locator("details:has(.trash)").evaluate("trash => trash.open = true")
        gm.is_sound()
        gm.click(outcome)
    gm.submit("Delete for good")
    assert ok(owner.get("/trash"))["encounters"] == [] and fight.get().status_code == 404


def test_the_gm_hears_of_a_changed_past_and_gives_a_seat_another_combatant(owner, sign_in):
    first = owner.start()
    first.act("adjust", "a", set={"sdc": 3})
    token = first.seat("player", "a", label="Ann").api.token
    second = Fight(owner, ok(first.post("/sequels", {"keep": ["a", "b"]})))
    first.write("/undo")
    second.act("start", rolls={"a.initiative": 1, "b.initiative": 20})
    player, gm = sign_in(token), sign_in(owner.token, **PHONE).open(second)
    expect(gm.page.locator(".drift")).to_contain_text("A: SDC 10, not 3.")
    expect(player.call).to_contain_text("Waiting for B")
    gm.click("Invite")
    gm.click("Change Ann")
    change = gm.page.get_by_role("dialog", name="Change Player · Ann")
    gm.fill(change, B=True)
    gm.click("Change", change)
    expect(player.call.locator("[data-action=pass]")).to_be_visible()
    second.act("adjust", "b", set={"hp": -50})
    gm.page.keyboard.press("Escape")
    gm.click("Next fight")
    assert gm.dialog.bounding_box()["width"] <= PHONE["viewport"]["width"]
