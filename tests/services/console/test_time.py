"""Going back, going another way, and reviewing what was done."""

import re

import pytest
from playwright.sync_api import expect

from tests.services.console.console import refreshed


@pytest.fixture
def fight(owner):
    """At record 4, B has taken 7 off an SDC of 10."""
    fight = owner.start(name="Ambush", dice="mixed")
    fight.strike()
    fight.act("take_hit", "b")
    return fight


def test_undo_strikes_records_through_and_redo_restores_them(gm, fight):
    gm.open(fight).click("Undo")
    expect(gm.narration.locator("li:has(s) .seq")).to_have_text(["3", "4"])
    expect(gm.card("B")).to_contain_text("10 / 10")
    gm.click("Redo")
    expect(gm.narration.locator("s")).to_have_count(0)
    expect(gm.card("B")).to_contain_text("3 / 10")


def test_scrubbing_shows_the_past_and_changes_nothing_until_a_rewind(gm, fight):
    gm.open(fight, "timeline")
    expect(gm.card("B")).to_contain_text("3 / 10")
    expect(gm.page.locator(".chart > svg .series")).to_have_count(2)
    chart = gm.page.get_by_role("img", name="Tracks over time")
    chart.drag_to(chart, source_position={"x": 300, "y": 50}, target_position={"x": 5, "y": 50})
    expect(gm.page.get_by_role("heading", name="Before the fight")).to_be_visible()
    for _ in range(2):
        gm.page.get_by_role("slider").press("ArrowRight")
    expect(gm.card("B")).to_contain_text(re.compile("10 / 10.*sword 12 from A"))
    assert refreshed(fight).seq == 4

    gm.click("Rewind here")
    gm.submit("Rewind", Note="meant to parry")
    expect(gm.call.get_by_role("heading")).to_have_text("B: defend")
    expect(gm.narration.locator("li:has(s) .seq")).to_have_text(["4"])


def test_a_fork_goes_its_own_way_and_compares_with_its_parent(gm, fight):
    gm.open(fight, "timeline").click("Previous record")
    gm.click("Fork here")
    gm.submit("Fork", Name_of_the_fork="B dodges")
    gm.fill(gm.call, Dodge=19)
    gm.choose("dodge")
    gm.reaches(5)
    gm.tab("Forks")
    expect(gm.page.locator(".family a")).to_have_text(["1. Ambush", "2. B dodges"])
    expect(gm.page.get_by_text("They part after record 3.")).to_be_visible()
    expect(gm.page.get_by_role("row", name="B: SDC").get_by_role("cell")).to_have_text(["3", "10"])
    expect(gm.page.locator(".changes")).to_contain_text("B: SDC 3, not 10")
    assert refreshed(fight).seq == 4


def test_a_comparison_tells_blows_and_prompts_in_the_tables_words(gm, fight):
    gm.open(fight.fork(at=3, name="Still to answer"), "forks")
    for heading, told in (("Waiting for", "B: defend"), ("Blows in the air", "A at B (sword, 12)")):
        expect(gm.page.get_by_role("row", name=heading).get_by_role("cell")).to_have_text(["none", told])


def test_review_filters_the_log_and_opens_a_record_to_its_dice_arithmetic_and_author(gm, fight):
    fight.seat("player", "b", label="B's player").act("strike", "b", target="a", modifier=2, rolls={"strike": 9})
    gm.open(fight, "review")
    records = gm.page.locator(".log .seq")
    expect(records).to_have_count(5)
    gm.fill(gm.page, Action="Strike")
    expect(records).to_have_text(["3", "5"])
    gm.fill(gm.page, Author="B's player")
    expect(records).to_have_text(["5"])
    records.click()
    expect(gm.page.locator(".facts")).to_contain_text(
        re.compile(r"B's player.*strike 9 1D20, table.*9 \+ 2 modifier = 11")
    )
    expect(gm.page.get_by_text("No fault in 5 records")).to_be_visible()
    expect(gm.page.get_by_role("textbox", name="Head hash")).to_have_value(refreshed(fight).view["hash"])
    expect(gm.page.get_by_role("img", name="8: 0, 9: 1, 10: 0")).to_be_visible()


def test_review_keeps_its_filters_until_it_is_sent_to_a_record_that_they_hide(sign_in, owner, fight):
    gm = sign_in(owner.token, timezone_id="Asia/Kolkata").open(fight, "review")
    records = gm.page.locator(".log .seq")
    gm.fill(gm.page, Since="2020-02-03T04:05", Action="Strike")
    expect(records).to_have_text(["3"])
    records.click()
    gm.page.get_by_role("link", name="See the fight at this record").click()
    expect(records).to_have_count(0)
    gm.page.go_back()
    expect(records).to_have_text(["3"])
    expect(gm.page.get_by_label("Action", exact=True)).to_have_value("strike")
    expect(gm.page.get_by_label("Since")).to_have_value("2020-02-03T04:05")
    gm.open(fight, "review?at=4")
    expect(records).to_have_text(["1", "2", "3", "4"])


def test_only_a_window_of_a_long_log_is_in_the_page(gm, fight):
    while fight.seq < 110:
        fight.act("ruling", note="The rain goes on.")
    gm.open(fight)
    expect(gm.narration.locator("li")).to_have_count(50)
    gm.click("Show earlier")
    expect(gm.narration.locator("li")).to_have_count(100)
    gm.tab("Review")
    expect(gm.page.locator(".log > li")).to_have_count(100)
    gm.click("Later")
    expect(gm.page.locator(".log .seq")).to_have_text([str(seq) for seq in range(101, 111)])

    opened = gm.page.locator(".log details[open] .seq")
    gm.tab("Timeline")
    gm.click("Previous record")
    gm.page.get_by_role("link", name="Open in Review").click()
    expect(opened).to_have_text(["109"])
    gm.page.locator("#record-105 summary").click()
    gm.page.locator("#record-105").get_by_role("link").click()
    expect(gm.page.get_by_role("slider")).to_have_value("105")
    gm.page.go_back()
    expect(opened).to_have_text(["105"])


def test_someone_whose_joining_was_rewound_has_a_line_up_to_the_rewind(gm, owner):
    fight = owner.start(dice="mixed")
    fight.act("join", combatant={"name": "Rat", "hp": 5})
    fight.act("ruling", note="Wait, no rat.")
    fight.write("/rewind", {"to": 2})
    gm.open(fight, "timeline")
    expect(gm.page.locator(".legend li")).to_have_text(["A", "B", "Rat, rewound"])
    ends = gm.page.locator("g > .series").evaluate_all("lines => lines.map((line) => line.getBBox().width)")
    assert ends[2] == pytest.approx(ends[0] / 4, abs=2)
