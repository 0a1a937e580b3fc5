"""What holds on every page."""

import pytest
from playwright.sync_api import expect

from tests.harness.api import FIGHTER
from tests.harness.browser import accessibility_faults
from tests.services.console.console import PHONE


@pytest.mark.parametrize("screen", [{"color_scheme": "light"}, PHONE | {"color_scheme": "dark"}], ids=["desk", "phone"])
def test_every_page_is_accessible_fits_its_window_and_shows_markup_as_text(owner, sign_in, screen):
    markup = '<img src=x onerror="alert(1)"><b id=injected>&amp;' + "W" * 80
    fight = owner.start({"a": FIGHTER | {"name": markup, "side": markup}, "b": FIGHTER}, dice="mixed", name=markup)
    fight.act("strike", "a", target="b", weapon="sword", note=markup, rolls={"strike": 12})
    fight.fork(name=markup).act("take_hit", "b")
    fight.projection("hp")
    gm = sign_in(owner.token, **screen)

    def shows_it(selector):
        expect(gm.page.locator(selector).first).to_contain_text(markup)
        expect(gm.page.locator("#injected")).to_have_count(0)
        gm.is_sound()

    shows_it(".fights b")
    for tab, last_to_load in (("timeline", ".legend"), ("forks", "thead"), ("review", ".log"), ("", ".narration q")):
        gm.open(fight, tab)
        shows_it(last_to_load)
    gm.click("Invite")
    shows_it("dialog fieldset")


def test_the_browser_refuses_markup_and_the_checks_notice_faults(browser, gm):
    gm.page.evaluate("setTimeout(() => { document.body.innerHTML = '<p>Taken over' })")
    gm.page.evaluate("document.body.append(document.createElement('input'))")
    assert [fault.split(":")[0] for fault in accessibility_faults(gm.page)] == ["label"]
    assert any("TrustedHTML" in error for error in browser.errors)
    browser.forgive("TrustedHTML")
