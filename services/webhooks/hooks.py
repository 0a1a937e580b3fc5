"""The worker's hooks for webhooks: note what each owes, and enqueue the job that sends it."""

import asyncio
import time
from contextlib import suppress

from services.core import Core
from services.encounters.history import LoadedEncounter, position
from services.hooks import WorkerHooks
from services.store.encounter import Position
from services.store.errors import RedisError
from services.store.webhooks import Webhook, WebhookRef
from services.webhooks.dispatcher import LEASE_SECONDS, Dispatcher

JOB = "webhook"
SOON_SECONDS = 5
"""A wait longer than this is left to the sweep."""


async def follow(core: Core, latest: LoadedEncounter) -> None:
    encounter = latest.encounter
    webhooks = await core.webhooks.of(encounter.id, encounter.owner)
    wanted = [webhook for webhook in webhooks if webhook.encounter or webhook.forks or not encounter.what_if]
    await asyncio.gather(*(_owe(core, webhook, encounter.id, position(latest.moment)) for webhook in wanted))


async def _owe(core: Core, webhook: Webhook, encounter: str, head: Position) -> None:
    webhooks, outbox = core.webhooks, core.outboxes.of(webhook.ref)
    wanted = await outbox.owe(encounter, head)
    if wanted == "unstarted" and (start := await webhooks.start(webhook, encounter)) is not None and start < head.seq:
        await webhooks.add_follower(encounter, webhook.ref)
        wanted = await outbox.owe(encounter, head, start)
    if wanted == "ask":
        await enqueue_delivery(core, webhook.ref)


async def enqueue_delivery(core: Core, ref: WebhookRef, delay: float = 0) -> None:
    """Enqueues a delivery sooner than the sweep would, so a failure here does no harm."""
    with suppress(RedisError):
        await core.jobs.enqueue(JOB, *ref, delay=delay)


async def sweep(core: Core) -> None:
    # The queue keeps a dead worker's job id locked for long, so the id changes as often as a lease runs out.
    period = int(time.time() // LEASE_SECONDS)
    for ref in await core.outboxes.due():
        await core.jobs.enqueue(JOB, *ref, once=f"{ref.id}:{period}")


async def deliver(core: Core, scope: str, id: str) -> None:
    ref = WebhookRef(scope, id)
    if not (webhook := await core.webhooks.get(ref)):
        await core.outboxes.of(ref).remove()
    elif (wait := await Dispatcher(core, webhook).run()) is not None and wait < SOON_SECONDS:
        await enqueue_delivery(core, ref, wait)


async def forget(core: Core, encounter: str) -> None:
    webhooks, in_trash = core.webhooks, await core.trash.holds(encounter)
    if not in_trash and await core.log.exists(encounter):  # Restored meanwhile.
        return
    for ref in await webhooks.followers(encounter):
        outbox = core.outboxes.of(ref)
        if in_trash:
            await outbox.pause(encounter)
            continue
        await (outbox.remove() if ref.scope == encounter else outbox.forget(encounter))
        await webhooks.drop_follower(encounter, ref)


HOOKS = WorkerHooks(jobs={JOB: deliver}, follow=follow, sweep=sweep, forget=forget)
