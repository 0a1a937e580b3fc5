"""The stream of one real service."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.harness.api import FIGHTER, Fight, ok, problem
from tests.services.live.streams import remark, seqs, watching

CAST = {"a": FIGHTER, "b": FIGHTER | {"visibility": "veiled"}, "c": FIGHTER | {"visibility": "hidden"}}


def eventful(fight):
    """Plays one record at each step: with rewinds, a stub for players, and a note that looks like frames."""
    yield fight.strike()
    yield fight.act("take_hit", "b", meta={"mine": "alone"})
    yield fight.write("/undo")
    yield fight.write("/redo")
    yield fight.act("adjust", "c", add={"hp": -1})
    yield remark(fight, 'é\n\nevent: end\ndata: {"reason":"closed"}\r\n\r\n\u2028id: 1\x85🎲')
    yield fight.write("/rewind", {"to": 3})
    yield fight.act("close")


@pytest.mark.parametrize("seat", [("gm",), ("player", "a"), ("spectator",)])
def test_cut_at_every_frame_it_equals_the_log(api, seat):
    fight = api.start(CAST)
    seated = fight.seat(*seat)
    list(eventful(fight))
    log = seated.log()
    for cut in range(len(log)):
        with watching(seated) as stream:
            before = stream.take(cut)
        with watching(seated, {"Last-Event-ID": str(cut)}) as stream:
            after, reason = stream.rest()
        assert (before + after, reason) == (log, "closed")


def test_each_live_frame_is_what_that_seat_then_reads_in_the_log(api):
    fight = api.start(CAST)
    seats = [fight, *(fight.seat("player", who) for who in "aabb"), fight.seat("spectator"), fight.seat("auditor")]
    with ExitStack() as stack:
        streams = [stack.enter_context(watching(seat, after=1)) for seat in seats]

        def check():
            shown = [stream.take(1)[0] for stream in streams]
            assert shown == [seat.log()[-1] for seat in seats]
            return shown

        check()
        for view in eventful(fight):
            check()
            if view["seq"] == 7:  # An author sees more of their own action than another seat with the same combatant.
                seats[3].act("pass", "b", meta={"mine": "alone"})
                assert ["meta" in record["action"] for record in check()[3:5]] == [True, False]
        assert [stream.rest() for stream in streams] == [([], "closed")] * len(seats)


def test_reconnecting_after_every_frame_while_play_goes_on_loses_nothing(api):
    fight, got = api.start(), []
    with ThreadPoolExecutor() as pool:
        writing = pool.submit(lambda: [remark(fight) for _ in range(40)])
        with watching(fight) as unbroken:
            while len(got) < 42:
                with watching(fight, after=len(got)) as stream:
                    got += stream.take(1)
            writing.result()
            assert got == unbroken.take(42) == fight.log()


def test_a_fork_streams_its_shared_records_and_then_only_its_own(api):
    fight = api.start()
    fight.strike()
    fork = fight.fork()
    with watching(fork) as stream:
        shared = stream.take(4)
        remark(fight)
        fork.write("/undo")
        assert seqs(shared) == [1, 2, 3, 4] and stream.take(1) == fork.log()[4:]


def test_last_event_id_wins_over_after(api):
    with watching(api.start(), {"Last-Event-ID": "1"}, after=0) as stream:
        assert seqs(stream.take(1)) == [2]


def test_an_empty_last_event_id_is_none(api):
    with watching(api.start(), {"Last-Event-ID": ""}, after=1) as stream:
        assert seqs(stream.take(1)) == [2]


def test_a_place_that_is_not_in_the_log_is_refused_before_the_stream_starts(api):
    fight = api.start()
    assert "ends at 2" in problem(fight.get("/stream", after=3), "unknown_record")["detail"]
    problem(fight.get("/stream", after=-1), "invalid_request")
    refused = api.request("GET", f"{fight.path}/stream", headers={"Last-Event-ID": "soon"})
    assert problem(refused, "invalid_request")["errors"][0]["field"] == "Last-Event-ID"


def test_a_reader_who_has_all_of_a_closed_fight_is_told_not_to_come_back(api):
    fight = api.start()
    fight.act("close")
    assert fight.get("/stream", after=fight.seq).status_code == 204


def test_deleting_a_family_ends_the_streams_of_each_member(api):
    fight = api.start()
    seat, fork = fight.seat("spectator"), fight.fork()
    with watching(seat, after=1) as root, watching(fork, after=2) as forked:
        root.take(1), forked.take(1)
        ok(fight.delete())
        assert root.rest() == forked.rest() == ([], "deleted")


def test_a_revoked_seat_is_cut_off_and_others_go_on(api):
    fight = api.start()
    seat = fight.seat("player", "a")
    with watching(seat, after=1) as revoked, watching(fight.seat("player", "a"), after=2) as other:
        revoked.take(1)
        ok(fight.delete(f"/seats/{seat.seat_id}"))
        assert revoked.rest() == ([], "revoked")
        remark(fight)
        assert seqs(other.take(1)) == [3]


@pytest.mark.parametrize(("role", "where"), [("spectator", "origin"), ("spectator", "fork"), ("auditor", "origin")])
def test_a_seat_that_is_revoked_gets_no_later_record_of_a_fork(api, role, where):
    fight = api.start()
    seat = fight.seat(role)
    fork = fight.fork(copy_seats=True)
    with watching(Fight(seat.api, fork.view), after=2) as stream:
        stream.take(1)
        ok({"origin": fight, "fork": fork}[where].delete(f"/seats/{seat.seat_id}"))
        remark(fork)
        assert stream.rest() == ([], "revoked")


def test_a_revoked_api_key_gets_no_later_record(api):
    fight = api.new_key().start()
    with watching(fight, after=1) as stream:
        stream.take(1)
        ok(api.delete(f"/keys/{ok(fight.api.get('/me'))['id']}"))
        remark(Fight(api, fight.view))
        assert stream.rest() == ([], "revoked")
