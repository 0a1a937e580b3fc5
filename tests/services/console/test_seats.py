"""Signing in, and what each seat is shown."""

import re

import pytest
import segno
from playwright.sync_api import expect

from tests.harness.api import FIGHTER, Api, ok
from tests.harness.service import fracas, serving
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


def test_a_gm_who_tries_a_players_link_stays_the_gm_elsewhere(owner, sign_in):
    fight = owner.start()
    gm = sign_in(fight.seat("gm").api.token)
    trying = gm.new_tab(f"/#token={fight.seat('player', 'a').api.token}")
    expect(trying.who).to_have_text("Player · A")
    expect(gm.new_tab(f"/#/fights/{fight.id}").who).to_have_text("GM")
    for tab, who in ((gm, "GM"), (trying, "Player · A")):
        tab.page.reload()
        expect(tab.who).to_have_text(who)
    trying.click("Settings")
    trying.click("Sit as GM")
    expect(trying.page.get_by_role("button", name="Undo")).to_be_visible()


def test_each_fight_opens_with_its_own_seat_until_sign_out_ends_them_in_every_tab(browser, owner, sign_in):
    first, second = owner.start(name="Ambush"), owner.start(name="Siege")
    tokens = [first.seat("player", "a", label="Sam").api.token, second.seat("spectator").api.token]
    player = sign_in(tokens[0], **PHONE)
    other = player.new_tab(f"/#token={tokens[1]}")
    expect(other.who).to_have_text("Spectator")
    other.open(first)
    expect(other.who).to_have_text("Player · Sam")
    expect(other.who).to_be_in_viewport()

    other.page.goto(f"{other.url}/#token=frs_cut_short")
    expect(other.page.get_by_text("That link is not valid")).to_be_visible()
    expect(other.page.locator(".fights .title")).to_have_text(["SiegeSpectator", "AmbushPlayer · Sam"])
    other.is_sound()

    other.click("Settings")
    other.click("Sign out")
    for tab in (player, other):
        expect(tab.page.get_by_role("heading", name="Take your seat")).to_be_visible()
        tab.page.reload()
        expect(tab.page.get_by_role("heading", name="Take your seat")).to_be_visible()
        assert "frs_" not in tab.page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    browser.forgive("401")


def test_revoking_ones_own_seat_asks_first(browser, owner, sign_in):
    fight = owner.start()
    gm = sign_in(fight.seat("gm", label="Alex").api.token)
    gm.click("Invite")
    gm.click("Revoke Alex")
    expect(gm.dialog.last).to_contain_text("This is your own seat")
    assert [seat["revoked_at"] for seat in ok(fight.get("/seats"))["seats"]] == [None]
    gm.click("Revoke for good")
    expect(gm.page.get_by_role("alert")).to_contain_text("revoked")
    expect(gm.dialog).to_have_count(0)
    browser.forgive("401")


@pytest.mark.slow
def test_an_invitation_has_a_qr_code_of_its_link_at_the_public_address(sign_in, tmp_path):
    with serving(tmp_path, FRACAS_PUBLIC_URL="https://table.example") as service, service.client() as http:
        api, asked = Api(http, service.token), []
        fight = api.start()
        gm = sign_in(service.token, service.url).open(fight)
        gm.page.on("request", lambda request: asked.append(request.url))
        gm.click("Invite")
        gm.fill(gm.dialog, Role="Spectator: watches")
        gm.click("Make a link")
        link = gm.dialog.get_by_role("textbox", name="Invitation link").input_value()
        address, token = link.split("/#token=")
        assert (address, ok(api.using(token).get("/me"))["role"]) == ("https://table.example", "spectator")
        drawn = gm.dialog.get_by_role("img", name="QR code").locator("path").get_attribute("d")
        rows = enumerate(segno.make_qr(link).matrix_iter())
        dark = [(str(x), str(y)) for y, row in rows for x, bit in enumerate(row) if bit]
        assert re.findall(r"M(\d+) (\d+)", drawn) == dark
        assert token not in "".join(asked) + service.output
        gm.page.close()
        printed = fracas("seats", "add", fight.id, "auditor", "--link", FRACAS_URL=service.url, FRACAS_TOKEN=api.token)
        assert printed.stdout.startswith("https://table.example/#token=frs_")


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
    player.tab("Fight")
    gm.click("Invite")
    gm.click("Revoke Player")
    gm.click("Revoke for good")
    expect(player.page.get_by_role("alert")).to_contain_text("revoked")
    expect(player.page.get_by_role("main").get_by_role("button")).to_have_count(0)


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
