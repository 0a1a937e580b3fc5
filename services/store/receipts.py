"""Idempotency keys. A receipt holds a fingerprint of the request and just enough to make the answer again."""

import base64
import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from services.store.database import Arg, Database, Script


class Repeated(Exception):
    """This request has been carried out before, with this result."""

    def __init__(self, result: str) -> None:
        self.result = result


class KeyReused(Exception):
    """The key belongs to another request."""


class Gone(Exception):
    """The encounter does not exist, or has just been deleted."""


def _short(data: bytes, size: int) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()[:size]).decode()


class IdempotencyKey(NamedTuple):
    """A request's claim on its idempotency key."""

    field: str
    fingerprint: str

    @classmethod
    def of(cls, caller: str, route: str, key: str, body: bytes) -> "IdempotencyKey":
        return cls(_short(f"{caller}\n{route}\n{key}".encode(), 15), _short(body, 12))

    def receipt(self, result: str | int) -> str:
        return f"{self.fingerprint} {result}"

    def check(self, receipt: bytes | None) -> None:
        """Raises `Repeated` or `KeyReused`, if the key has a receipt."""
        if receipt:
            fingerprint, _, result = receipt.decode().partition(" ")
            raise Repeated(result) if fingerprint == self.fingerprint else KeyReused()

    async def check_in(self, db: Database, receipts: str) -> None:
        if self.field:
            self.check(await db.call("HGET", receipts, self.field))


NO_KEY = IdempotencyKey("", "")

_PUT_ONCE = Script("""
local receipt = redis.call('HGET', KEYS[1], ARGV[1])
if receipt then return receipt end
if KEYS[3] and redis.call('EXISTS', KEYS[3]) == 0 then return 0 end
redis.call('HSET', KEYS[2], ARGV[3], ARGV[4])
if ARGV[1] ~= '' then redis.call('HSET', KEYS[1], ARGV[1], ARGV[2]) end
return 1
""")


async def put_once(
    db: Database,
    idempotency: IdempotencyKey,
    receipts: str,
    result: str,
    entry: tuple[str, str, Arg],
    needs: Sequence[str] = (),
) -> None:
    """Sets one field of a hash, with its receipt, unless the request is a repeat or the key in `needs` is gone."""
    key, field, value = entry
    outcome = await db.run(
        _PUT_ONCE, [receipts, key, *needs], idempotency.field, idempotency.receipt(result), field, value
    )
    if outcome == 0:
        raise Gone
    if outcome != 1:
        idempotency.check(outcome)
