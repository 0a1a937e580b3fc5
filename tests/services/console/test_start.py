"""Finding a fight, and beginning one."""

import pytest
from playwright.sync_api import expect

from rules.registry import ENGINES
from tests.harness.api import FIGHTER, ok
from tests.services.console.console import expect_fault


def test_the_list_is_searched_by_fight_and_by_combatant(gm, owner):
    for name, who in (("Ambush", "kara"), ("Siege", "ogre")):
        owner.create({who: FIGHTER}, name=name).projection("hp")
    gm.page.reload()
    fights = gm.page.locator(".fights b")
    expect(fights).to_have_text(["Siege", "Ambush"])
    for words, found in (("sie", ["Siege"]), ("dragon", []), ("KARA", ["Ambush"])):
        gm.fill(gm.page, Search=words)
        expect(fights).to_have_text(found)
    fights.click()
    expect(gm.card("Kara")).to_be_visible()


def test_the_form_puts_errors_beside_their_fields_and_loses_nothing(browser, gm, owner):
    gm.page.get_by_role("link", name="New fight").click()
    gm.fill(gm.page, Name_of_the_fight="Ambush", System="Palladium melee", Time_to_defend="A day")
    kara, ogre = (gm.page.locator(".sheet").nth(n) for n in range(2))
    kara.get_by_text("Traits, weapons and orders").click()
    gm.click("Add weapon", kara)
    gm.fill(kara, Name="Kara", HP=20, Hand_to_hand=True)
    weapon = kara.get_by_role("group", name="Weapons")
    gm.fill(weapon, ID="Long Sword", Damage="2D")
    kara.get_by_text("Traits, weapons and orders").click()
    gm.fill(ogre, Name="Ogre")
    gm.click("Create the fight")
    expect_fault(ogre.get_by_label("HP"), "required")
    expect_fault(weapon.get_by_label("Damage"), "2D")
    expect(weapon.get_by_label("Damage")).to_be_focused()
    gm.is_sound()
    browser.forgive("422")

    gm.fill(weapon, Damage="2D6")
    gm.fill(ogre, HP=30, Visibility="Veiled")
    gm.page.get_by_text("House rules").click()
    gm.fill(gm.page, Borrow_dodges=True)
    gm.click("Create the fight")
    assert gm.shown_fight(owner).log()[0]["action"] == {
        "type": "create",
        "name": "Ambush",
        "system": "palladium",
        "dice": "mixed",
        "deadline": 86_400,
        "options": {"borrow_dodges": True},
        "combatants": [
            {"name": "Kara", "hp": 20, "hand_to_hand": True, "weapons": [{"id": "Long Sword", "damage": "2D6"}]},
            {"name": "Ogre", "hp": 30, "visibility": "veiled"},
        ],
    }


@pytest.mark.parametrize("system", ENGINES)
def test_a_dropped_roster_goes_through_the_form_unchanged(gm, owner, system):
    path = f"/systems/{system}/roster"
    roster = owner.get(path).content
    dropped = "text => { const drag = new DataTransfer(); drag.items.add(new File([text], 'party.csv')); return drag }"
    gm.page.locator(".drop").dispatch_event("drop", {"dataTransfer": gm.page.evaluate_handle(dropped, roster.decode())})
    gm.fill(gm.page, System=ENGINES[system].system.title)
    sheets = ok(owner.request("POST", path, content=roster))["combatants"]
    expect(gm.page.locator(".sheet")).to_have_count(len(sheets))
    gm.click("Create the fight")
    direct = ok(owner.post("/encounters", {"system": system, "combatants": sheets}))
    assert gm.shown_fight(owner).state == direct["state"]


def test_a_roster_joins_a_fight_once_its_mistake_is_mended(browser, gm, owner):
    def choose(text):
        gm.dialog.locator("[type=file]").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": text})

    gm.open(owner.start()).click("Join")
    choose(b"name,hp\nRat,lots\n")
    expect(gm.dialog.locator(".fault", has_text="lots")).to_be_visible()
    browser.forgive("422")
    choose(b"name,hp\nRat,3\n")
    expect(gm.dialog).to_have_count(0)
    expect(gm.card("Rat")).to_contain_text("3 / 3")


def test_an_export_from_the_review_page_imports_on_the_first(gm, owner):
    fight = owner.start()
    gm.open(fight, "review")
    with gm.page.expect_download() as download:
        gm.click("JSON Lines")
    gm.page.get_by_role("link", name="all fights").click()
    gm.page.locator("[type=file]").set_input_files(download.value.path())
    imported = gm.shown_fight(owner)
    assert (imported.state, imported.seq) == (fight.state, fight.seq + 1)


def test_a_fight_that_is_not_there_says_so(browser, gm):
    gm.page.goto(f"{gm.url}/#/fights/nothing")
    expect(gm.page.get_by_text("There is no such encounter")).to_be_visible()
    browser.forgive("404")
