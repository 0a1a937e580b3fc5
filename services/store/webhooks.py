"""Which webhooks there are. What each one owes is in its `Outbox`."""

import asyncio
from typing import Literal, NamedTuple, Self

from pydantic import Field

from events.model import Model
from events.record import Author, Role
from services.store import keys
from services.store.database import Database, Script
from services.store.errors import Gone
from services.store.feeds import BATCH, Feeds, wakeups
from services.store.receipts import IdempotencyKey, put_once

Format = Literal["json", "discord"]


class WebhookRef(NamedTuple):
    """Where a webhook is stored."""

    scope: str
    """Its encounter; or the API key, or `admin`, whose encounters it follows."""
    id: str

    def __str__(self) -> str:
        return f"{self.scope}:{self.id}"

    @classmethod
    def decode(cls, stored: bytes) -> Self:
        return cls(*stored.decode().split(":"))


class Webhook(Model):
    id: str
    encounter: str | None
    """None if it follows all of its maker's."""
    url: str = Field(repr=False)
    secret: str = Field(repr=False)
    format: Format
    role: Role
    combatants: tuple[str, ...]
    label: str | None
    created_at: str
    created_by: Author
    seat_at: str | None = None
    """If a seat made it, the encounter that granted the seat."""
    after: int | None = None
    """For one encounter: the record that it starts after."""
    forks: bool = False
    view: bool = False
    feeds: dict[str, str] = Field(default_factory=dict)
    """For all encounters: where each partition's feed ended when it was made."""
    carried_from: str | None = None
    """In a sequel: the id that this webhook had in the fight where it was made."""

    @property
    def first_id(self) -> str:
        return self.carried_from or self.id

    @property
    def ref(self) -> WebhookRef:
        return WebhookRef(self.encounter or self.created_by["seat"], self.id)


_ADD_FOLLOWER = Script("return redis.call('EXISTS', KEYS[1]) == 1 and redis.call('SADD', KEYS[2], ARGV[1]) or -1")


class Webhooks:
    def __init__(self, db: Database, feeds: Feeds) -> None:
        self.db, self._feeds = db, feeds

    async def add(self, webhook: Webhook, idempotency: IdempotencyKey) -> None:
        scope = webhook.ref.scope
        entry = (keys.webhooks(scope), webhook.id, webhook.model_dump_json())
        await put_once(self.db, idempotency, receipt_scope(scope, webhook.encounter), webhook.id, entry)

    async def get(self, ref: WebhookRef) -> Webhook | None:
        stored = await self.db.call("HGET", keys.webhooks(ref.scope), ref.id)
        return Webhook.model_validate_json(stored) if stored else None

    async def of(self, *scopes: str) -> list[Webhook]:
        """Oldest first, in one trip to Redis."""
        found = await asyncio.gather(*(self.db.call("HVALS", keys.webhooks(scope)) for scope in scopes))
        webhooks = [Webhook.model_validate_json(stored) for values in found for stored in values]
        return sorted(webhooks, key=lambda webhook: (webhook.created_at, webhook.id))

    async def feed_ends(self) -> dict[str, str]:
        feeds = [keys.partition_key(partition, "feed") for partition in self.db.partitions]
        ends = (await self._feeds.ends(feeds)).values()
        return {partition: end for partition, end in zip(self.db.partitions, ends, strict=True) if end != "0"}

    async def start(self, webhook: Webhook, encounter: str) -> int | None:
        """The record that the webhook starts after, or None if nothing has been written since it was made.

        It compares feed entry ids, since two machines' clocks may differ. For an encounter that is idle or new, the
        head has the ids. Otherwise the feed is searched: it keeps each entry until a worker has handled it.
        """
        if webhook.encounter:
            return webhook.after
        partition = keys.partition_of(encounter)
        feed, seen = keys.partition_key(partition, "feed"), webhook.feeds.get(partition, "0-0")
        head = keys.of(encounter, "head")
        made_seq, made, last = await self.db.call("HMGET", head, "made_seq", "made_entry", "last_entry")
        if not last or _place(last.decode()) <= _place(seen):
            return None
        if _place(made.decode()) > _place(seen):
            return int(made_seq) - 1
        while page := wakeups(feed, await self.db.call("XRANGE", feed, f"({seen}", "+", "COUNT", BATCH)):
            for wakeup in page:
                if wakeup.encounter == encounter and wakeup.seq:
                    return wakeup.seq - 1
            seen = page[-1].entry
        return None

    async def add_follower(self, encounter: str, ref: WebhookRef) -> None:
        if await self.db.run(_ADD_FOLLOWER, [keys.of(encounter, "head"), keys.followers(encounter)], str(ref)) < 0:
            raise Gone

    async def followers(self, encounter: str) -> list[WebhookRef]:
        """The webhooks whose outboxes know of the encounter."""
        return [WebhookRef.decode(stored) for stored in await self.db.call("SMEMBERS", keys.followers(encounter))]

    async def drop_follower(self, encounter: str, ref: WebhookRef) -> None:
        await self.db.call("SREM", keys.followers(encounter), str(ref))


def _place(entry: str) -> tuple[int, ...]:
    return tuple(map(int, entry.split("-")))


def receipt_scope(scope: str, encounter: str | None) -> str:
    """Where the receipts of requests about these webhooks are kept."""
    return encounter or keys.home_of(scope)
