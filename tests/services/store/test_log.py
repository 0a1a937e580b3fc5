import asyncio

import pytest

from services.store import keys
from services.store import log as log_module
from services.store.encounter import Encounter
from services.store.errors import Diverged, Gone
from services.store.log import Log, LogDamaged, StaleHead
from services.store.receipts import IdempotencyKey, KeyReused, Repeated
from services.store.trash import Trash
from tests.services.store.logs import begun, entry, forked, grown, read, records

KEY = IdempotencyKey.of("admin", "/actions", "key-1", b"{}")


async def test_records_come_back_as_they_were_stored_across_pages(db, monkeypatch):
    monkeypatch.setattr(log_module, "PAGE", 3)
    encounter, entries = await begun(db, 7)
    entries.append(entry(entries[-1], empty=[], large=2**53 - 1, text="侍\x00"))
    await Log(db).append(encounter, entries[-1])
    assert await read(db, encounter) == records(entries)
    assert await read(db, encounter, after=5) == records(entries[5:])
    assert await Log(db).head(encounter.id) == (encounter, 8, entries[-1].record["hash"], "5ec2e7")


async def test_of_writers_who_race_one_wins(db):
    encounter, (first,) = await begun(db)
    appends = (Log(db).append(encounter, entry(first, writer=n)) for n in range(8))
    outcomes = await asyncio.gather(*appends, return_exceptions=True)
    assert sorted(type(outcome).__name__ for outcome in outcomes) == ["NoneType"] + ["StaleHead"] * 7
    assert len(await read(db, encounter)) == 2


async def test_a_record_must_follow_the_head_in_both_hash_and_seq(db):
    encounter, (first, second) = await begun(db, 2)
    gap = entry(second)._replace(record=entry(second).record | {"seq": 4})
    for wrong in (entry(entry(first, rival=True)), gap):
        with pytest.raises(StaleHead):
            await Log(db).append(encounter, wrong)


async def test_the_very_same_append_sent_twice_is_stored_once_and_is_no_conflict(db):
    encounter, entries = await begun(db, 3)
    await Log(db).append(encounter, entries[1])
    await Log(db).begin(encounter, entries[0])
    assert await read(db, encounter) == records(entries)


async def test_a_spent_key_stops_an_append_and_tells_which_record_spent_it(db):
    encounter, (first,) = await begun(db)
    await Log(db).append(encounter, second := entry(first), KEY)
    with pytest.raises(Repeated) as repeated:
        await Log(db).append(encounter, entry(second), KEY)
    with pytest.raises(KeyReused):
        await Log(db).append(encounter, entry(second), IdempotencyKey.of("admin", "/actions", "key-1", b"other"))
    assert (repeated.value.result, len(await read(db, encounter))) == ("2", 2)


async def test_a_refused_append_does_not_spend_its_key(db):
    encounter, (first, second) = await begun(db, 2)
    with pytest.raises(StaleHead):
        await Log(db).append(encounter, entry(first, late=True), KEY)
    await Log(db).append(encounter, entry(second), KEY)
    assert len(await read(db, encounter)) == 3


@pytest.mark.parametrize("replaced", [False, True])
async def test_a_record_that_a_failover_took_is_not_mistaken_for_damage(db, monkeypatch, replaced):
    (encounter, entries), log = await begun(db, 2), Log(db)

    async def head_after_another_write(id):
        await grown(db, encounter, entries, 3 if replaced else 2)

    monkeypatch.setattr(log, "head", head_after_another_write)
    with pytest.raises(Diverged):
        [record async for record in log.records(encounter, 0, 3)]


async def test_a_stream_that_lost_a_record_is_neither_read_past_nor_written_to(db):
    encounter, entries = await begun(db, 3)
    await db.call("XDEL", keys.of(encounter.id, "log"), "2-0")
    with pytest.raises(LogDamaged):
        await read(db, encounter)
    with pytest.raises(LogDamaged):
        await Log(db).append(encounter, entry(entries[-1]))


async def test_a_fork_shares_records_without_copying_them(db):
    root, entries = await begun(db, 5)
    fork, fork_entries = await forked(db, root, entries, at=3, length=6)
    before_the_fork, its_entries = await forked(db, fork, fork_entries, at=2, length=4)
    await grown(db, root, entries, 8)
    assert await read(db, fork) == records(fork_entries)
    assert await read(db, before_the_fork) == records(its_entries)
    assert before_the_fork.parent == {"id": fork.id, "seq": 2}
    assert await db.call("XLEN", keys.of(fork.id, "log")) == 3
    assert await Log(db).family(root.id) == [root.id, fork.id, before_the_fork.id]


async def test_a_fork_knows_only_the_rewinds_that_it_shares(db):
    root, entries = await begun(db, 2)
    for to in (1, 2):
        entries.append(entry(entries[-1], {"type": "rewound", "to": to}))
        await Log(db).append(root, entries[-1])
    fork, _ = await forked(db, root, entries, at=3, length=5)
    assert await Log(db).marks(fork, 5) == {1: 0, 3: 1, 4: 0}


async def test_staged_records_are_invisible_and_perishable_until_the_encounter_begins(db):
    encounter, log = Encounter(keys.new_id("07"), "Imported", "admin"), Log(db)
    await log.stage(encounter.id, staged := [first := entry(), entry(first)])
    with pytest.raises(Gone):
        await log.head(encounter.id)
    assert await db.call("TTL", keys.of(encounter.id, "log")) > 0
    await log.begin(encounter, last := entry(staged[-1]))
    assert await read(db, encounter) == records([*staged, last])
    assert await db.call("TTL", keys.of(encounter.id, "log")) == -1


async def test_deleting_a_family_leaves_nothing_of_it_and_spares_its_neighbors(db):
    neighbor, kept = await begun(db, 2)
    before = {key async for key in db.client.scan_iter()}
    root, log = Encounter(keys.new_id("03"), "Doomed", "admin"), Log(db)
    await log.begin(root, first := entry(), KEY)
    await forked(db, root, [first], at=1, length=3, snapshot=b"snapshot")
    await Trash(db).purge(root)
    assert {key async for key in db.client.scan_iter()} == before
    assert await read(db, neighbor) == records(kept)
    with pytest.raises(Gone):
        await log.append(root, entry(first))
    with pytest.raises(Gone):
        await forked(db, root, [first], at=1, length=2)


async def test_several_records_are_appended_whole_or_not_at_all(db):
    encounter, (first,) = await begun(db)
    second = entry(first, {"type": "rewound", "to": 1}, b"snapshot")
    third = entry(second)
    whole = entry(third)._replace(leading=[second, third])
    with pytest.raises(StaleHead):
        await Log(db).append(encounter, whole._replace(leading=[third]), KEY)
    for _ in range(2):
        await Log(db).append(encounter, whole, KEY)
    assert await read(db, encounter) == records([first, second, third, whole])
    assert await Log(db).marks(encounter, 4) == {1: 0, 2: 1}
    with pytest.raises(Repeated, match="4"):
        await Log(db).append(encounter, entry(whole), KEY)
