"""A real worker loop on a real Redis."""

import asyncio
from contextlib import asynccontextmanager
from unittest.mock import patch

import pytest

from events.store import keys
from events.store.rebuilds import Rebuilds
from events.timeline import Fork
from projections.moment import VERSION
from services.access import ADMIN
from services.worker import rebuild
from services.worker.duty import Duty
from services.worker.main import work

RULING = {"type": "ruling", "note": "So it is."}


async def fight(core, records=3):
    id = (await core.referee.create(ADMIN, {"system": "duel", "combatants": [{"name": "Kara"}]})).encounter.id
    for _ in range(records - 1):
        await core.referee.act(ADMIN, id, RULING)
    return id


@asynccontextmanager
async def working(core, *duties):
    stop = asyncio.Event()
    worker = asyncio.create_task(work(core, stop, duties, abandoned_ms=50))
    try:
        yield
    finally:
        stop.set()
        await worker


async def until(check):
    async with asyncio.timeout(60):
        while not await check():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def drained(core):
    async def empty():
        return not sum(await asyncio.gather(*map(core.feeds.backlog, core.feeds.all)))

    await until(empty)


async def test_a_dead_workers_entries_are_taken_over(core):
    id = await fight(core)
    await core.feeds.join()
    assert len(await core.feeds.read(core.feeds.all, "dead", 10)) == 3
    async with working(core):
        await drained(core)
    assert await core.derived.checkpoint(id) == (VERSION, 3)


async def test_an_encounter_that_keeps_failing_is_parked_and_the_rest_go_on(core):
    broken, sound = await fight(core), await fight(core)
    await core.db.call("XDEL", keys.of(broken, "log"), "2-0")
    async with working(core):
        await drained(core)
    assert await core.derived.checkpoint(sound) == (VERSION, 3)
    assert {id: reason.split(":")[0] for id, reason in (await core.feeds.parked()).items()} == {broken: "Damaged"}


async def test_a_follower_that_fails_once_is_called_again(core):
    id, seen = await fight(core), []

    async def follow(core, latest):
        seen.append(latest.moment.seq)
        if len(seen) == 1:
            raise RuntimeError("not this time")

    async with working(core, Duty(follow=follow)):
        await drained(core)
    assert (seen, await core.feeds.parked(), await core.derived.checkpoint(id)) == ([3, 3], {}, (VERSION, 3))


async def test_a_slow_encounter_holds_up_no_other(core):
    slow, release = await fight(core), asyncio.Event()

    async def follow(core, latest):
        if latest.encounter.id == slow:
            await release.wait()

    async with working(core, Duty(follow=follow)):
        quick = await fight(core)

        async def quick_is_projected():
            return await core.derived.checkpoint(quick) == (VERSION, 3)

        await until(quick_is_projected)
        release.set()
        await drained(core)
    assert await core.derived.checkpoint(slow) == (VERSION, 3)


@pytest.mark.parametrize("parent", [0, -1], ids=["side by side", "nested"])
async def test_a_backlog_of_forks_folds_each_encounter_once(core, parent):
    family = [await fight(core)]
    for _ in range(30):
        family.append(
            (await core.referee.fork(ADMIN, await core.history.latest(family[parent]), {}, Fork())).encounter.id
        )
    with patch.object(core.derived, "store", wraps=core.derived.store) as store:
        async with working(core):
            await drained(core)
    assert sorted(call.args[0].id for call in store.call_args_list) == sorted(family)


async def test_the_wakeups_of_a_deleted_encounter_are_simply_dropped(core):
    id = await fight(core)
    await core.log.delete((await core.log.head(id)).encounter)
    async with working(core):
        await drained(core)
    assert (await core.feeds.parked(), await core.db.client.keys(f"*{id}*")) == ({}, [])


async def test_a_rebuild_throws_projections_away_and_folds_them_again(core):
    id, rebuilds = await fight(core), Rebuilds(core.db)
    async with working(core, rebuild.DUTY):
        await drained(core)

        async def nothing_owed():
            return not await rebuilds.owed()

        await until(nothing_owed)
        sound = await core.derived.projection(id, "hp")
        await core.db.call("HSET", keys.of(id, "projection"), "hp", "nonsense")
        await core.feeds.park(id, RuntimeError("an old fault"))
        await rebuilds.owe_all()
        await until(nothing_owed)
    assert (await core.derived.projection(id, "hp"), await core.feeds.parked()) == (sound, {})


async def test_new_reducers_start_a_rebuild_by_themselves_once(core):
    id, rebuilds = await fight(core), Rebuilds(core.db)
    await rebuild.rebuild_if_outdated(core)
    assert await rebuilds.owed() == {keys.partition_of(id): 1}
    await rebuilds.done(id)
    await rebuild.rebuild_if_outdated(core)
    assert await rebuilds.owed() == {}
