"""Copying between the store and a backup, in this process, so that things can be made to happen in the middle."""

import gzip
import io
from contextlib import contextmanager, suppress

import pytest
from redis import RedisError

from services.store import keys, streams
from services.store.backup import dump as dumping
from services.store.backup import load as loading
from services.store.backup.file import Backup, BadBackup
from services.store.backup.load import Occupied, load
from services.store.database import Database
from services.store.encounter import Encounter
from services.store.errors import Gone
from services.store.feeds import Feeds
from services.store.log import Log
from services.store.rebuilds import Rebuilds
from services.store.receipts import IdempotencyKey
from services.store.sheets import SavedSheets
from services.store.trash import Trash
from tests.services.store.logs import begun, entry, forked, grown, read, records

READERS = {
    b"string": ("GET",),
    b"hash": ("HGETALL",),
    b"list": ("LRANGE", 0, -1),
    b"set": ("SMEMBERS",),
    b"zset": ("ZRANGE", 0, -1, "WITHSCORES"),
    b"stream": ("XRANGE", "-", "+"),
}


@pytest.fixture
def source(core, monkeypatch):
    monkeypatch.setattr(dumping, "ROWS", 2)
    monkeypatch.setattr(loading, "BATCH_BYTES", 0)
    return core.db


@pytest.fixture
async def target(scratch_cluster):
    scratch_cluster.empty()
    database = await Database.connect(scratch_cluster.url, cluster=True)
    yield database
    await database.close()


async def backed_up(db):
    await dumping.dump(db, file := io.BytesIO())
    return file.getvalue()


def opened(data):
    return Backup(io.BytesIO(data))


async def contents(db):
    found = {}
    async for key in db.client.scan_iter():
        if not key.endswith((b":rebuild", b":projections_version")):
            command, *arguments = READERS[await db.call("TYPE", key)]
            found[key] = (await db.call(command, key, *arguments), await db.call("PEXPIRETIME", key))
    return found


@contextmanager
def meddling(db, command, action, skip=0):
    """Runs `action` once, just before a command that has this word in it is sent."""
    call, seen = db.call, []

    async def meddled(name, *arguments):
        if command in (name, *arguments):
            seen.append(name)
            if len(seen) == skip + 1:
                await action()
        return await call(name, *arguments)

    db.call = meddled
    try:
        yield
    finally:
        del db.call
    assert len(seen) > skip


async def test_keys_that_no_feature_has_yet_come_back_whatever_their_type(source, target):
    root, entries = await begun(source, 5)
    await forked(source, root, entries, at=2, length=4)
    for prefix in ("fracas:", "fracas:{0a}:", f"fracas:{{03}}:{root.id}:", f"fracas:{{05}}:{keys.new_id('05')}:"):
        await source.call("SET", prefix + "word", b"\xff\x00 not text", "EX", 1000)
        await source.call("HSET", prefix + "hash", "侍", "", "line", "a\nb\u2028", b"\xfe", "[]")
        await source.call("RPUSH", prefix + "queue", "a", "a", "b", "a", "")
        await source.call("SADD", prefix + "set", "x")
        await source.call("ZADD", prefix + "zset", "inf", "stalled", 0.1, "tenth", 2**53, "large")
        await source.call("XADD", prefix + "stream", "7-3", "a", "1", "b", "2")
    await load(target, opened(await backed_up(source)))
    assert await contents(target) == await contents(source)
    assert await Rebuilds(target).owed() == {"03": 2}

    again = await backed_up(target)
    await source.client.flushall()
    await load(source, opened(again))
    assert await contents(source) == await contents(target)


async def test_saved_sheets_come_back_and_can_be_added_to_on_a_cluster(source, target):
    goblin, orc = ({"system": "duel", "id": id, "sheet": {"name": id}} for id in ("goblin", "orc"))
    for owner in (owners := ("admin", keys.new_id("05"))):
        await SavedSheets(source).save(owner, [goblin])
    await load(target, opened(await backed_up(source)))
    for owner in owners:
        await SavedSheets(target).save(owner, [orc], IdempotencyKey.of(owner, "/sheets", "key", b""))
        assert await SavedSheets(target).all(owner) == [goblin, orc]


async def test_what_is_disposable_or_unfinished_or_not_ours_is_left_out(source, core):
    root, _ = await begun(source)
    before = {piece.key for piece in opened(await backed_up(source)).pieces()}
    for key in (
        keys.of(root.id, "projection"),
        keys.owned_list("03", "admin"),
        keys.partition_key("03", "parked"),
        "theirs",
    ):
        await source.call("SET", key, "x")
    await core.jobs.enqueue("rebuild", "03")
    await Log(source).stage(keys.new_id("03"), [entry()])
    assert {piece.key for piece in opened(await backed_up(source)).pieces()} == before


async def test_a_family_is_saved_as_it_stood_at_one_instant(source, target):
    root, entries = await begun(source, 5)

    async def play():
        await Log(source).append(root, late := entry(entries[-1]), IdempotencyKey.of("admin", "/actions", "late", b""))
        await forked(source, root, [*entries, late], at=6, length=7)

    with meddling(source, streams.PAGE_BYTES, play, skip=4):  # Reading a page. The feed takes three.
        await load(target, opened(await backed_up(source)))
    assert (await Log(target).family(root.id), await read(target, root)) == ([root.id], records(entries))
    assert not await target.call("EXISTS", keys.of(root.id, "receipts"))
    await grown(target, root, entries, 7)


async def test_a_fork_made_just_before_that_instant_is_saved_whole(source, target):
    root, entries = await begun(source, 3)
    made = []

    async def fork():
        made.extend(await forked(source, root, entries, at=2, length=4))

    await backed_up(source)
    with meddling(source, keys.of(root.id, "marks"), fork):
        await load(target, opened(await backed_up(source)))
    assert await read(target, made[0]) == records(made[1])
    assert await Rebuilds(target).total() == 2


async def test_a_family_deleted_while_it_is_read_is_left_out(source, target):
    doomed, _ = await begun(source, 5)
    with meddling(source, streams.PAGE_BYTES, lambda: Trash(source).purge(doomed), skip=4):
        backup = opened(await backed_up(source))
    assert (backup.trailer.encounters, [piece for piece in backup.pieces() if doomed.id in piece.key]) == (0, [])


async def test_an_outbox_is_saved_with_what_it_came_to_owe_after_the_scan(source):
    webhook = keys.new_id("07")
    await source.call("HSET", keys.outbox(webhook, "heads"), "lane", 1)
    with meddling(source, "EVALSHA", lambda: source.client.zadd(keys.outbox(webhook, "owed"), {"lane": 5})):
        backup = opened(await backed_up(source))
    assert [piece.key for piece in backup.pieces()] == [keys.outbox(webhook, part) for part in ("heads", "owed")]


async def restore_until(db, backup, pieces):
    def cut_short():
        yield from list(Backup.pieces(backup))[:pieces]
        raise RedisError("The connection was lost.")

    backup.pieces = cut_short
    with pytest.raises(RedisError):
        await load(db, backup)


async def test_a_restore_cut_short_anywhere_shows_no_half_fight_and_can_be_run_again(
    source, target, scratch_cluster, monkeypatch
):
    monkeypatch.setattr(dumping, "ROWS", 10)
    root, entries = await begun(source, 25)
    fork, fork_entries = await forked(source, root, entries, at=4, length=7)
    data = await backed_up(source)
    for pieces in range(len(list(opened(data).pieces())) + 1):
        scratch_cluster.empty()
        await restore_until(target, opened(data), pieces)
        for encounter, whole in ((root, entries), (fork, fork_entries)):
            with suppress(Gone):
                assert await read(target, encounter) == records(whole)
        await load(target, opened(data))
        assert await contents(target) == await contents(source)


async def test_running_it_again_spares_what_was_played_meanwhile(source, target):
    root, entries = await begun(source, 3)
    data = await backed_up(source)
    await restore_until(target, opened(data), 1000)
    entries = await grown(target, root, entries, 5)
    await forked(target, root, entries, at=5, length=6)
    await load(target, opened(data))
    assert (await read(target, root), await Log(target).family_size(root.id)) == (records(entries), 2)


async def test_two_backups_are_never_mixed(source, target):
    await begun(source)
    first = await backed_up(source)
    await begun(source)
    await restore_until(target, opened(first), 2)
    with pytest.raises(Occupied, match="another backup"):
        await load(target, opened(await backed_up(source)))


async def test_a_redis_is_empty_until_it_holds_something_lasting(source, target):
    await begun(source)
    data = await backed_up(source)
    await Feeds(target).join()
    await Log(target).begin(there := Encounter(keys.new_id("0f"), "Here first", "admin"), entry())
    before = await contents(target)
    with pytest.raises(Occupied, match="already holds"):
        await load(target, opened(data))
    assert await contents(target) == before
    await Trash(target).purge(there)
    await load(target, opened(data))


async def test_a_backup_that_has_been_unzipped_is_as_good(source):
    await begun(source, 3)
    data = await backed_up(source)
    assert list(opened(gzip.decompress(data)).pieces()) == list(opened(data).pieces()) != []


def rewritten(change):
    return lambda data: gzip.compress(change(gzip.decompress(data)))


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda data: b"", "not a Fracas backup"),
        (lambda data: gzip.compress(b"Dear diary"), "not a Fracas backup"),
        (lambda data: data[:-3], "cut short"),
        (lambda data: data[:-6] + bytes([data[-6] ^ 1]) + data[-5:], "damaged"),
        (lambda data: data + data, "checksum"),
        (rewritten(lambda text: text.replace(b"5ec2e7", b"5ec2e8")), "checksum"),
        (rewritten(lambda text: text[: text.rindex(b'{"sha256"')]), "cut short"),
        (rewritten(lambda text: text.replace(b'"fracas:', b'"theirs:')), "damaged[.]"),
        (rewritten(lambda text: text.replace(b'"type":"set"', b'"type":"hash"')), "damaged[.]"),
        (rewritten(lambda text: text.replace(b'"fracas_backup":1', b'"fracas_backup":2')), "later Fracas"),
        (rewritten(lambda text: text.replace(b'"format":', b'"format":9')), "later Fracas"),
    ],
)
async def test_a_spoiled_file_is_refused_with_the_reason(source, spoil, complaint):
    await begun(source, 3)
    with pytest.raises(BadBackup, match=complaint):
        opened(spoil(await backed_up(source)))
