"""Saved sheets, and a duel with no moderator."""

import re

from playwright.sync_api import expect

from tests.harness.api import FIGHTER, ok
from tests.services.console.console import PHONE, refreshed


def test_a_sheet_is_saved_from_its_card_and_found_by_a_few_letters(gm, owner):
    fight = owner.create({"kara": FIGHTER, "goblin": FIGHTER | {"hp": 7, "count": 2}})
    fight.act("adjust", "goblin-2", add={"hp": -5})
    gm.open(fight).click("More for Goblin 2")
    gm.click("Save sheet Goblin 2")
    gm.submit("Save")
    expect(gm.page.get_by_text("Saved as goblin.")).to_be_visible()

    gm.click("Join")
    gm.fill(gm.dialog, From_saved_sheets="gob", How_many=2, Visibility="Hidden")
    gm.is_sound()
    gm.page.keyboard.press("Enter")
    expect(gm.card("Goblin 4")).to_be_visible()
    assert refreshed(fight).state["combatants"]["goblin-4"]["hp"] == 7
    assert fight.state["combatants"]["goblin-4"]["visibility"] == "hidden"

    gm.page.goto(f"{gm.url}/#/new")
    gm.fill(gm.page, System="Palladium melee", Time_for_a_turn="A day")
    gm.fill(gm.page, From_saved_sheets="GOB", How_many=3)
    gm.page.keyboard.press("Enter")
    gm.is_sound()
    gm.click("Create the fight")
    made = gm.shown_fight(owner)
    assert (list(made.state["combatants"]), made.view["turn_deadline"]) == (
        ["goblin-1", "goblin-2", "goblin-3"],
        86_400,
    )


def test_a_gm_changes_house_rules_and_deadlines(gm, owner):
    fight = owner.start(options={"initiative": "once"})
    gm.open(fight).click("More")
    gm.click("House rules…")
    gm.submit("Change", AR_tie="Armor", Initiative="Each round")
    gm.click("More")
    gm.click("Deadlines…")
    gm.submit("Set", Time_for_a_turn="An hour")
    expect(gm.call).to_contain_text("The clock passes in")
    assert [record["text"] for record in fight.log()[2:]] == [
        "The GM changes the house rules: AR tie from body to armor; initiative from once to each round.",
        "The GM allows 1 hour for a turn.",
    ]


def test_a_player_on_a_phone_sets_orders_objects_copies_the_new_posts_and_concedes(sign_in, owner):
    fight = owner.start(dice="mixed")
    player = sign_in(fight.seat("player", "b").api.token, permissions=["clipboard-read", "clipboard-write"], **PHONE)
    player.click("Orders of B")
    player.submit("Set orders", Orders="always take the hit")
    fight.strike()
    player.reaches(4)

    def copied():
        player.click("New posts")
        expect(player.dialog.get_by_label("The posts")).to_have_value(re.compile("Health"))
        expect(player.dialog.get_by_label("The posts")).to_be_visible()
        player.is_sound()
        player.click("Copy", player.dialog)
        expect(player.dialog.get_by_text("Copied")).to_be_visible()
        player.click("Close", player.dialog)
        return re.findall(r"\[b\]Record (\d)", player.page.evaluate("navigator.clipboard.readText()"))

    assert copied() == ["1", "2", "3", "4"]
    player.click("Object to record 4")
    player.submit("Object", Objection="I was out of reach.")
    assert copied() == ["5"]
    player.click("More for B")
    player.click("Concede B")
    player.submit("Concede")
    assert ok(fight.get())["state"]["winner"] == "a"

    player.tab("Review")
    player.fill(player.page, Show="Only remarks and objections")
    expect(player.page.get_by_text("B concedes")).to_have_count(0)
    expect(player.page.get_by_text("B remarks on record 4.")).to_be_visible()
