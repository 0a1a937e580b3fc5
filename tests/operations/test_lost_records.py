"""A replica that lacks the last records is promoted, and others take their seqs. Nothing may trust the lost ones."""

import asyncio
from contextlib import AsyncExitStack, aclosing
from unittest.mock import patch

import orjson
import pytest

from events.timeline import Fork, Noted
from projections.fold.moment import SNAPSHOT_EVERY
from projections.fold.snapshots import snapshot
from projections.views import readings
from projections.views.visibility import EVERYTHING
from services.access.callers import ADMIN
from services.core import connected
from services.encounters.history import position
from services.encounters.reading import entries
from services.live.hub import Hub
from services.runtime.settings import Settings
from services.store import keys
from services.store.encounter import Position
from services.store.errors import Diverged, RedisError
from services.store.receipts import NO_KEY
from services.worker.consumer import Consumer
from services.worker.projector import project
from tests.harness.api import FIGHTER
from tests.harness.failover import replicated_redis
from tests.harness.service import TOKEN
from tests.services.live.test_hub import opened, take
from tests.services.worker.working import drained, until, working


@pytest.fixture
def pair(tmp_path):
    with replicated_redis(tmp_path) as started:
        yield started


@pytest.fixture
async def processes(pair):
    """An API's parts, and those of two workers. Each has its own cache."""
    async with AsyncExitStack() as stack:
        settings = Settings(redis_url=pair.url, admin_token=TOKEN)
        yield [await stack.enter_async_context(connected(settings)) for _ in range(3)]


@pytest.fixture
async def id(processes, pair):
    """A fight whose first record is the last that the replica gets."""
    combatants = [FIGHTER | {"name": "A", "hp": 100}]
    created = await processes[0].referee.create(ADMIN, {"system": "palladium", "combatants": combatants})
    pair.wait_in_step()
    pair.cut_off()
    return created.encounter.id


async def wound(api, id, hp=7):
    return await api.referee.act(ADMIN, id, {"type": "adjust", "actor": "a", "set": {"hp": hp}})


async def remark(api, id, times=1):
    for _ in range(times):
        await api.referee.act(ADMIN, id, {"type": "ruling", "note": "So it is."})


async def projected_hp(core, id):
    _, stored = await core.derived.projection(id, "hp")
    return readings.show("hp", orjson.loads(stored), EVERYTHING)["a"]["hp"]


def hp(moment):
    return moment.state.combatants["a"].dump()["hp"]


@pytest.mark.parametrize("backlog", [1, 3 * SNAPSHOT_EVERY])
async def test_a_worker_that_folded_a_lost_record_spoils_no_projection_snapshot_or_undo(processes, pair, id, backlog):
    api, first, second = processes
    await wound(api, id)
    await project(first, id)
    await asyncio.to_thread(pair.fail_over)
    await remark(api, id)
    await project(second, id)
    await remark(api, id, backlog)
    await project(first, id)
    undone = await api.referee.rewind(ADMIN, id, "undo", {}, Noted())
    assert await projected_hp(api, id) == hp(undone.folded.after) == 100
    assert {hp(await first.history.at(undone.encounter, seq)) for seq in range(1, backlog + 3)} == {100}


async def test_a_snapshot_or_a_checkpoint_of_a_lost_record_is_passed_over(processes, pair, id):
    api, worker, reader = processes
    lost = (await wound(api, id)).folded.after
    await project(worker, id)
    projection = await api.db.client.hgetall(keys.of(id, "projection"))
    await asyncio.to_thread(pair.fail_over)
    await remark(api, id)
    await api.db.client.zadd(keys.of(id, "snapshots"), {snapshot(lost).body: 2})
    await api.db.client.hset(keys.of(id, "projection"), mapping=projection)
    assert hp((await reader.history.latest(id)).moment) == 100
    await project(worker, id)
    assert await projected_hp(api, id) == 100


async def test_no_fork_or_sequel_is_made_from_a_record_that_was_lost_meanwhile(processes, pair, id):
    api = processes[0]
    await wound(api, id)
    read = await api.history.latest(id)
    await asyncio.to_thread(pair.fail_over)
    await remark(api, id)
    with pytest.raises(Diverged):
        await api.referee.fork(ADMIN, read, {}, Fork())
    with pytest.raises(Diverged):
        await api.sequels.begin(ADMIN, read, {"keep": ["a"]}, NO_KEY)
    assert await api.rebuilds.total() == 1


@pytest.mark.parametrize("undoing", [False, True])
async def test_a_page_of_the_log_is_not_made_of_two_logs(processes, pair, id, undoing):
    api = processes[0]
    await wound(api, id), await remark(api, id), await remark(api, id)
    page = entries(api.history, await api.history.latest(id), ADMIN.viewer, 0, 4)
    replay = api.history.replay

    async def replay_after_a_failover(*stretch):
        api.history.replay = replay
        await asyncio.to_thread(pair.fail_over)
        await wound(api, id, 8), await wound(api, id, 9)
        await (api.referee.rewind(ADMIN, id, "undo", {}, Noted()) if undoing else remark(api, id))
        async for folded in replay(*stretch):
            yield folded

    api.history.replay = replay_after_a_failover
    with pytest.raises(Diverged):
        [each async for each in page]


async def test_a_lost_change_beside_the_log_is_not_taken_for_the_next(processes, pair, id):
    api, other, _ = processes
    await api.log.describe(id, name="Lost")
    await api.history.latest(id)
    await asyncio.to_thread(pair.fail_over)
    await other.log.describe(id, name="Kept")
    assert (await wound(api, id)).encounter.name == "Kept"


@pytest.mark.parametrize("in_their_place", [0, 2, 3])
async def test_only_a_watcher_who_holds_a_lost_record_is_told(processes, pair, id, in_their_place):
    api, watched, _ = processes
    first = position((await api.history.latest(id)).moment)
    async with Hub(watched, asyncio.Event()).running() as hub, aclosing(await opened(hub, watched, id)) as stream:
        await wound(api, id), await wound(api, id, 8)
        *_, last = await take(stream, 3)
        await asyncio.to_thread(pair.fail_over)
        await remark(api, id, in_their_place)
        assert await take(stream, 1) == ["diverged"]

        await remark(api, id)
        for held, wanted in ((Position(last["seq"], last["hash"]), "diverged"), (first, 2)):
            async with aclosing(hub.stream(ADMIN, await watched.history.latest(id), held)) as resumed:
                got, *_ = await take(resumed, 1)
                assert (got if got == "diverged" else got["seq"]) == wanted


async def test_work_that_was_lost_is_done_again_though_its_wake_up_was_acknowledged(processes, pair, id):
    api, worker, _ = processes
    pair.reconnect()

    async def is_projected():
        return (await api.derived.checkpoint(id)).seq == 1

    read, noticed = worker.feeds.read, asyncio.Event()

    async def read_noting_failure(*args):
        try:
            return await read(*args)
        except RedisError:
            noticed.set()
            raise

    worker.feeds.read = read_noting_failure
    async with working(worker):
        await until(is_projected)
        await drained(api)
        await api.derived.discard(id)
        pair.wait_in_step()
        pair.primary.kill()
        await noticed.wait()  # A real failover does not fit between two reads, but this one would.
        await asyncio.to_thread(pair.fail_over)
        await until(is_projected)


async def test_the_other_shards_feeds_are_replayed_once_when_a_shard_is_back_and_not_before(
    scratch_cluster, scratch_redis
):
    settings = Settings(redis_url=scratch_cluster.url, redis_cluster=True, queue_url=scratch_redis.url)
    async with connected(settings) as core:
        consumer, (sound, *others) = Consumer(core, "worker", ()), core.feeds.groups

        def node_of(feeds):
            port = core.db.client.get_node_from_key(*feeds).port
            return next(node for node in scratch_cluster.nodes if node.port == port)

        async def replays_in_reading(feeds):
            await core.feeds.wake(keys.new_id(core.db.partitions[core.feeds.groups.index(feeds)]))
            with patch.object(core.feeds, "replay", wraps=core.feeds.replay) as replay:
                await consumer.read(feeds)
            return replay.call_count

        failing = next(feeds for feeds in others if node_of(feeds) is not node_of(sound))
        assert await replays_in_reading(sound) == 1
        node_of(failing).tell("CONFIG SET", "min-replicas-to-write", 1)
        try:
            with pytest.raises(RedisError, match="NOREPLICAS"):
                await consumer.read(failing)
            assert await replays_in_reading(sound) == 0
        finally:
            node_of(failing).tell("CONFIG SET", "min-replicas-to-write", 0)
        assert [await replays_in_reading(feeds) for feeds in (failing, sound, failing, sound)] == [1, 1, 0, 0]
        await consumer.stop()
