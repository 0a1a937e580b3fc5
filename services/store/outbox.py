"""What one webhook still owes, and what it has tried.

An outbox holds no messages, only a lane for each encounter: a cursor into the log, the head that it was told of, and
when it is next due. A redelivery is a lane of its own, one record long. One job at a time holds the outbox's lease,
and only that job moves a cursor. All of it is in the webhook's partition, wherever its encounters are.
"""

import asyncio
import math
from typing import Any, Literal, NamedTuple, Self, get_args

from events.model import Model
from services.store import keys
from services.store import outbox_scripts as scripts
from services.store.database import Arg, Database, Script
from services.store.encounter import Position
from services.store.receipts import IdempotencyKey, raise_unless_written
from services.store.webhooks import WebhookRef, Webhooks

ATTEMPTS_KEPT = 200
DUE_AT_ONCE = 100

Stopped = Literal["disabled", "revoked"]


class Cursor(NamedTuple):
    seq: int
    """Every record up to this one has been delivered."""
    part: int = 0
    """How many parts of the next record have been delivered, if it is too long for one message."""
    failures: int = 0
    hash: str = ""
    """Of the last record that has gone out, whole or in part, if that is known."""
    time: str = ""
    """Of the last record in the log when that one was read."""

    @property
    def sent(self) -> Position:
        return Position(self.seq + bool(self.part), self.hash)

    def encode(self) -> str:
        return _words(self)

    @classmethod
    def decode(cls, stored: bytes) -> Self:
        seq, part, failures, *last = stored.decode().split()
        return cls(int(seq), int(part), int(failures), *last)


class Lane(NamedTuple):
    name: str
    """The encounter's id; for a redelivery, `encounter:seq`."""
    cursor: Cursor
    head: Position
    """The record that it was last told of."""
    end: Position | None = None
    """The record that it must reach, which the job that took it reads from the log."""

    @property
    def encounter(self) -> str:
        return self.name.partition(":")[0]

    @property
    def redelivery(self) -> bool:
        return ":" in self.name

    @classmethod
    def decode(cls, name: bytes, cursor: bytes, head: bytes) -> Self:
        seq, _, hash = head.decode().partition(" ")
        return cls(name.decode(), Cursor.decode(cursor), Position(int(seq), hash))


class Attempt(Model):
    message: str
    encounter: str
    seq: int
    redelivery: bool
    time: str
    status: Literal["delivered", "retrying", "failed"]
    http_status: int | None
    error: str | None


class LaneUpdate(NamedTuple):
    """Where a lane stands after a try."""

    cursor: Cursor
    attempt: Attempt | None = None
    wait: float | None = 0
    """Seconds until the lane is due again. None stalls it until it is resumed."""
    rest: float = 0
    """Seconds in which the whole webhook sends nothing."""


class Outboxes:
    def __init__(self, db: Database, webhooks: Webhooks) -> None:
        self.db, self._webhooks = db, webhooks

    def of(self, ref: WebhookRef) -> "Outbox":
        return Outbox(self.db, self._webhooks, ref)

    async def due(self) -> list[WebhookRef]:
        """The webhooks that have something to send now."""
        per_partition = (keys.partition_key(partition, "webhooks_due") for partition in self.db.partitions)
        found = await asyncio.gather(*(self.db.run(scripts.DUE, [key], DUE_AT_ONCE) for key in per_partition))
        return [WebhookRef.decode(stored) for refs in found for stored in refs]


class Outbox:
    def __init__(self, db: Database, webhooks: Webhooks, ref: WebhookRef) -> None:
        self.db, self._webhooks, self.ref = db, webhooks, ref

    async def owe(self, encounter: str, head: Position, start: int | None = None) -> str:
        """Notes that the log has reached `head`.

        Gives `ask` if a job is wanted now, `unstarted` if the lane is new and needs `start`, or `nothing`.
        """
        beginning = () if start is None else (Cursor(start).encode(),)
        return str((await self._run(scripts.OWE, encounter, _words(head), *beginning)).decode())

    async def take(self, token: str, lease: float, count: int) -> list[Lane] | None:
        """Takes or renews the lease, and gives the lanes that are due. None if this job may not send."""
        lanes = await self._run(scripts.TAKE, token, _ms(lease), count)
        return None if lanes is None else [Lane.decode(*lane) for lane in lanes]

    async def settle(self, token: str, lane: Lane, update: LaneUpdate) -> bool:
        """Moves the lane by compare-and-set. False if that fails, or if the webhook is now stopped or resting."""
        cursor, attempt, wait, rest = update
        reached = _words(lane.end) if lane.end and cursor.seq >= lane.end.seq else ""
        move = (lane.name, lane.cursor.encode(), cursor.encode(), _words(lane.head), reached)
        times = ("" if wait is None else _ms(wait), _ms(rest))
        tried = attempt.model_dump_json() if attempt else ""
        return bool(await self._run(scripts.SETTLE, token, *move, *times, tried, ATTEMPTS_KEPT))

    async def release(self, token: str) -> float | None:
        """Gives the seconds until a job is next wanted, if one is."""
        wait = await self._run(scripts.RELEASE, token)
        return None if wait is None else wait / 1000

    async def stop(self, why: Stopped) -> None:
        await self._run(scripts.STOP, why)

    async def resume(self, idempotency: IdempotencyKey, scope: str) -> None:
        """Makes every lane due now, and resets its count of failures."""
        await self._once(scripts.RESUME, idempotency, scope)

    async def redeliver(self, encounter: str, seq: int, idempotency: IdempotencyKey, scope: str) -> None:
        await self._once(scripts.REDELIVER, idempotency, scope, f"{encounter}:{seq}", seq, Cursor(seq - 1).encode())

    async def pause(self, encounter: str) -> None:
        """Owes nothing for the encounter until it is next told to, and then goes on from its cursor."""
        await self._run(scripts.PAUSE, encounter)

    async def forget(self, encounter: str) -> None:
        await self._run(scripts.FORGET, encounter)

    async def remove(self) -> None:
        """Deletes the outbox and its webhook."""
        lanes = await self._run(scripts.REMOVE)
        encounters = {lane.decode().partition(":")[0] for lane in lanes}
        await asyncio.gather(*(self._webhooks.drop_follower(encounter, self.ref) for encounter in encounters))

    async def stopped(self) -> str | None:
        why = await self.db.call("HGET", self._key("state"), "stopped")
        return why.decode() if why else None

    async def cursor(self, encounter: str) -> Cursor | None:
        stored = await self.db.call("HGET", self._key("cursors"), encounter)
        return Cursor.decode(stored) if stored else None

    async def behind(self, count: int) -> list[tuple[Lane, float]]:
        """The lanes that owe something, each with when it is due in milliseconds. Stalled ones are first, at `inf`."""
        if not (owed := await self.db.call("ZREVRANGE", self._key("owed"), 0, count - 1, "WITHSCORES")):
            return []
        names = owed[::2]
        cursors, heads, rest_until = await asyncio.gather(
            self.db.call("HMGET", self._key("cursors"), *names),
            self.db.call("HMGET", self._key("heads"), *names),
            self.db.call("HGET", self._key("state"), "rest_until"),
        )
        rows = zip(names, cursors, heads, map(float, owed[1::2]), strict=True)
        return [(Lane.decode(*lane), max(due, float(rest_until or 0))) for *lane, due in rows if all(lane)]

    async def attempts(self) -> list[Attempt]:
        """Newest first."""
        return [Attempt.model_validate_json(a) for a in await self.db.call("LRANGE", self._key("attempts"), 0, -1)]

    def _key(self, part: keys.OutboxPart) -> str:
        return keys.outbox(self.ref.id, part)

    async def _run(self, script: Script, *args: Arg, more_keys: tuple[str, ...] = ()) -> Any:
        shared = (keys.webhooks(self.ref.scope), keys.partition_key(keys.partition_of(self.ref.id), "webhooks_due"))
        own = map(self._key, get_args(keys.OutboxPart))
        return await self.db.run(script, [*shared, *own, *more_keys], self.ref.id, str(self.ref), *args)

    async def _once(self, script: Script, idempotency: IdempotencyKey, scope: str, *args: Arg) -> None:
        receipt = (idempotency.field, idempotency.receipt(""))
        raise_unless_written(idempotency, await self._run(script, *receipt, *args, more_keys=(keys.receipts(scope),)))


def _words(fields: tuple[int | str, ...]) -> str:
    return " ".join(map(str, fields)).rstrip()


def _ms(seconds: float) -> int:
    return math.ceil(seconds * 1000)
