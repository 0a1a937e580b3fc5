"""Tickets open one stream, for a short while, as the seat that asked."""

import time

import pytest

from services.access.callers import ADMIN
from services.access.tickets import LIFETIME, ticket_for
from services.runtime.clock import milliseconds
from tests.harness.api import FIGHTER, Fight, ok, problem
from tests.services.live.streams import watching


def ticket_to(fight):
    return ok(fight.post("/tickets"))["ticket"]


def present(fight, ticket, tail="/stream"):
    return fight.api.request("GET", fight.path + tail, headers={"Authorization": ""}, params={"ticket": ticket})


def test_a_ticket_shows_what_its_holder_may_see(api):
    fight = api.new_key().start({"a": FIGHTER, "b": FIGHTER | {"visibility": "veiled"}})
    for holder in (Fight(api, fight.view), fight, fight.seat("player", "a"), fight.seat("auditor")):
        with watching(fight, ticket=ticket_to(holder)) as stream:
            assert stream.take(2) == holder.log()


def test_a_ticket_opens_nothing_else(api):
    fight = api.start()
    ticket = ticket_to(fight)
    problem(present(fight.fork(), ticket), "unauthorized")
    problem(present(fight, ticket, "/log"), "unauthorized")
    problem(api.using(ticket).post(f"{fight.path}/tickets"), "unauthorized")
    problem(present(fight, api.token), "unauthorized")


def test_a_ticket_that_was_changed_is_refused(api):
    fight = api.start()
    fight.act("close")  # So that a ticket that is wrongly let in gets an answer that ends.
    kind, holder, expires, signature = ticket_to(fight.seat("spectator")).split("_")
    changes = [("admin", expires), (holder, int(expires) + 1), ("-", expires), (holder, "9" * 5000), ("é", expires)]
    for ticket in ("", *(f"{kind}_{who}_{when}_{signature}" for who, when in changes)):
        problem(present(fight, ticket), "unauthorized")


def test_a_ticket_expires(api):
    fight = api.start()
    granted = ok(fight.post("/tickets"))
    assert 0 < milliseconds(granted["expires_at"]) / 1000 - time.time() <= LIFETIME
    problem(present(fight, ticket_for(ADMIN, api.token, fight.id, int(time.time()) - 1)), "ticket_expired")


@pytest.mark.parametrize(("where", "code"), [("origin", "unauthorized"), ("fork", "not_found")])
def test_a_ticket_dies_with_its_seat(api, where, code):
    fight = api.start()
    seat = fight.seat("spectator")
    fork = fight.fork(copy_seats=True)
    ticket = ticket_to(Fight(seat.api, fork.view))
    with watching(fork, ticket=ticket, after=2) as stream:
        stream.take(1)
        ok({"origin": fight, "fork": fork}[where].delete(f"/seats/{seat.seat_id}"))
        fork.act("close")
        assert stream.rest() == ([], "revoked")
    problem(present(fork, ticket), code)


def test_a_repeat_gets_the_same_ticket(api):
    fight = api.start()
    first, again = (fight.post("/tickets", key="once") for _ in range(2))
    assert ok(first) == ok(again) and again.headers["idempotent-replayed"] == "true"
