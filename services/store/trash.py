"""Where a deleted family waits. Its heads are renamed, so that to everything else it is gone, and nothing is copied."""

import asyncio
from collections.abc import Mapping
from typing import NamedTuple

import orjson

from events.record import Author
from services.store import keys
from services.store.database import Database, Script
from services.store.encounter import HEAD_FIELDS, Encounter
from services.store.log import Log
from services.store.log_scripts import REVISE

KEPT_DAYS = 30
KEPT_MS = KEPT_DAYS * 24 * 3600 * 1000
EXPIRED_AT_ONCE = 20

_NAMES = (
    REVISE
    + """
local trash, family, encounters, list, owned, parked, feed, receipts = unpack(KEYS, 1, 8)
local earlier = {KEYS[9], KEYS[10]} -- The head of the fight before this one, in the trash or not.
local entry, root, first_member = ARGV[1], ARGV[5], 5
-- Each member of the family has five keys, from KEYS[11] on.
local function keys_of(at) return unpack(KEYS, 11 + 5 * (at - first_member), 15 + 5 * (at - first_member)) end
local root_head, trashed_root = keys_of(first_member)

local function relink(change)
  for _, head in ipairs(earlier) do
    local sequels = redis.call('HGET', head, 'next')
    if sequels then
      redis.call('HSET', head, 'next', (change(sequels)))
      revise(head)
    end
  end
end
"""
)
_DISCARD = Script(f"""{_NAMES}
local deleted_ms, deleted_by, even_if_full = unpack(ARGV, 2, 4)
if redis.call('EXISTS', root_head) == 0 then return 1 end
if redis.call('LLEN', family) ~= #ARGV - first_member + 1 then return 0 end
-- Even a full Redis finishes a script that begins by deleting.
if even_if_full == '1' then redis.call('ZREM', trash, entry) end
redis.call('ZADD', trash, deleted_ms, entry)
redis.call('HDEL', receipts, redis.call('HGET', root_head, 'receipt') or '')
redis.call('HSET', root_head, 'receipt', '', 'deleted_ms', deleted_ms, 'deleted_by', deleted_by)
for at = first_member, #ARGV do
  local id, head, trashed_head, seats, trashed_seats, campaign = ARGV[at], keys_of(at)
  redis.call('HSET', head, 'listed_ms', redis.call('ZSCORE', list, id) or '')
  redis.call('RENAME', head, trashed_head)
  if redis.call('EXISTS', campaign) == 0 and redis.call('EXISTS', seats) == 1 then
    redis.call('RENAME', seats, trashed_seats)
  end
  redis.call('SREM', encounters, id)
  redis.call('ZREM', list, id)
  redis.call('ZREM', owned, id)
  redis.call('HDEL', parked, id)
  redis.call('XADD', feed, '*', 'encounter', id, 'seq', 0)
end
relink(function(sequels) return string.gsub(sequels, ' ' .. root, '') end)
return 1
""")
_RESTORE = Script(f"""{_NAMES}
if redis.call('EXISTS', trashed_root) == 0 then return 1 end
if redis.call('LLEN', family) ~= #ARGV - first_member + 1 then return 0 end
for at = first_member, #ARGV do
  local id, head, trashed_head, seats, trashed_seats = ARGV[at], keys_of(at)
  redis.call('SADD', encounters, id)
  redis.call('RENAME', trashed_head, head)
  if redis.call('EXISTS', trashed_seats) == 1 then redis.call('RENAME', trashed_seats, seats) end
  local listed_ms = redis.call('HGET', head, 'listed_ms')
  if listed_ms ~= '' then
    redis.call('ZADD', list, listed_ms, id)
    redis.call('ZADD', owned, listed_ms, id)
  end
  redis.call('HDEL', head, 'listed_ms', 'deleted_ms', 'deleted_by')
  redis.call('XADD', feed, '*', 'encounter', id, 'seq', 0)
end
redis.call('ZREM', trash, entry)
relink(function(sequels) return sequels .. ' ' .. root end)
return 1
""")
_PURGE = Script("""
local trash, family, feed, fights, hosts = unpack(KEYS, 1, 5)
local entry, hosts_read, root = ARGV[1], tonumber(ARGV[2]), ARGV[3]
if not redis.call('ZSCORE', trash, entry) then return 1 end
if redis.call('LLEN', family) ~= #ARGV - 2 or redis.call('SCARD', hosts) ~= hosts_read then return 0 end
-- Even a full Redis finishes a script that begins by deleting, and this one is the way to make room.
redis.call('ZREM', trash, entry)
redis.call('LREM', fights, 0, root)
-- Two keys of each host come next. They stay for as long as the campaign has a fight.
local own_at, spared = 6 + 2 * hosts_read, {}
for at = 5, own_at - 1 do
  if redis.call('EXISTS', fights) == 1 then spared[KEYS[at]] = true else redis.call('UNLINK', KEYS[at]) end
end
for at = own_at, #KEYS do
  if not spared[KEYS[at]] then redis.call('UNLINK', KEYS[at]) end
end
for at = 3, #ARGV do redis.call('XADD', feed, '*', 'encounter', ARGV[at], 'seq', 0) end
return 1
""")


class Discarded(NamedTuple):
    """An entry of the trash, which is sorted by these."""

    deleted_ms: int
    root: str
    owner: str


class Trashed(NamedTuple):
    encounter: Encounter
    seq: int
    deleted_ms: int
    deleted_by: Author | None
    """Only a family's root has these two."""


class Trash:
    def __init__(self, db: Database) -> None:
        self.db, self._log = db, Log(db)

    async def discard(self, root: Encounter, by: Author | None, now_ms: int, *, even_if_full: bool = True) -> None:
        await self._move(_DISCARD, root, now_ms, orjson.dumps(by), int(even_if_full))

    async def restore(self, root: Encounter) -> None:
        await self._move(_RESTORE, root, "", "", "")

    async def purge(self, root: Encounter) -> None:
        """Deletes a family for good, whether or not it is in the trash."""
        await self.discard(root, None, 0)  # Should the rest fail, the next sweep finds it long overdue.
        partition, campaign = keys.partition_of(root.id), root.campaign
        shared = [_index(partition), keys.of(root.id, "family")]
        shared += [keys.partition_key(partition, "feed"), keys.fights(campaign), keys.hosts(campaign)]
        while family := await self._log.family(root.id):
            hosts = [id.decode() for id in await self.db.call("SMEMBERS", keys.hosts(campaign))]
            hosted = (key for id in hosts for key in (keys.of(id, "seats"), keys.campaign_of(id)))
            doomed = [*shared, *hosted, *(key for id in family for key in keys.all_of(id))]
            if await self.db.run(_PURGE, doomed, _entry(root), len(hosts), *family):
                return

    async def get(self, id: str) -> Trashed | None:
        names = ("seq", "deleted_ms", "deleted_by", *HEAD_FIELDS)
        seq, deleted_ms, by, *fields = await self.db.call("HMGET", keys.of(id, "trashed_head"), *names)
        if not seq:
            return None
        return Trashed(Encounter.decode(id, *fields), int(seq), int(deleted_ms or 0), orjson.loads(by or "null"))

    async def holds(self, id: str) -> bool:
        return bool(await self.db.call("EXISTS", keys.of(id, "trashed_head")))

    async def listed(self, owner: str | None) -> list[Discarded]:
        """The latest first."""
        return sorted((each for each in await self._until("+inf", -1) if owner in (None, each.owner)), reverse=True)

    async def expired(self, now_ms: int) -> list[Discarded]:
        return await self._until(now_ms - KEPT_MS, EXPIRED_AT_ONCE)

    async def _until(self, last_ms: int | str, count: int) -> list[Discarded]:
        query = ("-inf", last_ms, "WITHSCORES", "LIMIT", 0, count)
        found = await asyncio.gather(*(self.db.call("ZRANGEBYSCORE", _index(p), *query) for p in self.db.partitions))
        pairs = (pair for flat in found for pair in zip(flat[::2], flat[1::2], strict=True))
        return [Discarded(int(float(time)), *entry.decode().split()) for entry, time in pairs]

    async def _move(self, script: Script, root: Encounter, *args: str | bytes | int) -> None:
        partition = keys.partition_of(root.id)
        earlier = root.previous["id"] if root.previous else keys.new_id(partition)
        shared = [_index(partition), keys.of(root.id, "family"), keys.partition_key(partition, "encounters")]
        shared += [keys.partition_key(partition, "list"), keys.owned_list(partition, root.owner)]
        shared += [keys.partition_key(partition, "parked"), keys.partition_key(partition, "feed")]
        shared += [keys.receipts(partition), keys.of(earlier, "head"), keys.of(earlier, "trashed_head")]
        while family := await self._log.family(root.id):  # Try again if a fork was made meanwhile.
            own = (key for id in family for key in _moved(id))
            if await self.db.run(script, [*shared, *own], _entry(root), *args, *family):
                return


def index_row(root: str, trashed_head: Mapping[bytes, bytes]) -> list[bytes]:
    """The member and the score that list a family in the trash, for a backup."""
    return [_entry(Encounter.decode(root, trashed_head[b"encounter"])).encode(), trashed_head[b"deleted_ms"]]


def _index(partition: str) -> str:
    return keys.partition_key(partition, "trash")


def _entry(root: Encounter) -> str:
    return f"{root.id} {root.owner}"


def _moved(id: str) -> list[str]:
    parts: tuple[keys.Part, ...] = ("head", "trashed_head", "seats", "trashed_seats")
    return [*(keys.of(id, part) for part in parts), keys.campaign_of(id)]
