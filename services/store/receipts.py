"""Idempotency: a request that comes again with the same key is answered again, and not carried out again.

A write stores a receipt in the same script as its data. The receipt holds a fingerprint of the request, and a short
result from which the answer can be made again, such as a seq or an id.
"""

import base64
import hashlib
import random
from typing import NamedTuple, Self

from rules.refusals import Refusal
from services.store import keys
from services.store.database import Arg, Database, Script
from services.store.errors import Gone


class Repeated(Exception):
    """This request has been carried out before, with this result. `Receipts.once` catches it."""

    def __init__(self, result: str) -> None:
        self.result = result


class KeyReused(Exception):
    """The key belongs to a request with another body."""


class IdempotencyKey(NamedTuple):
    """A request's `Idempotency-Key`, made particular to its caller and its route."""

    field: str
    """Where its receipt is kept, in a hash of receipts. Empty if the request has no key."""
    fingerprint: str
    """A digest of the request's body."""

    @classmethod
    def of(cls, caller: str, route: str, key: str, body: bytes) -> Self:
        return cls(_digest(f"{caller}\n{route}\n{key}".encode(), 15), _digest(body, 12))

    def receipt(self, result: str) -> str:
        return f"{self.fingerprint} {result}"

    def check(self, receipt: bytes | None) -> None:
        """Raises `Repeated` or `KeyReused` if there is a receipt."""
        if receipt:
            fingerprint, _, result = receipt.decode().partition(" ")
            raise Repeated(result) if fingerprint == self.fingerprint else KeyReused()


NO_KEY = IdempotencyKey("", "")


class Once:
    """Guards one write. If the request is a repeat the block ends quietly, with `repeated` and `result` set."""

    def __init__(self, db: Database, idempotency: IdempotencyKey, scope: str, result: str) -> None:
        self._db, self._idempotency, self._scope = db, idempotency, scope
        self.result, self.repeated = result, False

    async def check(self) -> None:
        """Ends the block now if the request is a repeat. Only saves work: the write itself checks again."""
        if field := self._idempotency.field:
            self._idempotency.check(await self._db.call("HGET", keys.receipts(self._scope), field))

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if isinstance(error, Refusal):  # The request's own first try may be why it is refused.
            try:
                await self.check()
            except Repeated as repeated:
                error = repeated
        if isinstance(error, Repeated):
            self.result, self.repeated = error.result, True
        return self.repeated


class Receipts:
    """A scope says where a receipt is kept: with an encounter, given by its id, or else with a partition."""

    def __init__(self, db: Database) -> None:
        self.db = db

    def once(self, idempotency: IdempotencyKey, scope: str, result: str = "") -> Once:
        """Put each keyed write, with the checks that may refuse it, in `async with receipts.once(...)`."""
        return Once(self.db, idempotency, scope, result)

    def new_id(self, idempotency: IdempotencyKey) -> str:
        """An id for something with no parent. The key picks the partition, so a retry finds its receipt there."""
        return keys.new_id(random.Random(idempotency.field or None).choice(self.db.partitions))

    async def add(self, idempotency: IdempotencyKey, encounter: str, result: str) -> None:
        """For a request that stores nothing but its receipt."""
        if idempotency.field:
            entry = (keys.receipts(encounter), idempotency.field, idempotency.receipt(result))
            await put_once(self.db, idempotency, encounter, result, entry)


_PUT_ONCE = Script("""
local receipt = redis.call('HGET', KEYS[1], ARGV[1])
if receipt then return receipt end
if KEYS[3] and redis.call('EXISTS', KEYS[3]) == 0 then return 0 end
redis.call('HSET', KEYS[2], ARGV[3], ARGV[4])
if ARGV[1] ~= '' then redis.call('HSET', KEYS[1], ARGV[1], ARGV[2]) end
return 1
""")


async def put_once(
    db: Database, idempotency: IdempotencyKey, scope: str, result: str, entry: tuple[str, str, Arg]
) -> None:
    """Sets one field of a hash, with its receipt. Raises `Gone` if the scope is an encounter that has been deleted."""
    key, field, value = entry
    head = [keys.of(scope, "head")] if keys.is_id(scope) else []
    receipt = (idempotency.field, idempotency.receipt(result))
    raise_unless_written(
        idempotency, await db.run(_PUT_ONCE, [keys.receipts(scope), key, *head], *receipt, field, value)
    )


def raise_unless_written(idempotency: IdempotencyKey, reply: int | bytes) -> None:
    """A keyed script replies 1 if it wrote, 0 if its subject is gone, or else with the earlier receipt."""
    if isinstance(reply, bytes):
        idempotency.check(reply)
    elif not reply:
        raise Gone


def _digest(data: bytes, size: int) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()[:size]).decode()
