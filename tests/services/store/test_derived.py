from itertools import pairwise

import orjson
import pytest

from services.store import derived as derived_module
from services.store.derived import Checkpoint, Derived, NotFolded, Place, ProjectionUpdate
from services.store.log import Log
from services.store.trash import Trash
from tests.services.store.logs import begun, entry, forked


def folded(seq, version=1, history=(), snapshots=None, created_ms=1000):
    history = [orjson.dumps({"seq": at, "word": word}) for at, word in history]
    return ProjectionUpdate(
        Checkpoint(version, seq), {"hp": f"hp at {seq}".encode()}, history, snapshots or {}, created_ms
    )


async def history(derived, encounter, to):
    return [point["word"] async for page in derived.history(encounter, to) for point in page]


async def test_projections_move_only_from_the_checkpoint_that_their_worker_read(db):
    (encounter, _), derived = await begun(db, 3), Derived(db)
    assert await derived.store(encounter, Checkpoint(), folded(3, history=[(1, "a")]))
    assert not await derived.store(encounter, Checkpoint(), folded(2, history=[(1, "b")]))
    assert await derived.projection(encounter.id, "hp") == ((1, 3), b"hp at 3")
    assert await history(derived, encounter, Checkpoint(1, 3)) == ["a"]


async def test_a_new_version_starts_the_history_again_and_replaces_snapshots(db):
    (encounter, _), derived = await begun(db, 3), Derived(db)
    await derived.store(encounter, Checkpoint(), folded(3, history=[(1, "old")], snapshots={2: b"z-old"}))
    await derived.store(encounter, Checkpoint(1, 3), folded(3, version=2, history=[(1, "new")], snapshots={2: b"new"}))
    assert await history(derived, encounter, Checkpoint(2, 3)) == ["new"]
    assert await derived.snapshot(encounter, 3) == b"new"


async def test_a_forks_history_is_withheld_until_its_parents_is_folded_as_far_as_they_share(db):
    (root, entries), derived = await begun(db, 3), Derived(db)
    (fork, _), wanted = await forked(db, root, entries, at=2, length=3), Checkpoint(2, 3)
    await derived.store(fork, Checkpoint(), folded(3, version=2, history=[(3, "own")]))
    for was, now in pairwise([Checkpoint(), Checkpoint(1, 3), Checkpoint(2, 1), Checkpoint(2, 2)]):
        with pytest.raises(NotFolded):
            await history(derived, fork, wanted)
        await derived.store(root, was, folded(now.seq, now.version, history=[(now.seq, "shared")]))
    assert await history(derived, fork, wanted) == ["shared", "shared", "own"]


async def test_a_slow_worker_cannot_bring_back_what_was_deleted(db):
    (encounter, _), derived = await begun(db), Derived(db)
    await Trash(db).purge(encounter)
    assert not await derived.store(encounter, Checkpoint(), folded(1))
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
        encounter, _ = await begun(db, partition="03" if number < 6 else "0a", owner=f"key{number % 2}")
        await derived.store(encounter, Checkpoint(), folded(1, created_ms=created))
        places[Place(created, encounter.id)] = encounter.owner

    async def listed(owner):
        return [place async for page in derived.listed(owner, None) for place in page]

    assert await listed(None) == sorted(places, reverse=True)
    assert await listed("key1") == sorted((place for place in places if places[place] == "key1"), reverse=True)
