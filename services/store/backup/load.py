"""Copies a backup into Redis. It only ever adds, so doing it again spoils nothing, even if play has begun meanwhile."""

from collections.abc import Iterable, Iterator

from redis.crc import key_slot

from projections.fold.moment import VERSION
from services.store import keys
from services.store.backup.file import Backup, Piece
from services.store.backup.survey import lasting_keys
from services.store.database import Arg, Database, Script
from services.store.feeds import Feeds
from services.store.rebuilds import Rebuilds

BATCH_BYTES = 1 << 20


class Occupied(Exception):
    """The message finishes a sentence that begins with the Redis's name."""


_ADD = Script("""
local add = {
  string = function(key, _, value) redis.call('SET', key, value, 'NX') end,
  hash = function(key, _, field, value) redis.call('HSETNX', key, field, value) end,
  set = function(key, _, member) redis.call('SADD', key, member) end,
  zset = function(key, _, member, score) redis.call('ZADD', key, 'NX', score, member) end,
  list = function(key, place, value) if redis.call('LLEN', key) == place then redis.call('RPUSH', key, value) end end,
  stream = function(key, _, ...)
    local failure = redis.pcall('XADD', key, ...).err
    if failure and not failure:find('equal or smaller') then error({err = failure}) end
  end,
}
local at = 1
for _, key in ipairs(KEYS) do
  local kind, offset, rows, expires = unpack(ARGV, at, at + 3)
  at = at + 4
  for place = tonumber(offset), offset + rows - 1 do
    local last = at + ARGV[at]
    add[kind](key, place, unpack(ARGV, at + 1, last))
    at = last + 1
  end
  if expires ~= '' then redis.call('PEXPIREAT', key, expires, 'NX') end
end
""")


async def load(db: Database, backup: Backup) -> None:
    await _mark_restoring(db, backup)
    await db.call("SET", keys.LAYOUT, backup.header.layout.model_dump_json())
    await db.read_layout()
    for batch in _batches(backup.pieces()):  # One at a time: none may land after one that failed.
        await db.run(_ADD, [piece.key for piece in batch], *(arg for piece in batch for arg in _arguments(piece)))
    await Rebuilds(db).owe_all_for(VERSION)
    await db.call("DEL", keys.RESTORING)


async def _mark_restoring(db: Database, backup: Backup) -> None:
    """Marks Redis as this backup's, until the restore is complete."""
    mark = f"{backup.header.made_at} {backup.trailer.sha256}".encode()
    if not await db.is_restoring():
        async for name in lasting_keys(db):
            if name.key not in Feeds(db).all:  # A worker makes those as it starts.
                raise Occupied("already holds fights or API keys. Restore into an empty Redis, or a new --data-dir.")
        await db.call("SET", keys.RESTORING, mark, "NX")
    if (there := await db.call("GET", keys.RESTORING)) not in (mark, None):
        made_at = there.decode().split()[0]
        raise Occupied(f"holds part of another backup, made at {made_at}. Finish restoring that one, or start afresh.")


def _batches(pieces: Iterable[Piece]) -> Iterator[list[Piece]]:
    """Runs of pieces that one script can write."""
    batch: list[Piece] = []
    size = 0
    for piece in pieces:
        if batch and (size > BATCH_BYTES or key_slot(piece.key.encode()) != key_slot(batch[0].key.encode())):
            yield batch
            batch, size = [], 0
        batch.append(piece)
        size += sum(len(value) for row in piece.rows for value in row)
    if batch:
        yield batch


def _arguments(piece: Piece) -> Iterator[Arg]:
    yield from (piece.type, piece.offset, len(piece.rows), piece.expires_ms or "")
    for row in piece.rows:
        yield len(row)
        yield from row
