"""Finding a fight, and beginning one."""

import re

import pytest
from playwright.sync_api import expect

from rules.registry import ENGINES
from tests.harness.api import FIGHTER, ok
from tests.harness.service import ROOT
from tests.services.console.console import expect_fault, refreshed


def drop(console, name, text):
    """On the masthead, far from any dashed strip."""
    made = "([name, text]) => { const d = new DataTransfer(); d.items.add(new File([text], name)); return d }"
    transfer = console.page.evaluate_handle(made, [name, text])
    console.page.locator(".masthead").dispatch_event("drop", {"dataTransfer": transfer})


def test_the_list_is_searched_by_fight_and_by_combatant(gm, owner):
    for name, who in (("Ambush", "kara"), ("Siege", "ogre")):
        owner.create({who: FIGHTER}, name=name).projection("hp")
    gm.page.reload()
    fights = gm.page.locator(".fights b")
    expect(fights).to_have_text(["Siege", "Ambush"])
    for words, found in (("sie", ["Siege"]), ("dragon", []), ("KARA", ["Ambush"])):
        gm.fill(gm.page, Search=words)
        expect(fights).to_have_text(found)
    gm.page.reload()
    expect(fights).to_have_text(["Ambush"])
    owner.create({"kara": FIGHTER}, name="Rematch")
    expect(fights).to_have_text(["Rematch", "Ambush"])
    fights.last.click()
    expect(gm.card("Kara")).to_be_visible()


def test_the_form_puts_errors_beside_their_fields_and_loses_nothing(browser, gm, owner):
    gm.page.get_by_role("link", name="New fight").click()
    gm.fill(gm.page, Name_of_the_fight="Ambush", System="Palladium melee", Time_to_defend="A day")
    kara, ogre = (gm.page.locator(".sheet").nth(n) for n in range(2))
    kara.get_by_text("Sheet", exact=True).click()
    gm.click("Add weapon", kara)
    gm.fill(kara, Name="Kara", HP=20, Hand_to_hand=True)
    weapon = kara.get_by_role("group", name="Weapons")
    gm.fill(weapon, Name="Long Sword", Damage="2D")
    kara.get_by_text("Sheet", exact=True).click()
    gm.fill(ogre, Name="Ogre", HP=0)
    gm.click("Create the fight")
    expect_fault(ogre.get_by_label("HP", exact=True), "1")
    expect_fault(weapon.get_by_label("Damage"), "2D")
    expect(weapon.get_by_label("Damage")).to_be_focused()
    gm.is_sound()
    browser.forgive("422")

    gm.fill(weapon, Damage="2D6")
    ogre.get_by_text("Sheet", exact=True).click()
    gm.fill(ogre, HP=30, Visibility="Veiled")
    gm.page.get_by_text("House rules").click()
    gm.fill(gm.page, Borrow_dodges=True)
    gm.click("Create the fight")
    sword = {"id": "Long Sword", "damage": "2D6"}
    assert gm.shown_fight(owner).log()[0]["action"] == {
        "type": "create",
        "name": "Ambush",
        "system": "palladium",
        "dice": "mixed",
        "deadline": 86_400,
        "options": {"borrow_dodges": True},
        "combatants": [
            {"name": "Kara", "side": "Heroes", "hp": 20, "hand_to_hand": True, "weapons": [sword]},
            {"name": "Ogre", "side": "Foes", "hp": 30, "visibility": "veiled"},
        ],
    }


def test_rows_are_duplicated_given_sides_and_kept_through_a_reload(gm, owner):
    gm.page.get_by_role("link", name="New fight").click()
    gm.fill(gm.page, System="Palladium melee", Name_of_the_fight="Warren", Time_to_defend="An hour")
    rows = gm.page.locator(".roster > .repeated > .rows > .row")
    gm.fill(rows.nth(0), Name="Borg", MDC=80)
    rows.nth(0).get_by_text("Sheet", exact=True).click()
    gm.fill(rows.nth(0), Notes="Owes money.\nLimps.", Auto_dodge=2, Totals=True, Orders="never roll with a punch")
    for noun, name, value in (("pool", "PPE", 40), ("check", "magic", 2)):
        gm.click(f"Add {noun}", rows.nth(0))
        gm.fill(rows.nth(0).get_by_role("group", name=noun), **{noun.title(): name, "Value": value})
    gm.fill(rows.nth(1), Name="Goblin", HP="3D6")
    for row in (1, 1):
        gm.click("Duplicate combatant", rows.nth(row))
    gm.click("Add combatant")
    gm.fill(rows.nth(4), Name="Rat", HP=2, Side="Another side…")
    gm.page.keyboard.type("Vermin")
    gm.page.keyboard.press("Enter")
    gm.click("Add combatant")
    gm.fill(rows.nth(5), Name="Rat", HP=3)
    gm.click("Add combatant")

    gm.page.reload()
    expect(rows).to_have_count(7)
    assert rows.nth(1).bounding_box()["height"] < 60
    gm.is_sound()
    assert ok(owner.get("/encounters"))["encounters"] == []
    gm.click("Create the fight")
    created = gm.shown_fight(owner).log()[0]["action"]
    assert (created["name"], created["deadline"]) == ("Warren", 3600)
    assert created["combatants"] == [
        {"name": "Borg", "side": "Heroes", "mdc": 80, "auto_dodge": 2, "totals": True, "notes": "Owes money.\nLimps."}
        | {"pools": {"PPE": 40}, "checks": {"magic": 2}, "orders": "never roll with a punch"},
        *({"name": f"Goblin {number}", "side": "Foes", "hp": "3D6"} for number in (1, 3, 2)),
        {"name": "Rat 1", "side": "Vermin", "hp": 2},
        {"name": "Rat 2", "side": "Vermin", "hp": 3},
    ]
    gm.page.goto(f"{gm.url}/#/new")
    expect(gm.page.get_by_label("Name of the fight")).to_have_value("")


def test_a_rosters_faults_and_warnings_take_a_line_each(browser, gm):
    drop(gm, "rats.csv", "name,hp\nRat,lots\nBat,few\n")
    gm.fill(gm.page, System="Palladium melee")
    expect(gm.page.locator(".roster [role=alert] .fault")).to_have_text([re.compile("lots"), re.compile("few")])
    browser.forgive("422")
    drop(gm, "rats.csv", "name,hp,AR\nRat,3,12\n")
    expect(gm.page.locator(".caution")).to_contain_text("AR")
    gm.page.reload()
    expect(gm.page.locator(".caution")).to_contain_text("AR")
    gm.click("Start over")
    gm.submit("Clear the form")
    expect(gm.page.locator(".caution")).to_have_count(0)


def test_a_word_of_the_ladder_fits_its_box_and_a_skill_can_be_cleared(gm, owner):
    fight = owner.start({"a": {"skills": {"sword": "Great", "dodge": "Good"}}, "b": {}}, system="fudge")
    gm.open(fight).click("Adjust A")
    gm.dialog.get_by_text("Sheet", exact=True).click()
    gm.fill(gm.dialog, Mettle="Mediocre")
    assert gm.dialog.get_by_label("Mettle").evaluate("box => box.scrollWidth <= box.clientWidth")
    gm.submit("Adjust", Sword="")
    assert refreshed(fight).state["combatants"]["a"]["sheet"]["skills"] == {"dodge": 1}


@pytest.mark.parametrize("system", ENGINES)
def test_a_dropped_roster_goes_through_the_form_unchanged(gm, owner, system):
    path = f"/systems/{system}/roster"
    roster = owner.get(path).content
    drop(gm, "party.csv", roster.decode())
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


def test_a_workbook_begins_a_fight_whose_roster_can_be_saved(gm, owner):
    gm.page.locator("[type=file]").set_input_files(ROOT / "tests/services/rosters/workbooks/bridge.xlsx")
    gm.fill(gm.page, System="Palladium melee")
    expect(gm.page.locator(".sheet")).to_have_count(3)
    gm.click("Create the fight")
    fight = gm.shown_fight(owner)
    assert [each["name"] for each in fight.state["combatants"].values()] == ["Zoë", "Rat 1", "Rat 2"]
    gm.open(fight, "review")
    with gm.page.expect_download() as download:
        gm.click("Roster")
    assert download.value.path().read_bytes() == fight.get("/roster").content


def test_an_export_from_the_review_page_imports_on_the_first(gm, owner):
    fight = owner.start()
    gm.open(fight, "review")
    with gm.page.expect_download() as download:
        gm.click("JSON Lines")
    gm.page.get_by_role("link", name="all fights").click()
    gm.page.locator("[type=file]").set_input_files(download.value.path())
    imported = gm.shown_fight(owner)
    assert (imported.state, imported.seq) == (fight.state, fight.seq + 1)
    gm.page.get_by_role("link", name="all fights").click()
    expect(gm.page.locator(".fights .title")).to_have_text([re.compile("imported"), fight.view["name"]])
    for format in ("csv", "markdown", "bbcode"):
        drop(gm, format, fight.get("/export", format=format).text)
        expect(gm.page.locator(".fault")).to_contain_text(f"{format} is a fight’s log for reading")


def test_a_fight_that_is_not_there_says_so(browser, gm):
    gm.page.goto(f"{gm.url}/#/fights/nothing")
    expect(gm.page.get_by_text("There is no such encounter")).to_be_visible()
    browser.forgive("404")
