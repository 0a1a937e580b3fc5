"""A page that shows records which the log has lost."""

import re

from playwright.sync_api import expect

from tests.harness.lost_records import saved
from tests.services.console.console import refreshed
from tests.services.console.network import Network


def notice(console):
    return console.page.get_by_role("alert").filter(has_text="lost the last records")


def test_an_open_page_shows_the_true_log_and_holds_back_a_draft(service, gm, owner):
    fight = owner.start()
    lose_the_rest = saved(service, fight.id)
    fight.strike(12)
    gm.open(fight).reaches(3)
    gm.fill(gm.call, Emote_or_note="Too slow!")

    # Another blow takes the lost one's seq, and so its prompt has the same id.
    lose_the_rest()
    fight.strike(19)
    expect(notice(gm)).to_be_visible()
    expect(gm.narration).to_contain_text("19")
    expect(gm.narration).not_to_contain_text("12")
    gm.is_sound()
    gm.choose("take_hit")
    expect(gm.page.get_by_text("Records were lost after you began this.")).to_be_visible()
    assert refreshed(fight).seq == 3

    gm.choose("take_hit")
    gm.reaches(4)
    assert fight.log()[-1]["action"]["note"] == "Too slow!"
    gm.click("Dismiss", notice(gm))
    gm.page.reload()
    gm.reaches(4)
    expect(notice(gm)).to_have_count(0)


def test_a_page_that_was_closed_does_not_send_its_change_into_another_story(browser, service, gm, owner):
    fight = owner.start()
    lose_the_rest = saved(service, fight.id)
    fight.strike(12)
    gm.open(fight).reaches(3)
    network = Network(gm.page)
    network.loses("requests", lambda: gm.choose("take_hit"))
    gm.page.goto("about:blank")

    lose_the_rest()
    fight.strike(19)
    network.mend()
    gm.open(fight).reaches(3)
    expect(notice(gm)).to_contain_text("will not be sent again")
    assert refreshed(fight).seq == 3
    browser.forgive("ERR_FAILED")


def test_new_posts_does_not_skip_the_records_that_replace_copied_ones(service, sign_in, owner):
    fight = owner.start()
    player = sign_in(fight.seat("player", "b").api.token, permissions=["clipboard-write"])
    lose_the_rest = saved(service, fight.id)
    fight.strike(12)
    player.reaches(3)
    player.click("New posts")
    posts = player.dialog.get_by_label("The posts")
    expect(posts).to_have_value(re.compile("sword: 12"))
    player.click("Copy", player.dialog)
    expect(player.dialog.get_by_text("Copied")).to_be_visible()

    lose_the_rest()
    fight.strike(19)
    expect(notice(player)).to_be_visible()
    player.click("New posts")
    expect(posts).to_have_value(re.compile("sword: 19"))
