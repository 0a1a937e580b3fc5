"""Review, as someone settling a dispute uses it."""

import re
from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests.harness.api import FIGHTER, Fight, ok
from tests.harness.wording import check_wording
from tests.services.console.console import PHONE, expect_fault


def opened(gm, seq):
    gm.page.locator(f"#record-{seq} summary").click()
    return gm.page.locator(f"#record-{seq} .facts")


def lists(gm, *seqs):
    expect(gm.page.locator(".log .seq")).to_have_text([str(seq) for seq in seqs])


def check(gm, name):
    return gm.page.locator(".checks li").filter(has=gm.page.get_by_text(name, exact=True))


def test_dice_and_sums_stand_under_the_name_of_whoever_they_belong_to(gm, owner):
    fight = owner.start({"a": {**FIGHTER, "ps": 22}, "b": {**FIGHTER, "hp": 99}})
    fight.seat("player", "a", label="Ann").strike(20)
    fight.seat("player", "b", label="Bob").act("take_hit", "b")
    gm.open(fight, "review")
    expect(opened(gm, 3)).to_contain_text(re.compile("Ann.*target: B.*A, damage 34 2D6, table, set aside"))
    expect(opened(gm, 4)).to_contain_text(
        re.compile(r"Bob.*A, damage 34 2D6, table, given by Ann with record 3.*\(7 \+ 7 PS\) × 2 critical = 28")
    )
    gm.is_sound()

    fudge = owner.start({"a": {}, "b": {}}, "fudge", dice="mixed")
    fudge.act("repartee", "a", target="b", intention="goad")
    expect(opened(gm.open(fudge, "review"), 3)).to_contain_text(re.compile("A, repartee traded: .*B, [a-z ,]*retort"))


def test_rewinds_say_what_they_undid_and_the_filters_find_them(sign_in, owner):
    fight = owner.start(dice="mixed")
    fight.act("join", combatant={"name": "Grim Ogre", "hp": 9})
    fight.act("adjust", "grim-ogre", set={"weapons": [{"id": "axe", "damage": "2D6"}], "visibility": "veiled"})
    fight.write("/undo")
    fight.write("/rewind", {"to": 2})  # 6
    gm = sign_in(owner.token, timezone_id="UTC").open(fight, "review")
    told = gm.page.locator(".log .told")
    expect(told.nth(3)).to_contain_text("veils Grim Ogre. The GM adjusts Grim Ogre: gains the weapon axe (damage 2D6).")
    expect(told.nth(4)).to_contain_text("Undone: the adjustment of Grim Ogre.")
    expect(opened(gm, 4)).to_contain_text("actor: Grim Ogre")
    expect(opened(gm, 6)).to_contain_text("UndidRecord 3: Grim Ogre joins the fight.")
    check_wording(gm.page.locator(".log").inner_text())

    gm.fill(gm.page, Combatant="Grim Ogre (undone)")
    lists(gm, 3, 4, 5, 6)
    gm.fill(gm.page, Action="Rewind, undo or redo")
    lists(gm, 5, 6)
    gm.fill(gm.page, Until="2020-01-01T00:00")
    lists(gm)
    minute = f"{datetime.fromisoformat(fight.view['time']):%Y-%m-%dT%H:%M}"
    gm.fill(gm.page, Until=minute)
    opened(gm, 6)

    linked = sign_in(owner.token, timezone_id="UTC")
    linked.page.goto(gm.page.url)
    linked.page.reload()
    lists(linked, 5, 6)
    expect(linked.page.get_by_label("Until")).to_have_value(minute)
    expect(linked.page.get_by_label("Combatant", exact=True)).to_have_value("grim-ogre")
    linked.page.locator("#record-6").get_by_role("link", name="Record 3").click()
    expect(linked.page.locator(".log details[open] .seq")).to_have_text(["3"])


def test_an_import_is_marked_keeps_its_authors_and_offers_no_useless_reveal(sign_in, owner):
    original = owner.start(dice="server")
    original.seat("gm", label="Gwen").act("ruling", note="Rain.")
    fight = Fight(owner, ok(owner.request("POST", "/imports", content=original.get("/export").content)))
    gm = sign_in(owner.token, **PHONE).open(fight, "review")
    expect(gm.page.get_by_role("heading", level=1)).to_contain_text("imported")
    expect(gm.page.get_by_text("Records 1 to 3 came from a file")).to_be_visible()
    expect(gm.page.get_by_text("Only the GM of the fight that was exported can reveal it")).to_be_visible()
    expect(gm.page.get_by_role("button", name="Reveal the dice secret")).to_have_count(0)
    tops = [gm.page.get_by_role("region", name=name).bounding_box()["y"] for name in ("Proof", "Export", "Log")]
    assert tops == sorted(tops)
    gm.fill(gm.page, Author="Gwen")
    lists(gm, 3)
    gm.is_sound()

    fight.act("next_round", force=True)
    gm.click("Reveal the dice secret")
    expect(check(gm, "Dice")).to_contain_text(re.compile(r"[1-9]\d* server rolls derived"))
    expect(gm.page.get_by_role("button", name="Reveal the dice secret")).to_have_count(0)


def test_review_outlasts_an_outage_and_follows_a_reveal_made_elsewhere(browser, gm, owner):
    fight = owner.start(dice="server")
    fork = fight.fork()
    gm.open(fight)
    reads = re.compile(r"/(log|cast|dice|verification)\b")
    gm.page.route(reads, lambda route: route.abort())
    gm.tab("Review")
    for name in ("Proof", "Log", "Dice"):
        expect(gm.page.get_by_role("region", name=name).get_by_text("Trying again").first).to_be_visible()
    gm.page.unroute(reads)
    lists(gm, 1, 2)
    expect(check(gm, "Dice")).to_contain_text("unproven")
    expect(gm.page.get_by_text("Trying again")).to_have_count(0)
    browser.forgive("ERR_FAILED")

    fight.write("/dice/reveal")
    expect(check(gm, "Dice")).to_contain_text("passed")
    lists(gm, 1, 2, 3)
    expect(check(gm.open(fork, "review"), "Dice")).to_contain_text("passed")


@pytest.mark.slow
def test_in_a_long_log_an_earlier_page_follows_a_rewind_and_the_proof_a_reveal(gm, owner):
    fight = owner.start(dice="server")
    while fight.seq < 305:
        fight.act("ruling", note="The rain goes on.")
    gm.open(fight, "review").click("Later")
    expect(gm.page.locator(".log .seq").first).to_have_text("101")
    gm.page.reload()
    expect(gm.page.get_by_text("No fault in 305 records")).to_be_visible()
    fight.write("/rewind", {"to": 198})
    expect(gm.page.locator(".log li:has(s) .seq")).to_have_text(["199", "200"])
    expect(gm.page.get_by_text("Not yet verified: 1 newer record.")).to_be_visible()
    fight.write("/dice/reveal")
    expect(check(gm, "Dice")).to_contain_text("passed")


def test_a_refusal_stands_beside_its_field_in_the_tables_words(browser, gm, owner):
    gm.open(owner.start({"a": {**FIGHTER, "sdc": 30}, "b": FIGHTER})).click("Adjust A")
    gm.fill(gm.dialog, SDC="-35")
    gm.click("Adjust", gm.dialog)
    expect_fault(gm.dialog.get_by_label("SDC").first, "A's SDC must be at least 0, not -5. That is 30 - 35.")
    browser.forgive("422")
