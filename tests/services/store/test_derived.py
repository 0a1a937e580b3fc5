from itertools import pairwise

import orjson
import pytest

from services.store import derived as derived_module
from services.store.derived import Checkpoint, Derived, NotFolded, Place, ProjectionUpdate
from services.store.log import Log
from services.store.trash import Trash
from tests.services.store.logs import begun, entry, forked


def at(entry, version=1):
    return Checkpoint(version, entry.record["seq"], entry.record["hash"])


def folded(to, history=(), snapshots=None, created_ms=1000):
    history = [orjson.dumps({"seq": seq, "word": word}) for seq, word in history]
    return ProjectionUpdate(to, {"hp": f"hp at {to.seq}".encode()}, history, snapshots or {}, created_ms)


async def history(derived, encounter, to):
    return [point["word"] async for page in derived.history(encounter, to) for point in page]


async def test_projections_move_only_from_the_checkpoint_that_their_worker_read(db):
    (encounter, (_, second, third)), derived = await begun(db, 3), Derived(db)
    assert await derived.store(encounter, Checkpoint(), folded(at(third), history=[(1, "a")]))
    assert not await derived.store(encounter, Checkpoint(), folded(at(second), history=[(1, "b")]))
    assert await derived.projection(encounter.id, "hp") == (at(third), b"hp at 3")
    assert await history(derived, encounter, at(third)) == ["a"]


async def test_nothing_is_stored_from_or_for_a_record_that_the_log_does_not_hold(db):
    (encounter, (first, second, third)), derived = await begun(db, 3), Derived(db)
    lost = entry(first, lost=True)
    assert not await derived.store(encounter, Checkpoint(), folded(at(lost), snapshots={2: b"wrong"}))
    assert await derived.store(encounter, Checkpoint(), folded(at(second)))
    assert not await derived.store(encounter, at(lost), folded(at(third)))
    assert (await derived.checkpoint(encounter.id), await derived.snapshot(encounter, 3)) == (at(second), None)


async def test_a_new_version_starts_the_history_again_and_replaces_snapshots(db):
    (encounter, (*_, last)), derived = await begun(db, 3), Derived(db)
    await derived.store(encounter, Checkpoint(), folded(at(last), history=[(1, "old")], snapshots={2: b"z-old"}))
    await derived.store(encounter, at(last), folded(at(last, version=2), history=[(1, "new")], snapshots={2: b"new"}))
    assert await history(derived, encounter, at(last, version=2)) == ["new"]
    assert await derived.snapshot(encounter, 3) == b"new"


async def test_a_forks_history_is_withheld_until_its_parents_is_folded_as_far_as_they_share(db):
    (root, entries), derived = await begun(db, 3), Derived(db)
    fork, (*_, own) = await forked(db, root, entries, at=2, length=3)
    await derived.store(fork, Checkpoint(), folded(wanted := at(own, version=2), history=[(3, "own")]))
    for was, now in pairwise([Checkpoint(), at(entries[2]), at(entries[0], version=2), at(entries[1], version=2)]):
        with pytest.raises(NotFolded):
            await history(derived, fork, wanted)
        await derived.store(root, was, folded(now, history=[(now.seq, "shared")]))
    assert await history(derived, fork, wanted) == ["shared", "shared", "own"]


async def test_a_slow_worker_cannot_bring_back_what_was_deleted(db):
    (encounter, (first,)), derived = await begun(db), Derived(db)
    await Trash(db).purge(encounter)
    assert not await derived.store(encounter, Checkpoint(), folded(at(first)))
    assert [page async for page in derived.listed(None, None)] == []


async def test_a_fork_finds_its_parents_snapshot_but_none_from_after_they_parted(db):
    root, entries = await begun(db)
    for snapshot in (b"at 2", b"", b"at 4"):
        entries.append(entry(entries[-1], snapshot=snapshot))
        await Log(db).append(root, entries[-1])
    fork, _ = await forked(db, root, entries, at=3, length=6)
    assert [await Derived(db).snapshot(fork, seq) for seq in (1, 2, 6)] == [None, b"at 2", b"at 2"]


async def test_the_list_pages_newest_first_through_partitions_and_ties(db, monkeypatch):
    monkeypatch.setattr(derived_module, "LIST_PAGE", 2)
    derived, places = Derived(db), {}
    for number, created in enumerate([5, 5, 5, 5, 5, 9, 1, 7]):
        encounter, (first,) = await begun(db, partition="03" if number < 6 else "0a", owner=f"key{number % 2}")
        await derived.store(encounter, Checkpoint(), folded(at(first), created_ms=created))
        places[Place(created, encounter.id)] = encounter.owner

    async def listed(owner):
        return [place async for page in derived.listed(owner, None) for place in page]

    assert await listed(None) == sorted(places, reverse=True)
    assert await listed("key1") == sorted((place for place in places if places[place] == "key1"), reverse=True)
