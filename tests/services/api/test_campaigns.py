"""Sequels, and the seats and webhooks that follow them."""

import pytest

from tests.harness.api import FIGHTER, Fight, ok, problem
from tests.harness.receiver import Receiver
from tests.harness.waiting import eventually
from tests.services.live.streams import watching


@pytest.fixture
def owner(api):
    return api.new_key()


def sequel(fight, keep="ab", **fields):
    return Fight(fight.api, ok(fight.post("/sequels", {"keep": list(keep), **fields})))


def at(seat, fight):
    return Fight(seat.api, fight.view)


def patch(fight, tail="", **body):
    return fight.api.request("PATCH", fight.path + tail, json=body)


def listed(api, *fights, **query):
    for fight in fights:
        fight.projection("hp")
    return {each["id"]: each for each in ok(api.get("/encounters", **query))["encounters"]}


def test_a_sequel_keeps_the_settings_is_made_once_and_is_linked_both_ways(owner):
    first = owner.start(name="The ford", deadline=600, turn_deadline=900, options={"critical_doubles": "dice"})
    first.act("adjust", "a", set={"hp": 4})
    second = Fight(owner, ok(first.post("/sequels", {"keep": ["a"]}, key="k")))
    assert ok(first.post("/sequels", {"keep": ["a"]}, key="k"))["id"] == second.id
    assert (second.view["name"], sequel(second, "a").view["name"]) == ("The ford (2)", "The ford (3)")
    assert (second.view["deadline"], second.view["turn_deadline"], second.view["dice"]["mode"]) == (600, 900, "table")
    assert (second.state["options"], second.state["combatants"]["a"]["hp"]) == (first.state["options"], 4)
    assert second.view["previous"] == second.fork().view["previous"] == {"id": first.id, "seq": 3}
    assert first.act("ruling", note="On we go.")["next"] == [second.id]
    problem(first.post("/sequels", {"keep": ["a"], "expected_seq": 3}), "stale_seq")
    copy = ok(owner.request("POST", "/imports", content=second.get("/export").content))
    assert (copy["state"], copy["previous"]) == (second.state, None)


def test_a_player_gets_no_newcomer_who_has_the_id_of_a_combatant_that_they_lost(owner):
    first = owner.start()
    player = first.seat("player", "a", "b")
    second = sequel(first, "a", combatants=[{"name": "B", "visibility": "hidden", **FIGHTER}])
    late, third = first.seat("player", "b"), sequel(second)
    for fight in (second, third):
        assert [ok(at(seat, fight).get("/me"))["combatants"] for seat in (player, late)] == [["a"], []]
        assert list(ok(at(player, fight).get())["state"]["combatants"]) == ["a"]
        assert [each["id"] for each in listed(player.api, fight)[fight.id]["combatants"]] == ["a"]
    ticket = ok(at(player, second).post("/tickets"))["ticket"]
    with watching(second, ticket=ticket) as stream:
        assert [event.get("combatant") for event in stream.take(1)[0]["events"]] == [None, "a"]


def test_a_revocation_anywhere_holds_for_the_campaign_even_when_its_first_fight_is_purged(owner):
    first = owner.start()
    stays, goes, gm = first.seat("player", "a"), first.seat("player", "b"), first.seat("gm")
    second = sequel(first)
    third = sequel(second)
    ok(first.delete("?purge=true"))
    assert ok(stays.api.get("/me"))["latest"] == third.id
    assert listed(stays.api, second, third).keys() == {second.id, third.id}
    what_if = at(gm, third).fork()
    assert (what_if.get().status_code, at(stays, what_if).get().status_code) == (200, 404)

    with watching(at(goes, second), after=1) as stream:
        ok(at(gm, third).delete(f"/seats/{goes.seat_id}"))
        assert stream.rest() == ([], "revoked")
    problem(at(goes, third).get(), "unauthorized")
    assert [bool(seat["revoked_at"]) for seat in ok(second.get("/seats"))["seats"]] == [False, True, False]
    assert len(ok(sequel(third).get("/seats"))["seats"]) == 2


def test_the_sequel_of_a_what_if_is_as_private_as_the_what_if(owner):
    first = owner.start()
    player, auditor = first.seat("player", "a"), first.seat("auditor")
    with Receiver() as receiver:
        ok(owner.post("/webhooks", {"url": receiver.url}))
        ok(first.post("/webhooks", {"url": receiver.url}))
        private, shared = sequel(first.fork()), sequel(first.fork(copy_seats=True))
        real = sequel(first)
        listed(owner, private, shared)
        assert {each.json["data"]["encounter"] for each in receiver.wait_for(2)} == {real.id}
    assert [at(player, fight).get().status_code for fight in (private, shared)] == [404, 200]
    assert private.id not in listed(player.api) and ok(player.get())["next"] == [real.id]
    assert ok(at(auditor, private).get())["previous"]["id"] != first.id

    for seat in (player, auditor):  # Whoever runs a what-if has no say over the real fight.
        ok(shared.delete(f"/seats/{seat.seat_id}"))
        assert [at(seat, fight).get().status_code for fight in (shared, first, real)] == [404, 200, 200]


def test_a_webhook_follows_with_its_secret_and_is_deleted_everywhere_at_once(owner):
    first = owner.start()
    with Receiver() as receiver:
        made = ok(first.seat("gm").post("/webhooks", {"url": receiver.url, "role": "player", "combatants": ["a", "b"]}))
        second = sequel(first, "a")
        receiver.wait_for(1)[0].verify(made["secret"])
        third = sequel(second, "a")
        ok(first.delete("?purge=true"))
        third.act("ruling", note="Still heard.")
        eventually(lambda: receiver.seqs(third.id) == [1, 2], "the third fight's records")
    (copy,) = ok(third.get("/webhooks"))["webhooks"]
    assert (copy["carried_from"], copy["combatants"]) == (made["id"], ["a"])
    ok(third.delete(f"/webhooks/{copy['id']}"))
    assert ok(second.get("/webhooks"))["webhooks"] == []


def test_the_gm_is_told_when_the_earlier_fight_leaves_someone_otherwise(owner):
    first = owner.start()
    first.act("adjust", "a", set={"sdc": 3})
    second = sequel(first, "a")
    first.act("adjust", "b", set={"sdc": 1})
    assert [ok(fight.get("/previous"))["status"] for fight in (first, second)] == ["first", "same"]
    first.write("/rewind", {"to": 2})
    told = ok(second.get("/previous"))
    assert (told["status"], told["lines"]) == ("differs", ["A: SDC 10, not 3."])
    assert told["combatants"] == {"a": {"sdc": {"this": 3, "other": 10}}}
    assert ok(second.get())["state"] == second.state
    assert ok(second.seat("auditor").get("/previous"))["status"] == "unknown"


def test_a_changed_seat_holds_at_once_for_its_actions_its_stream_and_later_fights(owner):
    first = owner.start({"a": FIGHTER | {"visibility": "veiled"}, "b": FIGHTER})
    player = first.seat("player", "a")
    second, seat = sequel(first), f"/seats/{player.seat_id}"
    player.act("pass", "a")
    with watching(player, after=player.seq) as stream:
        assert ok(patch(first, seat, combatants=["b"]))["combatants"] == ["b"]
        assert stream.rest() == ([], "interrupted")
    assert "hp" not in player.act("pass", "b")["state"]["combatants"]["a"]
    problem(player.post("/actions", {"type": "pass", "actor": "a"}), "forbidden")
    assert ok(at(player, second).get("/me"))["combatants"] == ["b"]

    assert ok(patch(second, seat, label="Ann", combatants=["a", "b"]))["label"] == "Ann"
    first.act("pass", "a")
    player.act("pass", "b")
    assert first.log()[-1]["by"]["label"] == "Ann" and ok(player.get("/me"))["combatants"] == ["b"]
    problem(patch(first, seat, combatants=["nobody"]), "unknown_combatant")
    problem(patch(first, f"/seats/{first.seat('auditor').seat_id}", combatants=["a"]), "invalid_request")


def test_the_list_filters_by_archive_campaign_date_and_who_is_awaited(owner):
    first, other = owner.start(), owner.start()
    seats, second, fork = [first.seat("player", id) for id in "ab"], sequel(first), first.fork()
    assert ok(patch(first, name="The ford"))["seq"] == 2 and first.act("ruling", note="…")["name"] == "The ford"
    fork.act("close")
    assert ok(patch(fork, archived=True))["archived"] and ok(first.get("/forks"))["forks"][0]["archived"]
    assert listed(owner, first, other, second, fork, campaign=first.id).keys() == {first.id, second.id}
    assert len(listed(owner, archived=True)) == 4 and list(listed(owner, q="ford")) == [first.id]
    assert [list(listed(seat.api, awaited=True)) for seat in seats] == [[first.id], []]
    assert list(listed(owner, since=first.view["time"], until=first.log()[0]["time"])) == [first.id]
    assert listed(owner, until="2020-01-01") == listed(owner, since="2999-01-01") == {}
