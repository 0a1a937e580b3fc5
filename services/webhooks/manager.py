"""Creating, reading, resuming and deleting the webhooks of one encounter, or of one owner."""

import asyncio
from typing import Annotated

from pydantic import Field, StringConstraints

from events.actions import example
from events.model import Count, Flag, Id, Input, Label, Positive
from events.record import Role
from events.sheets import MAX_COMBATANTS
from rules.common.gate import check_name
from rules.refusals import Malformed
from services.access.callers import SEE_EVERYTHING, Caller
from services.core import Core
from services.encounters.history import LoadedEncounter
from services.runtime import clock
from services.runtime.problems import Problem
from services.store import keys
from services.store.outbox import Cursor, Outbox
from services.store.receipts import IdempotencyKey, Once
from services.store.webhooks import Format, Webhook, WebhookRef, receipt_scope
from services.webhooks import reports
from services.webhooks.formats import message_id
from services.webhooks.hooks import enqueue_delivery
from services.webhooks.makers import is_revoked
from services.webhooks.signing import new_secret
from services.webhooks.targets import check_url

MAX_WEBHOOKS = 10


class NewWebhook(Input):
    model_config = example(url="https://bot.example/fracas", role="gm", label="The guild's bot")
    url: Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000)]
    format: Format = "json"
    role: Role = "spectator"
    """Whose view of the records is sent."""
    combatants: tuple[Id, ...] = Field(default=(), max_length=MAX_COMBATANTS)
    """A player's own."""
    view: Flag = False
    """Whether each message in JSON also has `awaited` and `view`, as just after its record."""
    label: Label | None = None


class NewEncounterWebhook(NewWebhook):
    after: Count | None = None
    """The record to start after; 0 sends the whole log. By default, the last one."""


class NewOwnerWebhook(NewWebhook):
    forks: Flag | None = None
    """Whether forks are followed too. A what-if can give secrets away, so by default only for a GM or an auditor."""


class Redelivery(Input):
    model_config = example(seq=3)
    encounter: Id | None = None
    """Needed if the webhook follows more than one."""
    seq: Positive


class WebhookManager:
    """With `latest`, for that encounter's webhooks; without, for those that follow all of the caller's."""

    def __init__(self, core: Core, caller: Caller, latest: LoadedEncounter | None = None) -> None:
        self._core, self._caller, self._latest, self._webhooks = core, caller, latest, core.webhooks
        self._encounter = latest.encounter.id if latest else None
        self._scope = self._encounter or caller.id
        self._receipt_scope = receipt_scope(self._scope, self._encounter)

    async def create(self, asked: NewWebhook, idempotency: IdempotencyKey) -> tuple[reports.MadeWebhook, bool]:
        """The webhook with its secret, and whether this is a repeat."""
        async with self._once(idempotency) as once:
            self._check(asked, len(await self._webhooks.of(self._scope)))
            webhook = await self._made(asked)
            await self._webhooks.add(webhook, idempotency)
        if once.repeated:
            webhook = await self._find(once.result)
        if self._encounter:  # There may be records after `after` already.
            await self._core.feeds.wake(self._encounter)
        return reports.MadeWebhook(**dict(reports.as_made(webhook)), secret=webhook.secret), once.repeated

    async def listed(self) -> reports.WebhookList:
        views = await asyncio.gather(*(reports.as_now(self._core, w) for w in await self._webhooks.of(self._scope)))
        return {"webhooks": views}

    async def delete(self, id: str) -> None:
        """With its copies in the other fights of the campaign."""
        webhook, core = await self._find(id), self._core
        fights = await core.campaigns.fights(self._latest.encounter.campaign) if self._latest else []
        copies = [each.ref for each in await self._webhooks.of(*fights) if each.first_id == webhook.first_id]
        for ref in [*(ref for ref in copies if ref != webhook.ref), webhook.ref]:
            await core.outboxes.of(ref).remove()

    async def deliveries(self, id: str) -> reports.Deliveries:
        attempts = await self._core.outboxes.of((await self._find(id)).ref).attempts()
        return {"deliveries": reports.deliveries(attempts)}

    async def resume(self, id: str, idempotency: IdempotencyKey) -> tuple[reports.Resumed, bool]:
        outbox = await self._live_outbox(id)
        async with self._once(idempotency) as once:
            await outbox.resume(idempotency, self._receipt_scope)
            await enqueue_delivery(self._core, outbox.ref)
        return {"id": id, "status": "active"}, once.repeated

    async def redeliver(
        self, id: str, asked: Redelivery, idempotency: IdempotencyKey
    ) -> tuple[reports.Redelivering, bool]:
        outbox = await self._live_outbox(id)
        if not (encounter := asked.encounter or self._encounter):
            raise Malformed.of([("encounter", "This webhook follows many encounters: say which.")])
        cursor = await outbox.cursor(encounter)
        if not cursor or asked.seq > cursor.seq:
            so_far = f"records up to {cursor.seq}" if cursor and cursor.seq else "nothing"
            raise Problem("unknown_record", f"This webhook has delivered {so_far} of that encounter.")
        history = self._core.history
        hash = (await history.moment(await history.latest(encounter), asked.seq)).hash
        message = message_id(id, encounter, Cursor(asked.seq - 1), hash)
        async with self._once(idempotency) as once:
            await outbox.redeliver(encounter, asked.seq, idempotency, self._receipt_scope)
            await enqueue_delivery(self._core, outbox.ref)
        return {"id": message, "encounter": encounter, "seq": asked.seq}, once.repeated

    def _once(self, idempotency: IdempotencyKey) -> Once:
        return self._core.receipts.once(idempotency, self._receipt_scope)

    def _check(self, asked: NewWebhook, existing: int) -> None:
        try:
            check_url(asked.url, allow_private=self._core.settings.webhooks_allow_private)
        except ValueError as error:
            raise Malformed.of([("url", str(error))]) from None
        if asked.combatants and asked.role != "player":
            raise Malformed.of([("combatants", f"Only a player has combatants, and the role is {asked.role}.")])
        if self._latest:
            for combatant in asked.combatants:
                check_name(combatant, self._latest.moment.state.combatants)
        if existing >= MAX_WEBHOOKS:
            raise Malformed("limit_exceeded", f"There may be at most {MAX_WEBHOOKS} webhooks here: delete one first.")

    async def _made(self, asked: NewWebhook) -> Webhook:
        fields, seat = dict(asked), self._caller.seat
        if not self._latest:
            fields["feeds"] = await self._webhooks.feed_ends()
            fields["forks"] = asked.role in SEE_EVERYTHING if fields["forks"] is None else fields["forks"]
        elif fields["after"] is None:
            fields["after"] = self._latest.moment.seq
        elif fields["after"] > (head := self._latest.moment.seq):
            raise Problem("unknown_record", f"There is no record {fields['after']}: the log runs from 1 to {head}.")
        return Webhook(
            id=keys.new_id(keys.home_of(self._scope)),
            encounter=self._encounter,
            secret=new_secret(),
            created_at=clock.now(),
            created_by=self._caller.author,
            seat_at=seat.encounter if seat else None,
            **fields,
        )

    async def _find(self, id: str) -> Webhook:
        if not keys.is_id(id) or not (webhook := await self._webhooks.get(WebhookRef(self._scope, id))):
            raise Problem("not_found", "There is no such webhook here, or it has been deleted.")
        return webhook

    async def _live_outbox(self, id: str) -> Outbox:
        if await is_revoked(self._core.grants, webhook := await self._find(id)):
            raise Problem("forbidden", "The token that made this webhook has been revoked. Make a new webhook.")
        return self._core.outboxes.of(webhook.ref)
