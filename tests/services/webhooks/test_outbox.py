"""Cursors, leases and retries, a step at a time, on one Redis and on a cluster."""

import asyncio
import time
from email.utils import formatdate
from types import SimpleNamespace

import pytest

from services.core import connected
from services.runtime import clock
from services.runtime.settings import Settings
from services.store import keys
from services.store import outbox as store
from services.store.outbox import Cursor, LaneUpdate
from services.store.receipts import NO_KEY
from services.webhooks import dispatcher, hooks, retries, sender
from tests.harness.receiver import Answer, Receiver


@pytest.fixture(params=["redis", "cluster"])
async def core(request, core, scratch_redis):
    if request.param == "redis":
        yield core
        return
    cluster = request.getfixturevalue("scratch_cluster")
    cluster.empty()
    async with connected(Settings(redis_url=cluster.url, redis_cluster=True, queue_url=scratch_redis.url)) as wired:
        yield wired


async def test_with_no_webhooks_following_is_one_batch_of_reads(bench, monkeypatch):
    latest, batches, send = await bench.core.history.latest(await bench.fight()), [], bench.core.db._batcher._send
    monkeypatch.setattr(bench.core.db._batcher, "_send", lambda commands: batches.append(commands) or send(commands))
    await hooks.follow(bench.core, latest)
    assert [[command[0] for command in batch] for batch in batches] == [["HVALS", "HVALS"]]
    assert await bench.core.jobs.depth() == 0


@pytest.mark.parametrize("scope", ["one", "all"])
async def test_it_starts_at_the_first_record_written_after_it_however_late_the_worker_is(
    bench, receiver, monkeypatch, scope
):
    id = await bench.fight()
    await bench.write(id, 2)
    await bench.hook(id if scope == "one" else None, receiver.url)
    await bench.work(id)
    assert not receiver.requests
    monkeypatch.setattr(clock, "now", lambda: "2001-01-01T00:00:00.000Z")  # Another machine's clock is behind.
    await bench.write(id, 3)
    await bench.work(id, id)
    assert receiver.seqs() == [4, 5, 6]
    assert await bench.core.outboxes.due() == []


async def test_the_feed_is_not_searched_for_an_encounter_that_is_idle_or_new(bench, receiver, monkeypatch):
    idle, commands, call = await bench.fight(), [], bench.core.db.call
    await bench.hook(None, receiver.url)
    new = await bench.fight()
    await bench.write(new)
    monkeypatch.setattr(bench.core.db, "call", lambda *command: commands.append(command[0]) or call(*command))
    await bench.follow(idle, new)
    assert "HVALS" in commands and "XRANGE" not in commands
    await bench.work()
    assert (receiver.seqs(idle), receiver.seqs(new)) == ([], [1, 2])


async def test_an_old_encounter_does_not_pass_for_new_once_the_feeds_are_trimmed(bench, receiver):
    id, feeds = await bench.fight(), bench.core.feeds
    await bench.write(id)
    await feeds.join()
    for feed in feeds.all:
        await feeds.acknowledge(await feeds.read([feed], "worker", 1))
        await feeds.trim(feed, linger_ms=-1000)
    await bench.hook(None, receiver.url)
    await bench.write(id)
    await bench.work(id)
    assert receiver.seqs() == [3]


async def test_a_record_that_takes_a_lost_ones_seq_is_not_sent_under_its_id(bench, receiver):
    id, db = await bench.fight(), bench.core.db
    outbox = await bench.hook(id, receiver.url)
    backup = {key: await db.client.dump(key) for key in await bench.keys() if id in key}
    for note in ("Lost to a restore.", "In its place."):
        await bench.write(id, note=note)
        await bench.work(id)
        for key in (keys.outbox(outbox.ref.id, part) for part in ("cursors", "heads")):
            await db.call("DEL", key)
        for key, value in backup.items():
            await db.client.restore(key, 0, value, replace=True)
    lost, later = receiver.requests
    assert receiver.seqs() == [2, 2] and lost.id != later.id


@pytest.mark.parametrize("in_their_place", [0, 1, 3, 4])
async def test_an_outbox_that_outlives_the_end_of_its_log_sends_what_takes_its_place(bench, receiver, in_their_place):
    """As on a cluster, where only the log's node fails over."""
    id, client = await bench.fight(), bench.core.db.client
    await bench.hook(None, receiver.url)
    await bench.write(id)
    await bench.work(id)
    replica = {part: await client.dump(keys.of(id, part)) for part in ("head", "log")}
    await bench.write(id, 3, note="Lost.")
    await bench.work(id)
    for part, value in replica.items():
        await client.restore(keys.of(id, part), 0, value, replace=True)
    await bench.write(id, in_their_place)
    await bench.work(id), await bench.work(id)
    assert receiver.seqs() == [2, 3, 4, 5, *range(3, 3 + in_their_place)]
    assert (await bench.shown())["backlog"] == []


async def test_a_stale_wake_up_leaves_no_record_behind(bench, receiver):
    id = await bench.fight()
    await bench.hook(id, receiver.url, after=0)
    stale = await bench.core.history.latest(id)
    await bench.write(id, 2)
    await bench.follow(id)
    await hooks.follow(bench.core, stale)
    await bench.work()
    assert (receiver.seqs(), (await bench.shown(id))["backlog"]) == ([1, 2, 3], [])


async def test_a_change_asks_for_one_job_and_the_sweep_asks_again_under_a_new_id(bench, receiver, monkeypatch):
    id = await bench.fight()
    await bench.hook(id, receiver.url, after=0)
    await bench.follow(id)
    await bench.write(id)
    await bench.follow(id)
    assert await bench.core.jobs.depth() == 1
    await hooks.sweep(bench.core)
    assert await bench.core.jobs.depth() == 2
    monkeypatch.setattr(hooks, "time", SimpleNamespace(time=lambda: time.time() + dispatcher.LEASE_SECONDS))
    await hooks.sweep(bench.core)
    assert await bench.core.jobs.depth() == 3


async def test_a_record_written_during_a_delivery_is_not_left_behind(bench, receiver):
    id, gate = await bench.fight(), receiver.hold()
    await bench.hook(id, receiver.url, after=0)
    job = asyncio.create_task(bench.work(id))
    await asyncio.to_thread(receiver.wait_for, 1)
    await bench.write(id)
    await bench.follow(id)
    gate.set()
    await job
    assert receiver.seqs() == [1, 2]


async def test_only_the_holder_of_the_lease_sends_or_moves_a_cursor(bench, receiver):
    id = await bench.fight()
    outbox = await bench.hook(id, receiver.url, after=0)
    await bench.follow(id)
    (lane,) = await outbox.take("paused", 0.001, 1)
    await asyncio.sleep(0.01)
    assert await outbox.take("next", 60, 1) == [lane]
    assert await outbox.take("paused", 60, 1) is None
    assert not await outbox.settle("paused", lane, LaneUpdate(Cursor(1)))
    await hooks.deliver(bench.core, *outbox.ref)
    assert (await outbox.cursor(id), receiver.requests) == (Cursor(0), [])


async def test_when_the_tries_run_out_it_stalls_and_resumes_without_a_gap(bench, receiver, monkeypatch, caplog):
    monkeypatch.setattr(retries, "WAITS", (0, 0))
    id = await bench.fight()
    outbox = await bench.hook(id, receiver.url + "/s3cret", after=0)
    receiver.answer(500, times=2)
    receiver.answer(None)
    await bench.work(id)
    await bench.write(id, 2)
    await bench.work(id)
    shown = await bench.shown(id)
    lane = {"encounter": id, "next_seq": 1, "last_seq": 3, "redelivery": False, "failures": 3, "due_at": None}
    assert (shown["status"], shown["backlog"]) == ("stalled", [lane])
    assert [attempt.status for attempt in await outbox.attempts()] == ["failed", "retrying", "retrying"]
    assert "waits to be resumed" in caplog.text
    assert "s3cret" not in str([vars(record) for record in caplog.records])

    receiver.answer(500)
    await (await bench.manager(id)).resume(outbox.ref.id, NO_KEY)
    await bench.work()
    assert receiver.seqs() == [1, 1, 1, 1, 1, 2, 3]
    assert (await bench.shown(id))["status"] == "active"


async def test_one_encounters_failures_do_not_hold_up_another(bench, receiver, monkeypatch):
    monkeypatch.setattr(retries, "WAITS", (3600,))
    await bench.hook(None, receiver.url)
    bad, damaged, good = await bench.fight(), await bench.fight(), await bench.fight()
    receiver.otherwise = lambda body: Answer(400 if bad.encode() in body else 204)
    await bench.core.db.call("XDEL", keys.of(damaged, "log"), "1-0")
    await bench.write(good, 2)
    await bench.work(bad, damaged, good)
    assert [receiver.seqs(id) for id in (bad, damaged, good)] == [[1], [], [1, 2, 3]]
    shown = await bench.shown()
    assert (shown["status"], {lane["encounter"] for lane in shown["backlog"]}) == ("retrying", {bad, damaged})


async def test_retry_after_quiets_the_whole_webhook(bench, receiver):
    outbox, first, began = await bench.hook(None, receiver.url), await bench.fight(), time.time()
    receiver.answer(429, {"Retry-After": "7200"})
    await bench.work(first)
    await bench.work(await bench.fight())
    await hooks.deliver(bench.core, *outbox.ref)
    assert len(receiver.requests) == 1
    assert [clock.milliseconds(b["due_at"]) / 1000 > began + 7199 for b in (await bench.shown())["backlog"]] == [
        True
    ] * 2


async def test_a_receiver_that_never_answers_has_failed(bench, receiver, monkeypatch):
    monkeypatch.setattr(sender, "ANSWER_SECONDS", 0.1)
    id = await bench.fight()
    outbox = await bench.hook(id, receiver.url, after=0)
    receiver.hold()
    await bench.work(id)
    assert (await outbox.attempts())[-1].error.startswith("No answer came")


async def test_proxy_variables_are_ignored(bench, receiver, monkeypatch):
    with Receiver() as proxy:
        for name in ("http_proxy", "all_proxy"):
            monkeypatch.setenv(name, proxy.url)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        id = await bench.fight()
        await bench.hook(id, receiver.url, after=0)
        await bench.work(id)
    assert (receiver.seqs(), proxy.requests) == ([1], [])


async def test_a_long_backlog_goes_in_order_and_only_the_last_attempts_are_kept(bench, receiver, monkeypatch):
    monkeypatch.setattr(store, "ATTEMPTS_KEPT", 4)
    monkeypatch.setattr(dispatcher, "RECORDS_AT_ONCE", 3)
    id = await bench.fight()
    outbox = await bench.hook(id, receiver.url, after=0)
    await bench.write(id, 9)
    await bench.work(id)
    assert receiver.seqs() == list(range(1, 11))
    assert [attempt.seq for attempt in await outbox.attempts()] == [10, 9, 8, 7]


async def test_deleting_leaves_nothing_behind(bench, receiver):
    id = await bench.fight()
    await bench.hook(id, receiver.url, after=0)
    wide = await bench.hook(None, receiver.url)
    await bench.write(id)
    kept = await bench.fight()
    await bench.work(id, kept)
    await wide.redeliver(id, 2, NO_KEY, "00")
    await bench.write(id)
    await bench.follow(id)

    await bench.core.trash.purge((await bench.core.history.latest(id)).encounter)
    await hooks.forget(bench.core, id)
    assert not [key for key in await bench.keys() if id in key or ("outbox" in key and wide.ref.id not in key)]
    assert (await wide.cursor(id), await wide.behind(10), await bench.core.outboxes.due()) == (None, [], [])
    assert [attempt.encounter for attempt in await wide.attempts()] == [kept]

    await (await bench.manager()).delete(wide.ref.id)
    assert not [key for key in await bench.keys() if any(word in key for word in ("webhooks", "outbox", "followers"))]


def test_the_tries_span_more_than_three_days():
    waits = [retries.backoff(failures) for failures in range(1, len(retries.WAITS) + 2)]
    assert waits.pop() is None
    assert waits == sorted(waits) and 3 * retries.DAY < sum(waits) < 4 * retries.DAY


def test_retry_after_is_seconds_or_a_date_and_at_most_a_day():
    asked = {"120": 120, "0.5": 0.5, "1e9": 86400, "inf": 86400, "nan": 0, "-5": 0, "soon": 0, "": 0, None: 0}
    assert {header: retries.seconds(header) for header in asked} == asked
    assert retries.seconds(formatdate(time.time() + 3600, usegmt=True)) == pytest.approx(3600, abs=60)
    assert retries.seconds("Mon, 01 Jan 2001 00:00:00 GMT") == 0
