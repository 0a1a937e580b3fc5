"""Having bots play a fight out, as it stands and with changes."""

import re

from playwright.sync_api import expect

from tests.harness.api import FIGHTER, Fight, ok

ARMORED = FIGHTER | {"armor": {"ar": 10, "sdc": 20}}


def test_each_variation_is_plotted_and_a_run_opens_as_a_fork(gm, owner):
    gm.open(owner.start(), "timeline").click("What if…")
    gm.click("Add variation")
    gm.fill(gm.dialog, Combatant="B")
    gm.dialog.get_by_text("Sheet", exact=True).click()
    gm.submit("Simulate", Runs=20, Seed=1, Natural_AR=99)
    expect(gm.page.get_by_text("20 runs, seed 1")).to_be_visible()
    expect(gm.page.locator(".future h3")).to_have_text(["As it stands", "B with natural AR 99"])
    expect(gm.page.locator(".future .chances").last).to_be_in_viewport(ratio=0.9)
    armored = gm.page.locator(".future").last
    expect(armored.locator(".chances b")).to_have_text(["0%", "100%"])
    gm.is_sound()
    gm.click("See one that B won", armored)
    assert gm.shown_fight(owner).state["winner"] == "b"


def test_a_past_record_offers_its_combatants_first_actions_and_any_change_to_them(gm, owner):
    fight = owner.start({"a": FIGHTER, "b": ARMORED})
    fight.strike()
    fight.act("take_hit", "b")
    gm.open(fight, "timeline?at=3").click("What if…")
    gm.click("Add variation")
    gm.fill(gm.dialog, Combatant="A")
    expect(gm.dialog.get_by_label("First action").locator("option")).to_have_text(["It is not their move"])
    gm.fill(gm.dialog, Combatant="B", First_action="Dodge", HP="+10")
    expect(gm.dialog.get_by_label("Armor SDC")).to_have_count(1)
    gm.dialog.get_by_text("Sheet", exact=True).click()
    gm.fill(gm.dialog.get_by_role("group", name="Armor"), AR=18)
    gm.fill(gm.dialog.get_by_role("group", name="Weapons"), Damage="4D6")
    gm.submit("Simulate", Runs=2)
    expect(gm.page.get_by_text("2 runs, seed")).to_be_visible()
    name = "B with HP +10, weapons sword damage 4D6, armor AR 18; Dodge"
    expect(gm.page.locator(".future h3")).to_have_text(["As it stands", name])
    [simulation] = ok(fight.get("/simulations"))["simulations"]
    run = Fight(owner, ok(fight.post(f"/simulations/{simulation['id']}/forks", {"variation": 1, "run": 1})))
    change, first = (record["action"] for record in run.log()[4:6])
    assert (change["actor"], change["add"], change["set"]["sheet.armor"]["ar"]) == ("b", {"hp": 10}, 18)
    assert (first["type"], first["actor"]) == ("dodge", "b")


def test_a_running_one_keeps_its_sections_open_and_takes_a_slow_click_on_stop(gm, owner):
    fight = owner.start()
    gm.open(fight, "timeline").click("What if…")
    gm.submit("Simulate", Runs=100_000)
    progress = gm.page.locator(".progress")
    expect(progress).to_contain_text(re.compile(r"[1-9][\d,]* of 100,000"))
    gm.page.get_by_text("Chance of going down").click()
    expect(progress).not_to_have_text(progress.text_content())
    expect(gm.page.locator(".future details")).to_have_attribute("open", "")

    gm.page.get_by_role("button", name="Stop").hover()
    with gm.page.expect_response(re.compile("/simulations/")):
        gm.page.mouse.down()
    gm.page.mouse.up()
    expect(progress).to_contain_text("cancelled")
    assert ok(fight.get("/simulations"))["simulations"][0]["status"] == "cancelled"
