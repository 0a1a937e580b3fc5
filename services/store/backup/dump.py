"""Copies Redis into a backup while play goes on.

One script reads all of a family at one instant, except that of a stream it notes only the last id. A log is never
edited, so it can be read up to that id afterwards.
"""

from collections import defaultdict
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import closing
from tempfile import SpooledTemporaryFile
from typing import IO, Any, NamedTuple, get_args

from services.runtime import clock
from services.store import keys, streams, trash
from services.store.backup.file import Kind, Piece, StoreLayout, Writer
from services.store.backup.survey import lasting, lasting_keys
from services.store.database import Database, Script
from services.store.feeds import Feeds
from services.store.log import Log

ROWS = 200
"""In one piece. More than a head has fields, since a head must be restored all at once."""
SPOOLED_BYTES = 16 << 20

_READ = Script("""
local read = {
  string = function(key) return {redis.call('GET', key)} end,
  hash = function(key) return redis.call('HGETALL', key) end,
  list = function(key) return redis.call('LRANGE', key, 0, -1) end,
  set = function(key) return redis.call('SMEMBERS', key) end,
  zset = function(key) return redis.call('ZRANGE', key, 0, -1, 'WITHSCORES') end,
  stream = function(key) return {(redis.call('XREVRANGE', key, '+', '-', 'COUNT', 1)[1] or {'0-1'})[1]} end,
}
local found = {}
for _, key in ipairs(KEYS) do
  local kind = redis.call('TYPE', key).ok
  if kind ~= 'none' then found[#found + 1] = {key, kind, redis.call('PEXPIRETIME', key), read[kind](key)} end
end
return found
""")


class _Held(NamedTuple):
    """What a key held at one instant."""

    key: str
    type: Kind
    expires_ms: int | None
    values: list[bytes]


async def dump(db: Database, out: IO[bytes]) -> int:
    """Gives the number of encounters written."""
    loose, unlisted = await _survey(db)
    layout = StoreLayout.model_validate_json(await db.call("GET", keys.LAYOUT))
    with closing(Writer(out, clock.now(), layout)) as writer, SpooledTemporaryFile(SPOOLED_BYTES) as feeds:
        ids = await _dump_loose(db, loose, writer, feeds)
        count = sum([await _dump_family(db, id, unlisted, writer) for id in ids])
        feeds.seek(0)
        writer.add(feeds)  # Last, or a running worker would be woken for encounters that are not restored yet.
        writer.finish(count)
    return count


async def _dump_loose(db: Database, loose: list[list[str]], writer: Writer, feeds: IO[bytes]) -> list[str]:
    """Writes the keys outside any encounter, and gives the encounters' ids.

    The logs are read later, so nothing written here refers to a record that the backup lacks.
    """
    indexes, feed_keys = {keys.partition_key(partition, "encounters") for partition in db.partitions}, Feeds(db).all
    trashes = {keys.partition_key(partition, "trash") for partition in db.partitions}
    ids = []
    for together in loose:
        for held in await _read(db, together):
            if held.key in indexes:
                ids += sorted(id.decode() for id in held.values)
                continue
            if held.key in trashes:
                ids += [entry.decode().split()[0] for entry in held.values[::2]]
                continue
            write = feeds.writelines if held.key in feed_keys else writer.add
            async for piece in _pieces(db, held):
                write([piece.line()])
    return ids


async def _survey(db: Database) -> tuple[list[list[str]], dict[str, set[str]]]:
    """The keys outside any encounter, in groups that share a slot; and each encounter's that `keys` may not list."""
    loose = defaultdict(
        set, {p: {keys.partition_key(p, name) for name in get_args(keys.PartitionPart)} for p in db.partitions}
    )
    unlisted: dict[str, set[str]] = defaultdict(set)
    async for key, partition, encounter in lasting_keys(db):
        if not encounter:
            loose[partition or key].add(key)
        elif key not in keys.all_of(encounter) or key == keys.webhooks(encounter):  # Its id may be an API key's.
            unlisted[encounter].add(key)
    for id in unlisted:
        if keys.campaign_of(id) in unlisted[id]:  # Its seats may outlast it, even if it is purged while this runs.
            loose[keys.partition_of(id)] |= {keys.of(id, "seats"), *unlisted[id] - {keys.webhooks(id)}}
    for id in [id for id in unlisted if not await db.call("EXISTS", keys.of(id, "head"))]:
        # The id may be a webhook's. Its keys come and go as it works, and a scan can miss one.
        loose[keys.partition_of(id)] |= unlisted.pop(id) | {keys.outbox(id, part) for part in get_args(keys.OutboxPart)}
    return [sorted(filter(lasting, together)) for together in loose.values()], unlisted


async def _dump_family(db: Database, root: str, unlisted: dict[str, set[str]], writer: Writer) -> int:
    """Writes a family, and gives its size: 0 if `root` is a fork, which goes with its own root, or has been purged."""
    family, found = await _read_family(db, root, unlisted)
    if not family:
        return 0
    # An encounter exists once it has a head. With those last, a restore that is cut short shows no half of a fight.
    heads = {head: place for place, id in enumerate(reversed(family), 1) for head in _heads(id)}
    with SpooledTemporaryFile(SPOOLED_BYTES) as spool:
        for held in sorted([*found, _index_of(family, found)], key=lambda held: heads.get(held.key, 0)):
            async for piece in _pieces(db, held):
                spool.write(piece.line())
        if not await db.call("EXISTS", *_heads(root)):  # Purged meanwhile, so its logs may have broken off.
            return 0
        spool.seek(0)
        writer.add(spool)
    return len(family)


def _heads(id: str) -> tuple[str, str]:
    return keys.of(id, "head"), keys.of(id, "trashed_head")


def _index_of(family: list[str], found: list[_Held]) -> _Held:
    """What lists the family: among the encounters, or in the trash."""
    root, partition = family[0], keys.partition_of(family[0])
    for held in found:
        if held.key == keys.of(root, "trashed_head"):
            row = trash.index_row(root, dict(zip(held.values[::2], held.values[1::2], strict=True)))
            return _Held(keys.partition_key(partition, "trash"), "zset", None, row)
    return _Held(keys.partition_key(partition, "encounters"), "set", None, [id.encode() for id in family])


async def _read_family(db: Database, root: str, unlisted: dict[str, set[str]]) -> tuple[list[str], list[_Held]]:
    family = await Log(db).family(root)
    while family:
        names = dict.fromkeys(key for id in family for key in (*keys.all_of(id), *unlisted.get(id, ())))
        found = await _read(db, list(filter(lasting, names)))
        members = [id.decode() for held in found if held.key == keys.of(root, "family") for id in held.values]
        if members == family:
            return family, found
        family = members  # A fork was made meanwhile.
    return [], []


async def _read(db: Database, names: Sequence[str]) -> list[_Held]:
    found = await db.run(_READ, names)
    return [_Held(key.decode(), kind.decode(), at if at > 0 else None, values) for key, kind, at, values in found]


async def _pieces(db: Database, held: _Held) -> AsyncIterator[Piece]:
    offset = 0
    async for rows in _pages(db, held):
        yield Piece(key=held.key, type=held.type, offset=offset, expires_ms=held.expires_ms, rows=rows)
        offset += len(rows)


async def _pages(db: Database, held: _Held) -> AsyncIterator[list[list[bytes]]]:
    if held.type != "stream":
        for page in _cut(list(_cut(held.values, 2 if held.type in ("hash", "zset") else 1)), ROWS):
            yield page
        return
    async for page in streams.pages(db, held.key, "-", held.values[0], ROWS):
        yield page


def _cut(items: list[Any], size: int) -> Iterator[list[Any]]:
    return (items[at : at + size] for at in range(0, len(items), size))
