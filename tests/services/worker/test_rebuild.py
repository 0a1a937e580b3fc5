"""Rebuilds and restores, with the service running."""

from contextlib import suppress

from redis.exceptions import RedisError

from services.hooks import WorkerHooks
from services.store import keys
from services.worker import projector, rebuild
from tests.harness.api import Api, ok, problem
from tests.harness.service import serving
from tests.services.worker.working import drained, fight, until, working


async def test_a_rebuild_throws_projections_away_and_folds_them_again(core):
    id, rebuilds = await fight(core), core.rebuilds
    async with working(core, rebuild.HOOKS):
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
    id, rebuilds = await fight(core), core.rebuilds
    await rebuild.rebuild_if_outdated(core)
    assert await rebuilds.owed() == {keys.partition_of(id): 1}
    await rebuilds.done(id)
    await rebuild.rebuild_if_outdated(core)
    assert await rebuilds.owed() == {}


async def test_a_rebuild_that_is_cut_short_goes_on_from_where_it_stopped(core, monkeypatch):
    id, store, reached = await fight(core, records=7), core.derived.store, []

    async def store_one_slice(encounter, was, folded):
        await store(encounter, was, folded)
        reached.append(folded.checkpoint.seq)
        raise RedisError

    await projector.project(core, id)
    monkeypatch.setattr(projector, "SLICE", 2)
    monkeypatch.setattr(core.derived, "store", store_one_slice)
    await core.rebuilds.owe_all()
    for _ in range(5):
        with suppress(RedisError):
            await rebuild.HOOKS.jobs["rebuild"](core, keys.partition_of(id))
    assert (reached, await core.rebuilds.owed()) == ([2, 4, 6, 7], {})


async def test_a_fight_that_is_being_rebuilt_stays_listed_and_its_fork_gets_no_half_a_history(
    core, scratch_redis, tmp_path
):
    with serving(tmp_path, "api", FRACAS_REDIS_URL=scratch_redis.url) as service, service.client() as http:
        api = Api(http, service.token)
        root = api.start(name="Ambush")
        fork = root.fork(name="What if")
        await projector.project(core, fork.id)
        whole = fork.projection("hp_history")
        await core.derived.discard(root.id)
        assert {each["name"] for each in ok(api.get("/encounters"))["encounters"]} == {"Ambush", "What if"}
        problem(fork.get("/projections/hp_history"), "unavailable")
        await projector.project(core, root.id)
        assert fork.projection("hp_history") == whole != {}


async def test_no_job_runs_until_a_restore_is_finished(core):
    ran = []

    async def job(core, name):
        ran.append(name)

    async def queue_is_empty():
        return not await core.jobs.depth()

    await core.db.call("SET", keys.RESTORING, "a backup")
    async with working(core, WorkerHooks(jobs={"job": job})):
        await core.jobs.enqueue("job", "during")
        await until(queue_is_empty)
        await core.db.call("DEL", keys.RESTORING)
        await core.jobs.enqueue("job", "after")
        await until(queue_is_empty)
    assert ran == ["after"]
