"""Saved sheets: one hash for the admin, and one for each API key."""

from collections.abc import Sequence

import orjson
from typing_extensions import TypedDict

from events.model import Json
from rules.refusals import Malformed
from services.store import keys
from services.store.database import Database, Script
from services.store.receipts import NO_KEY, IdempotencyKey, raise_unless_written

MAX_SHEETS, MAX_MIB = 2000, 4


class SavedSheet(TypedDict):
    system: str
    id: str
    sheet: Json
    """As it was given."""


_SAVE = Script("""
local receipt = redis.call('HGET', KEYS[2], ARGV[1])
if receipt then return receipt end
local sizes, count, bytes = {}, 0, 0
for _, field in ipairs(redis.call('HKEYS', KEYS[1])) do sizes[field] = redis.call('HSTRLEN', KEYS[1], field) end
for at = 5, #ARGV, 2 do sizes[ARGV[at]] = #ARGV[at + 1] end
for _, size in pairs(sizes) do count, bytes = count + 1, bytes + size end
if count > tonumber(ARGV[3]) or bytes > tonumber(ARGV[4]) then return -1 end
redis.call('HSET', KEYS[1], unpack(ARGV, 5))
if ARGV[1] ~= '' then redis.call('HSET', KEYS[2], ARGV[1], ARGV[2]) end
return 1
""")


class SavedSheets:
    """An owner is `admin`, or the id of an API key."""

    def __init__(self, db: Database) -> None:
        self.db = db

    async def save(self, owner: str, sheets: Sequence[SavedSheet], idempotency: IdempotencyKey = NO_KEY) -> None:
        """All or none. Each takes the place of any with its id."""
        entries = (part for each in sheets for part in (_field(each["system"], each["id"]), orjson.dumps(each)))
        touched = [keys.saved_sheets(owner), keys.receipts(keys.home_of(owner))]
        receipt = (idempotency.field, idempotency.receipt(""))
        if (reply := await self.db.run(_SAVE, touched, *receipt, MAX_SHEETS, MAX_MIB * 2**20, *entries)) == -1:
            detail = f"A token may save {MAX_SHEETS:,} sheets, of {MAX_MIB} MiB in all: delete some first."
            raise Malformed("limit_exceeded", detail)
        raise_unless_written(idempotency, reply)

    async def find(self, owner: str, system: str, ids: Sequence[str]) -> dict[str, SavedSheet]:
        """By id, without those that there are not."""
        found = await self.db.call("HMGET", keys.saved_sheets(owner), *(_field(system, id) for id in ids))
        return {id: orjson.loads(stored) for id, stored in zip(ids, found, strict=True) if stored}

    async def ids(self, owner: str, system: str) -> list[str]:
        fields = (field.decode().rpartition("/") for field in await self.db.call("HKEYS", keys.saved_sheets(owner)))
        return [id for its_system, _, id in fields if its_system == system]

    async def all(self, owner: str) -> list[SavedSheet]:
        """By system, and then by id."""
        sheets: list[SavedSheet] = list(map(orjson.loads, await self.db.call("HVALS", keys.saved_sheets(owner))))
        return sorted(sheets, key=lambda each: (each["system"], each["id"]))

    async def delete(self, owner: str, system: str, id: str) -> bool:
        """False if there is no such sheet."""
        return bool(await self.db.call("HDEL", keys.saved_sheets(owner), _field(system, id)))

    async def delete_all(self, owner: str) -> None:
        await self.db.call("UNLINK", keys.saved_sheets(owner))


def _field(system: str, id: str) -> str:
    return f"{system}/{id}"
