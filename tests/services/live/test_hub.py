"""The hub in this process, where a test can starve it of wake-ups, or stop reading."""

import asyncio
from contextlib import aclosing

import pytest

from services.access.callers import ADMIN
from services.encounters.history import position
from services.live import channel, watcher
from services.live.hub import PAGE, Hub
from services.live.watcher import HEARTBEAT, OPENING
from services.store.encounter import Position
from services.store.errors import RedisError
from tests.harness.api import FIGHTER
from tests.services.live.streams import events, seqs


@pytest.fixture
async def id(core):
    created = await core.referee.create(ADMIN, {"system": "palladium", "combatants": [FIGHTER | {"name": "A"}]})
    return created.encounter.id


@pytest.fixture
async def hub(core):
    async with Hub(core, asyncio.Event()).running() as running:
        yield running


async def opened(hub, core, id, after=0):
    latest = await core.history.latest(id)
    held = position(await core.history.moment(latest, after)) if after else Position(0, "")
    stream = hub.stream(ADMIN, latest, held)
    assert await anext(stream) == OPENING
    return stream


async def take(stream, count):
    found = []
    while len(found) < count:
        found += events((await anext(stream)).decode().split("\n"))
    return found


async def remark(core, id, note="Noted."):
    await core.referee.act(ADMIN, id, {"type": "ruling", "note": note})


async def test_with_no_wake_up_at_all_it_still_finds_each_record_and_beats(core, id):
    deaf = Hub(core, asyncio.Event(), quiet=0.02)
    async with aclosing(await opened(deaf, core, id)) as stream:
        await take(stream, 1)
        assert await anext(stream) == HEARTBEAT
        await remark(core, id)
        assert seqs(await take(stream, 1)) == [2]
        await core.trash.purge((await core.log.head(id)).encounter)
        assert await take(stream, 1) == ["deleted"]


async def test_a_reader_who_stops_reading_is_cut_off_and_can_resume(hub, core, id, monkeypatch):
    monkeypatch.setattr(watcher, "MAX_BACKLOG", 100_000)
    async with aclosing(await opened(hub, core, id)) as slow, aclosing(await opened(hub, core, id)) as quick:
        await take(slow, 1), await take(quick, 1)
        for seq in range(2, 20):
            await remark(core, id, "x" * 5000)
            assert seqs(await take(quick, 1)) == [seq]
        assert await take(slow, 1) == ["too_slow"]
    async with aclosing(await opened(hub, core, id, after=1)) as resumed:
        assert seqs(await take(resumed, 18)) == list(range(2, 20))


async def test_records_that_come_during_a_long_catch_up_are_sent_once(hub, core, id):
    for _ in range(60):
        await remark(core, id)
    async with aclosing(await opened(hub, core, id)) as stream:
        await remark(core, id)  # Both the catch-up and the channel will have this one.
        got = await take(stream, 1)
        for _ in range(40):
            await remark(core, id)
        await core.referee.act(ADMIN, id, {"type": "close"})
        *rest, reason = events(b"".join([chunk async for chunk in stream]).decode().split("\n"))
    assert (seqs(got + rest), reason) == (list(range(1, 104)), "closed")


@pytest.mark.parametrize("records", [1, PAGE, PAGE + 1])
async def test_a_reader_who_has_just_caught_up_waits_out_an_outage(core, id, monkeypatch, records):
    async def down(*_):
        raise RedisError

    for _ in range(records - 1):
        await remark(core, id)
    async with aclosing(await opened(Hub(core, asyncio.Event(), quiet=0.02), core, id)) as stream:
        await take(stream, records)
        with monkeypatch.context() as outage:
            outage.setattr(core.log.db, "call", down)
            assert await anext(stream) == HEARTBEAT
        await remark(core, id)
        assert seqs(await take(stream, 1)) == [records + 1]


async def test_a_record_is_rendered_once_for_watchers_who_see_the_same(hub, core, id, monkeypatch):
    rendered = []
    monkeypatch.setattr(channel, "frame", lambda entry: rendered.append(entry) or watcher.frame(entry))
    streams = [await opened(hub, core, id) for _ in range(20)]
    await asyncio.gather(*(take(stream, 1) for stream in streams))
    await remark(core, id)
    assert [seqs(await take(stream, 1)) for stream in streams] == [[2]] * 20
    assert len(rendered) == 1
    await asyncio.gather(*(stream.aclose() for stream in streams))
    assert not hub.channels
