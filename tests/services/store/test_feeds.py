import asyncio
from types import SimpleNamespace

from services.store import keys
from services.store.feeds import Feeds
from tests.services.store.logs import begun, grown

FEED = keys.partition_key("03", "feed")


async def joined(db):
    feeds = Feeds(db)
    await feeds.join()
    await feeds.join()
    return feeds


async def test_each_record_wakes_one_worker_even_one_that_starts_later(db):
    encounter, _ = await begun(db, 2)
    feeds = await joined(db)
    assert [(w.encounter, w.seq) for w in await feeds.read([FEED], "first", 10)] == [
        (encounter.id, 1),
        (encounter.id, 2),
    ]
    assert await feeds.read([FEED], "second", 10) == []


async def test_unfinished_entries_can_be_taken_over_and_count_their_tries(db):
    await begun(db, 2)
    feeds = await joined(db)
    done, dropped = await feeds.read([FEED], "dead", 10)
    await feeds.acknowledge([done])
    assert await feeds.take_over(FEED, "heir", 60_000) == []
    for tries in (1, 2):
        await asyncio.sleep(0.01)
        assert await feeds.take_over(FEED, "heir", 1) == [(dropped, tries)]


async def test_trimming_spares_what_is_pending_or_unread(db):
    encounter, entries = await begun(db)
    feeds = await joined(db)
    for length in (2, 3):
        await asyncio.sleep(0.003)
        entries = await grown(db, encounter, entries, length)
    first, _pending, third = await feeds.read([FEED], "slow", 10)
    await feeds.acknowledge([first, third])
    await grown(db, encounter, entries, 4)
    await feeds.trim(FEED, linger_ms=0)
    assert [fields[b"seq"] for _, fields in await db.call("XRANGE", FEED, "-", "+")] == [b"2", b"3", b"4"]


async def test_lag_is_the_age_of_the_oldest_entry_that_is_unread_or_unfinished(db, monkeypatch):
    monkeypatch.setattr("services.store.feeds.time", SimpleNamespace(time=lambda: 100))
    for second in (10, 30):
        await db.call("XADD", FEED, f"{second * 1000}-0", "encounter", "any", "seq", 1)
    assert await Feeds(db).lag(FEED) == 90
    feeds = await joined(db)
    first, second = await feeds.read([FEED], "slow", 10)
    await db.call("XADD", FEED, "60000-0", "encounter", "any", "seq", 1)
    for finished, lag in (([], 90), ([first], 70), ([second], 40)):
        await feeds.acknowledge(finished)
        assert await feeds.lag(FEED) == lag
    await feeds.acknowledge(await feeds.read([FEED], "slow", 10))
    assert await feeds.lag(FEED) == 0
