"""The console, which has never heard of the installed system."""

from playwright.sync_api import expect

from tests.harness.api import ok
from tests.services.console.console import Console, refreshed
from tests.services.console.test_start import drop


def test_a_gm_makes_a_fight_from_a_roster_adjusts_it_and_plays_to_a_winner(browser, host, admin):
    owner = admin.new_key()
    gm = Console(browser.page(f"{host.url}/#token={owner.token}"), host.url)
    expect(gm.page.locator("main")).to_be_visible()
    drop(gm, "party.csv", "Name,Wind,Reach\nKara,3,3\nOgre,2,3\n")  # With this reach, every swing hits.
    gm.fill(gm.page, System="Pillow fight")
    expect(gm.page.get_by_label("Name", exact=True).locator("visible=true").last).to_have_value("Ogre")
    gm.click("Create the fight")
    fight = gm.shown_fight(owner)

    gm.click("Adjust Ogre")
    gm.submit("Adjust", Wind=1)
    gm.reaches(2)
    expect(gm.card("Ogre")).to_contain_text("Wind")
    gm.choose("start")
    gm.reaches(3)
    while not refreshed(fight).state["decided"]:
        gm.choose("swing")
        gm.reaches(fight.seq + 1)
    expect(gm.narration).to_contain_text("Kara swings at Ogre")
    expect(gm.call).to_contain_text("Victory for Kara")
    gm.is_sound()


def test_a_fight_whose_system_is_missing_does_not_spoil_the_list(browser, host, admin):
    owner = admin.new_key()
    for fight in (owner.create(), owner.create({"kara": {}}, "pillows")):
        fight.projection("hp")
    own = [system for system in ok(owner.get("/systems"))["systems"] if system["name"] != "pillows"]
    page = browser.page()
    page.route("**/v1/systems", lambda route: route.fulfill(json={"systems": own}))
    page.goto(f"{host.url}/#token={owner.token}")
    expect(page.locator(".fights .cast")).to_contain_text(["pillows (not installed)", "Palladium melee"])
