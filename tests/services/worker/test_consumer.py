"""A real worker loop on a real Redis."""

import asyncio
from unittest.mock import patch

import pytest

from events.timeline import Fork
from projections.fold.moment import VERSION
from services.access.callers import ADMIN
from services.hooks import WorkerHooks
from services.store import keys
from tests.services.worker.working import drained, fight, until, working


async def test_a_dead_workers_entries_are_taken_over(core):
    id = await fight(core)
    await core.feeds.join()
    assert len(await core.feeds.read(core.feeds.all, "dead", 10)) == 3
    async with working(core):
        await drained(core)
    assert (await core.derived.checkpoint(id))[:2] == (VERSION, 3)


async def test_an_encounter_that_keeps_failing_is_parked_and_the_rest_go_on(core):
    broken, sound = await fight(core), await fight(core)
    await core.db.call("XDEL", keys.of(broken, "log"), "2-0")
    async with working(core):
        await drained(core)
    assert (await core.derived.checkpoint(sound))[:2] == (VERSION, 3)
    assert {id: reason.split(":")[0] for id, reason in (await core.feeds.parked()).items()} == {broken: "LogDamaged"}


async def test_a_follower_that_fails_once_is_called_again(core):
    id, seen = await fight(core), []

    async def follow(core, latest):
        seen.append(latest.moment.seq)
        if len(seen) == 1:
            raise RuntimeError("not this time")

    async with working(core, WorkerHooks(follow=follow)):
        await drained(core)
    assert (seen, await core.feeds.parked(), (await core.derived.checkpoint(id))[:2]) == ([3, 3], {}, (VERSION, 3))


async def test_a_slow_encounter_holds_up_no_other(core):
    slow, release = await fight(core), asyncio.Event()

    async def follow(core, latest):
        if latest.encounter.id == slow:
            await release.wait()

    async with working(core, WorkerHooks(follow=follow)):
        quick = await fight(core)

        async def quick_is_projected():
            return (await core.derived.checkpoint(quick))[:2] == (VERSION, 3)

        await until(quick_is_projected)
        release.set()
        await drained(core)
    assert (await core.derived.checkpoint(slow))[:2] == (VERSION, 3)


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
    await core.trash.purge((await core.log.head(id)).encounter)
    async with working(core):
        await drained(core)
    assert (await core.feeds.parked(), await core.db.client.keys(f"*{id}*")) == ({}, [])
