"""Simulations outlive workers, and leave nothing behind."""

from contextlib import suppress

import psutil
import pytest

from rules.simulation.plans import Plan
from rules.simulation.progress import Progress, advance
from services.access.callers import ADMIN
from services.simulations import hooks
from services.simulations.manager import JOB, KEPT, SimulationManager
from services.simulations.simulation import Standing
from services.store import keys
from services.store.receipts import NO_KEY
from services.store.simulations import QueueEntry
from services.worker import rebuild
from tests.harness.api import FIGHTER
from tests.harness.service import serving
from tests.services.worker.working import until


async def asked(core, latest=None, **plan):
    if not latest:
        body = {"system": "palladium", "combatants": [{"name": id, **FIGHTER} for id in "ab"]}
        latest = await core.history.latest((await core.referee.create(ADMIN, body)).encounter.id)
    simulation, _ = await SimulationManager(core).ask(ADMIN, latest, Plan(**plan), NO_KEY)
    return latest, simulation


async def again(core, simulation):
    return await SimulationManager(core).find(simulation.asked.encounter, simulation.asked.id)


async def queue(core):
    return await core.db.call("ZRANGE", keys.SIMULATION_QUEUE, 0, -1)


def running(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE


@pytest.mark.slow
async def test_a_killed_worker_takes_its_child_with_it_and_another_carries_on(core, scratch_redis, tmp_path):
    latest, simulation = await asked(core, runs=100_000, seed=3)

    async def played():
        return (await again(core, simulation)).standing.progress.actions

    async def orphan_is_gone():
        return not running(child)

    async def carried_on():
        return await played() > before

    with serving(tmp_path, "worker", FRACAS_REDIS_URL=scratch_redis.url) as worker:
        await until(played)
        (child,) = worker.children()
        assert child.nice() > psutil.Process(worker.process.pid).nice()
        worker.kill()
        await until(orphan_is_gone)
        before = await played()
        worker.start()
        await until(carried_on)
        await SimulationManager(core).cancel(latest.encounter.id, simulation.asked.id)
    (tally,) = (await again(core, simulation)).standing.progress.tallies
    scenarios = simulation.asked.plan.scenarios(latest.moment.engine, latest.moment.state)
    assert [tally] == advance(scenarios, tally.runs, Progress.fresh(1), lambda: False).tallies


async def test_a_slice_that_comes_back_after_a_cancel_or_a_rival_is_dropped(core):
    latest, simulation = await asked(core)
    await SimulationManager(core).cancel(latest.encounter.id, simulation.asked.id)
    await SimulationManager(core).record(simulation, Standing(status="running", progress=Progress.fresh(1)))
    assert (await again(core, simulation)).standing.status == "cancelled"
    assert await queue(core) == []


async def test_one_that_raises_an_error_fails_and_is_not_tried_again(core):
    latest, simulation = await asked(core)
    unplayable = Plan(at=1, variations=[{"actions": [{"type": "cast_spell"}]}])
    stored = simulation.asked.model_copy(update={"plan": unplayable}).model_dump_json()
    await core.db.call("HSET", keys.of(latest.encounter.id, "simulations"), simulation.asked.id, stored)
    await hooks.HOOKS.jobs[JOB](core)
    assert ((await again(core, simulation)).standing.status, await queue(core)) == ("failed", [])


async def test_deleting_the_encounter_deletes_its_simulations_and_frees_their_places(core):
    latest, simulation = await asked(core)
    await SimulationManager(core).record(simulation, Standing(status="running", progress=Progress.fresh(1)))
    await core.trash.purge(latest.encounter)
    await hooks.HOOKS.jobs[JOB](core)
    assert await core.db.call("KEYS", "*simulation*") == []


async def test_an_encounter_keeps_its_last_few_and_all_that_are_under_way(core):
    latest, under_way = await asked(core)
    for _ in range(KEPT + 2):
        _, last = await asked(core, latest)
        await SimulationManager(core).cancel(latest.encounter.id, last.asked.id)
    kept = {each.asked.id for each in await SimulationManager(core).all(latest.encounter.id)}
    assert len(kept) == KEPT + 1
    assert {under_way.asked.id, last.asked.id} <= kept


async def test_simulations_take_turns_and_a_taken_one_is_left_to_its_worker(core):
    store = core.simulations
    first, second = QueueEntry("admin", "e", "1"), QueueEntry("admin", "e", "2")
    await core.db.call("ZADD", keys.SIMULATION_QUEUE, 1, str(first), 2, str(second))
    assert await store.take() == first
    await store.requeue(first)
    assert [await store.take() for _ in range(3)] == [second, first, None]


async def test_a_simulation_that_a_backup_caught_without_its_place_in_the_queue_is_given_one(core):
    latest, waiting = await asked(core)
    _, cancelled = await asked(core, latest)
    await SimulationManager(core).cancel(latest.encounter.id, cancelled.asked.id)
    await core.db.call("DEL", keys.SIMULATION_QUEUE)
    await core.rebuilds.owe_all()
    await rebuild.HOOKS.jobs["rebuild"](core, keys.partition_of(latest.encounter.id))
    assert [await core.simulations.take() for _ in range(2)] == [waiting.queue_entry, None]
