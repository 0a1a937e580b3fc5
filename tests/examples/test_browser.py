"""A real browser, on another origin than the service's."""

import time

from playwright.sync_api import expect

from services.access.callers import ADMIN
from services.access.tickets import ticket_for
from tests.examples.pages import code_in
from tests.harness.browser import accessibility_faults
from tests.services.live.streams import remark

MARKUP = "<img src=x onerror=alert(1)>"


def sit(browser, site, host, seat):
    page = browser.page()
    page.add_init_script("delete Crypto.prototype.randomUUID")  # As on any origin with plain http but this machine's.
    page.goto(site)
    page.get_by_label("address").fill(host.url)
    page.get_by_label("token").fill(seat.api.token)
    page.get_by_role("button", name="Sit down").click()
    return page


def test_the_page_plays_and_follows_across_a_restart(browser, site, host, gm):
    fight = gm.start(dice="mixed")
    seat = fight.seat("player", "b")
    page = sit(browser, site, host, seat)
    fight.strike()
    page.get_by_role("button", name="b: take hit").click()
    expect(page.locator("#log li")).to_have_count(4)

    host.stop()
    expect(page.get_by_role("status")).to_have_text("Stream: reconnecting")
    host.start()
    fight.write("/rewind", {"to": 3, "note": MARKUP})
    page.get_by_role("button", name="b: parry").first.click()
    expect(page.locator("#log li")).to_have_count(6)
    assert not accessibility_faults(page)
    fight.act("close")

    expect(page.get_by_role("status")).to_have_text("Stream: closed")
    log = seat.log()
    assert page.locator("#log li").all_text_contents() == [record["text"] for record in log]
    assert page.locator(".undone").all_text_contents() == [log[3]["text"]]
    assert [record["action"]["type"] for record in log if record["by"]["role"] == "player"] == ["take_hit", "parry"]
    browser.forgive("net::ERR_")


def test_a_page_can_read_refusals_and_the_headers_that_a_client_needs(browser, site, host, gm):
    script = """async ([url, token]) => {
        const headers = {Authorization: `Bearer ${token}`, "Idempotency-Key": "k", "Last-Event-ID": "1"};
        const post = () => fetch(`${url}/tickets`, {method: "POST", headers});
        const [, again, file] = [await post(), await post(), await fetch(`${url}/export`, {headers})];
        const refused = await fetch(`${url}/seats/none`, {method: "DELETE", headers});
        return [again.headers.get("Idempotent-Replayed"), file.headers.has("Content-Disposition"), refused.status];
    }"""
    assert browser.page(site).evaluate(script, [f"{host.url}/v1{gm.start().path}", gm.token]) == ["true", True, 404]
    browser.forgive("404")


def test_a_page_whose_origin_is_not_listed_is_kept_out_and_told_why(browser, site, host, gm):
    page = sit(browser, site.replace("127.0.0.1", "localhost"), host, gm.start().seat("spectator"))
    expect(page.get_by_role("alert")).to_contain_text("FRACAS_CORS_ORIGINS")
    browser.forgive("CORS policy")
    browser.forgive("net::ERR_FAILED")


def test_the_event_source_of_the_docs_outlives_its_ticket_and_stops_at_the_close(browser, site, host, gm):
    fight, page = gm.start(), browser.page(site)
    expires = int(time.time()) + 2
    brief = {"ticket": ticket_for(ADMIN, gm.token, fight.id, expires)}
    page.route("**/tickets", lambda route: route.fulfill(json=brief), times=1)
    page.add_script_tag(content=code_in("stream.md", "js"))
    start = "([url, token]) => { window.seqs = []; window.done = watch(url, token, ({seq}) => seqs.push(seq)) }"
    page.evaluate(start, [f"{host.url}/v1{fight.path}", gm.token])
    page.wait_for_function(f"seqs.length === 2 && Date.now() > {expires}000")

    host.stop()
    host.start()
    remark(fight)
    fight.act("close")
    assert page.evaluate("done.then(() => seqs)") == [1, 2, 3, 4]
    browser.forgive("net::ERR_")  # But no 401: it never comes back with the old ticket.


def test_a_bare_event_source_gives_up_on_a_closed_fight(browser, site, host, gm):
    fight = gm.start()
    fight.act("close")
    script = """url => new Promise(done => {
        const [source, ids] = [new EventSource(url), []];
        source.onmessage = event => ids.push(event.lastEventId);
        source.onerror = () => source.readyState === EventSource.CLOSED && done(ids);
    })"""
    url = f"{host.url}/v1{fight.path}/stream?after=1&ticket={fight.post('/tickets').json()['ticket']}"
    assert browser.page(site).evaluate(script, url) == ["2", "3"]
