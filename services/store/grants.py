"""Seats and API keys. They are outside the game, so no rewind touches them, and only a hash of each token is kept."""

import asyncio
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

import orjson

from events.model import Model
from events.record import Author, Role
from services.store import keys
from services.store.database import Database, Script
from services.store.log_scripts import REVISE
from services.store.receipts import IdempotencyKey, put_once


class Grant(Model):
    id: str
    label: str | None
    granted_at: str
    granted_by: Author
    revoked_at: str | None = None
    revoked_by: Author | None = None
    token_hash: str


class ApiKey(Grant):
    pass


class Seat(Grant):
    encounter: str
    """Where it was granted. A fork made with `copy_seats` holds a copy, and so does a sequel."""
    role: Role
    combatants: tuple[str, ...]
    carried_from: str | None = None
    """On a sequel's copy: the first fight that it was carried from, where its label and its revocation are kept."""


class Place(NamedTuple):
    """Where one copy of a seat, or an API key, is stored."""

    key: str
    id: str


class Standing(NamedTuple):
    combatants: tuple[str, ...]


G = TypeVar("G", bound=Grant)

_REPLACE = Script("""
if redis.call('HGET', KEYS[1], ARGV[1]) ~= ARGV[2] then return end
redis.call('HDEL', KEYS[1], ARGV[1]) -- Even a full Redis finishes a script that begins by deleting.
redis.call('HSET', KEYS[1], ARGV[1], ARGV[3])
""")


_CHANGE_SEAT = Script(f"""{REVISE}
if redis.call('HGET', KEYS[1], ARGV[1]) ~= ARGV[2] then return 0 end
redis.call('HSET', KEYS[1], ARGV[1], ARGV[3])
if redis.call('EXISTS', KEYS[2]) == 1 then revise(KEYS[2]) end
return 1
""")
_CARRY_SEAT = Script("return redis.call('EXISTS', KEYS[2]) == 1 and redis.call('HSETNX', KEYS[1], ARGV[1], ARGV[2])")


class Grants:
    def __init__(self, db: Database) -> None:
        self.db = db

    async def add_seat(self, seat: Seat, idempotency: IdempotencyKey, result: str) -> None:
        entry = (keys.of(seat.encounter, "seats"), seat.id, seat.model_dump_json())
        await put_once(self.db, idempotency, seat.encounter, result, entry)

    async def seat(self, encounter: str, id: str) -> Seat | None:
        return await self._one(Seat, keys.of(encounter, "seats"), id)

    async def seats(self, encounter: str) -> list[Seat]:
        return await self._all(Seat, keys.of(encounter, "seats"))

    async def carry_seat(self, sequel: str, copy: Seat) -> None:
        await self.db.run(_CARRY_SEAT, _seating(sequel), copy.id, copy.model_dump_json())

    async def change_seat(self, encounter: str, id: str, change: Callable[[Seat], Seat]) -> None:
        """Changes the encounter's own copy, if it has one."""
        while stored := await self.db.call("HGET", keys.of(encounter, "seats"), id):
            changed = change(Seat.model_validate_json(stored)).model_dump_json()
            if await self.db.run(_CHANGE_SEAT, _seating(encounter), id, stored, changed):
                return

    async def revoke_seat(self, encounter: str, id: str, by: Author, time: str) -> bool:
        return await self._revoke(Seat, keys.of(encounter, "seats"), id, by, time)

    async def add_key(self, key: ApiKey, idempotency: IdempotencyKey, result: str) -> None:
        entry = (_api_keys_of(key.id), key.id, key.model_dump_json())
        await put_once(self.db, idempotency, keys.partition_of(key.id), result, entry)

    async def key(self, id: str) -> ApiKey | None:
        return await self._one(ApiKey, _api_keys_of(id), id)

    async def all_keys(self) -> list[ApiKey]:
        return await self._all(ApiKey, *map(_api_keys_of, self.db.partitions))

    async def revoke_key(self, id: str, by: Author, time: str) -> bool:
        return await self._revoke(ApiKey, _api_keys_of(id), id, by, time)

    async def standings(self, places: Iterable[Place]) -> dict[Place, Standing]:
        """Those that are neither revoked nor gone, in one trip."""
        asked: dict[str, list[str]] = {}
        for key, id in places:
            asked.setdefault(key, []).append(id)
        found = await asyncio.gather(*(self.db.call("HMGET", key, *ids) for key, ids in asked.items()))
        return {
            Place(key, id): Standing(tuple(grant.get("combatants", ())))
            for (key, ids), values in zip(asked.items(), found, strict=True)
            for id, stored in zip(ids, values, strict=True)
            if stored and not (grant := orjson.loads(stored))["revoked_at"]
        }

    async def _one(self, kind: type[G], key: str, id: str) -> G | None:
        stored = await self.db.call("HGET", key, id)
        return kind.model_validate_json(stored) if stored else None

    async def _all(self, kind: type[G], *hashes: str) -> list[G]:
        found = await asyncio.gather(*(self.db.call("HVALS", key) for key in hashes))
        grants = [kind.model_validate_json(stored) for values in found for stored in values]
        return sorted(grants, key=lambda grant: (grant.granted_at, grant.id))

    async def _revoke(self, kind: type[G], key: str, id: str, by: Author, time: str) -> bool:
        """False if there is no such grant. The first revocation is the one remembered."""
        while stored := await self.db.call("HGET", key, id):
            if (grant := kind.model_validate_json(stored)).revoked_at:
                return True
            await self.db.run(_REPLACE, [key], id, stored, grant.but(revoked_at=time, revoked_by=by).model_dump_json())
        return False


def seat_place(encounter: str, id: str) -> Place:
    return Place(keys.of(encounter, "seats"), id)


def api_key_place(id: str) -> Place:
    return Place(_api_keys_of(id), id)


def _seating(encounter: str) -> list[str]:
    return [keys.of(encounter, "seats"), keys.of(encounter, "head")]


def _api_keys_of(id: str) -> str:
    return keys.partition_key(keys.partition_of(id), "api_keys")
