"""Snapshots keep the cost of reading, rewinding and forking from growing with a fight."""

import pytest

from events.timeline import Fork, Rewind
from projections.fold import moment
from projections.fold.moment import SNAPSHOT_EVERY
from services.access.callers import ADMIN
from services.store import keys
from services.worker.projector import project

RULING = {"type": "ruling", "note": "So it is."}


@pytest.fixture
async def long_fight(core):
    id = (await core.referee.create(ADMIN, {"system": "duel", "combatants": [{"name": "Kara"}]})).encounter.id
    for seq in range(2, 201):
        if seq % 30:
            await core.referee.act(ADMIN, id, RULING)
        else:
            await core.referee.rewind(ADMIN, id, "rewind", {"to": seq - 20}, Rewind(to=seq - 20))
    core.history.forget(id)
    return id


@pytest.fixture
def records_read(core, long_fight, monkeypatch):
    read, records = [], core.log.sized_records

    async def counting(*args):
        async for record, size in records(*args):
            read.append(record["seq"])
            yield record, size

    monkeypatch.setattr(core.log, "sized_records", counting)
    return read


async def test_any_moment_is_a_short_fold_from_a_snapshot(core, long_fight, records_read):
    encounter = (await core.log.head(long_fight)).encounter
    for seq in range(1, 201):
        records_read.clear()
        assert (await core.history.at(encounter, seq)).seq == seq
        assert len(records_read) < SNAPSHOT_EVERY


async def test_a_cold_rewind_and_a_cold_fork_read_two_short_tails(core, long_fight, records_read):
    await core.referee.rewind(ADMIN, long_fight, "rewind", {"to": 111}, Rewind(to=111))
    await core.referee.fork(ADMIN, await core.history.latest(long_fight), {"at": 143}, Fork(at=143))
    assert len(records_read) < 3 * SNAPSHOT_EVERY


async def test_without_snapshots_each_record_is_read_once(core, long_fight, records_read):
    await core.derived.discard(long_fight)
    await core.history.latest(long_fight)
    assert records_read == list(range(1, 201))


async def test_an_unreadable_snapshot_is_passed_over(core, long_fight):
    expected = (await core.history.latest(long_fight)).moment
    await core.db.call("ZADD", keys.of(long_fight, "snapshots"), 200, b"not a snapshot")
    core.history.forget(long_fight)
    assert (await core.history.latest(long_fight)).moment == expected


async def test_another_versions_snapshots_are_ignored_until_a_worker_replaces_them(
    core, long_fight, records_read, monkeypatch
):
    await project(core, long_fight)
    for module in ("projections.fold.snapshots", "services.worker.projector"):
        monkeypatch.setattr(f"{module}.VERSION", moment.VERSION + 1)
    encounter = (await core.log.head(long_fight)).encounter
    records_read.clear()
    await core.history.at(encounter, 200)
    assert len(records_read) == 200
    await project(core, long_fight)
    records_read.clear()
    await core.history.at(encounter, 200)
    assert len(records_read) < SNAPSHOT_EVERY
