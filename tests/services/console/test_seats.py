"""Signing in, and what each seat is shown."""

from playwright.sync_api import expect

from tests.harness.api import FIGHTER, Api
from tests.harness.service import serving
from tests.services.console.console import PHONE, Console, expect_fault


def test_a_token_leaves_the_address_and_travels_only_in_a_header(browser, service, owner):
    page, asked = browser.page(), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{service.url}/#token={owner.token}")
    Console(page, service.url).open(owner.start())
    page.go_back()
    expect(page).to_have_url(f"{service.url}/#/")
    page.reload()
    expect(page.get_by_role("heading", name="Start a fight")).to_be_visible()
    assert all(url.startswith(service.url) and owner.token not in url for url in asked)
    assert owner.token not in service.output


def test_signing_in_by_hand_and_out_again(browser, service, owner):
    console = Console(browser.page(service.url), service.url)
    console.fill(console.page, Token_or_link="not a token ✓")
    console.click("Sign in")
    expect_fault(console.page.get_by_label("Token or link"), "not valid")
    console.is_sound()
    console.fill(console.page, Token_or_link=f" {service.url}/#token={owner.token} ")
    console.click("Sign in")
    expect(console.page.get_by_role("heading", name="Start a fight")).to_be_visible()
    console.click("Settings")
    console.click("Sign out")
    expect(console.page.get_by_role("heading", name="Take your seat")).to_be_visible()
    assert owner.token not in console.page.evaluate("JSON.stringify([localStorage, sessionStorage])")


def test_a_gm_who_tries_a_players_link_stays_the_gm_elsewhere(gm, owner):
    seat = owner.start().seat("player", "a")
    for address, who in ((f"/#token={seat.api.token}", "Player"), ("/", "GM")):
        tab = gm.page.context.new_page()
        tab.goto(gm.url + address)
        expect(tab.locator(".who")).to_have_text(who)


def test_a_player_sees_what_the_gm_reveals_and_acts_only_for_their_own(gm, owner, sign_in):
    fight = owner.start({"a": FIGHTER, "b": FIGHTER, "lurker": FIGHTER | {"visibility": "hidden"}})
    player = sign_in(fight.seat("player", "b").api.token, **PHONE)
    expect(player.call).to_contain_text("Waiting for A.")
    expect(player.call.get_by_role("button")).to_have_count(0)
    expect(player.page.get_by_role("button", name="Undo")).to_have_count(0)
    player.reaches(2)
    assert "lurker" not in player.page.content().lower()

    gm.open(fight).page.get_by_role("button", name="Reveal Lurker").dblclick(delay=150)
    expect(player.card("Lurker")).to_contain_text("unhurt")
    expect(player.card("Lurker")).not_to_contain_text("HP")
    gm.click("Unveil Lurker")
    expect(player.card("Lurker")).to_contain_text("20 / 20")
    player.click("Sheet of B")
    expect(player.dialog).to_contain_text("damage 2D6")
    player.click("Close")

    player.tab("Timeline")
    expect(player.page.locator(".chart > svg .series")).to_have_count(3)
    player.tab("Review")
    expect(player.page.get_by_role("textbox", name="Head hash")).to_be_visible()
    gm.click("Invite")
    gm.click("Revoke Player")
    expect(player.page.get_by_role("alert")).to_contain_text("revoked")


def test_an_auditor_reads_everything_and_is_offered_no_action(owner, sign_in):
    auditor = sign_in(owner.start({"a": FIGHTER, "b": FIGHTER | {"visibility": "hidden"}}).seat("auditor").api.token)
    expect(auditor.card("B")).to_contain_text("20 / 20")
    expect(auditor.call.get_by_role("button")).to_have_count(0)
    auditor.tab("Review")
    expect(auditor.page.get_by_text("No fault in 2 records")).to_be_visible()


def test_a_tab_out_of_sight_frees_its_connection_and_catches_up_on_return(browser, owner, sign_in):
    def set_hidden(hidden):  # Headless Chromium hides no tab.
        player.page.evaluate(f"Object.defineProperty(document, 'hidden', {{value: {hidden}, configurable: true}}); 0")
        player.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    def leave():
        expect(player.page.locator(".lamp")).to_have_text("Live")
        with player.page.expect_event("requestfailed", lambda request: "/stream" in request.url):
            set_hidden("true")

    fight = owner.start()
    fight.strike()
    seat = fight.seat("player", "b")
    player = sign_in(seat.api.token)
    player.reaches(3)
    leave()
    fight.write("/undo")
    set_hidden("false")
    expect(player.narration.locator("li:has(s) .seq")).to_have_text(["3"])
    expect(player.call).to_contain_text("Waiting for A.")

    leave()
    fight.delete(f"/seats/{seat.seat_id}")
    set_hidden("false")
    expect(player.page.get_by_role("alert")).to_contain_text("revoked")
    browser.forgive("401")


def test_a_lost_connection_shows_and_mends_itself(browser, sign_in, tmp_path):
    with serving(tmp_path) as service, service.client() as http:
        fight = Api(http, service.token).start()
        player = sign_in(fight.seat("player", "b").api.token, service.url)
        expect(player.page.locator(".lamp")).to_have_text("Live")
        service.stop()
        expect(player.page.get_by_role("alert")).to_contain_text("The connection is lost")
        service.start()
        fight.strike()
        expect(player.call.get_by_role("button", name="Dodge")).to_be_visible()
        expect(player.page.get_by_role("alert")).to_be_empty()
        player.page.close()
    browser.forgive("Failed to load resource")
