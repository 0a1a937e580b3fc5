"""Pages load through an outage, follow what changes, and keep their place in the address."""

import re

import pytest
from playwright.sync_api import expect

from tests.harness.api import Api
from tests.harness.service import serving


@pytest.mark.slow
@pytest.mark.parametrize(
    ("place", "cut", "shown"),
    [
        ("/#/", r"/encounters\?", ".fights b"),
        ("/#/fights/{}/forks", "/forks$", ".family a"),
        ("/#/fights/{}/timeline", "/v1/me", ".legend li"),
    ],
)
def test_a_page_opened_during_an_outage_says_so_and_fills_by_itself(browser, gm, owner, place, cut, shown):
    fight, pattern = owner.start(), re.compile(cut)
    gm.page.goto("about:blank")
    gm.page.route(pattern, lambda route: route.abort())
    gm.page.goto(gm.url + place.format(fight.id))
    expect(gm.page.locator(".trouble")).to_contain_text("Fracas cannot be reached.")
    gm.page.unroute(pattern)
    expect(gm.page.locator(shown).first).to_be_visible()
    expect(gm.page.locator(".trouble")).to_have_count(0)
    browser.forgive("Failed to load resource")


def test_forks_follows_new_forks_and_their_records_and_keeps_its_pair(gm, owner):
    fight = owner.start(name="Ambush")
    gm.open(fight, "forks")
    expect(gm.page.get_by_text("There are no forks yet")).to_be_visible()
    fight.fork(name="Left")
    right = fight.fork(name="Right")
    fight.strike()
    expect(gm.page.locator(".family a")).to_have_count(3)
    gm.page.get_by_label("On the right").select_option(right.id)
    gm.page.reload()
    expect(gm.page.locator(".pair h3").filter(has_text="Right")).to_be_visible()
    right.act("ruling", note="The bridge gives way.")
    expect(gm.page.get_by_role("region", name="Compare")).to_contain_text("The bridge gives way.")


def test_a_reload_comes_back_to_the_scrubbed_record(gm, owner):
    fight = owner.start()
    fight.strike()
    gm.open(fight, "timeline").click("Previous record")
    expect(gm.page).to_have_url(re.compile(r"timeline\?at=2$"))
    gm.page.reload()
    expect(gm.page.get_by_role("slider")).to_have_value("2")
    gm.click("Next record")
    expect(gm.page).to_have_url(re.compile("timeline$"))


@pytest.mark.slow
def test_a_running_what_if_goes_on_after_a_restart(browser, sign_in, tmp_path):
    with serving(tmp_path) as service, service.client() as http:
        gm = sign_in(service.token, service.url).open(Api(http, service.token).start(), "timeline")
        gm.click("What if…")
        gm.submit("Simulate", Runs=100_000)
        progress = gm.page.locator(".progress")
        expect(progress).to_contain_text("of 100,000")
        service.stop()
        expect(gm.page.locator(".what-if .trouble")).to_be_visible()
        stalled = progress.text_content()
        service.start()
        expect(progress).not_to_have_text(stalled)
        gm.page.close()
    browser.forgive("Failed to load resource")
