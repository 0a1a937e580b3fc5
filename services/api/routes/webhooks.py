"""Webhooks, for one encounter or for all of the caller's."""

from services.api.calls import Auditing, Call, EncounterCall, Owner, Running
from services.api.routing import Body, Empty, Made, Router
from services.webhooks.manager import NewEncounterWebhook, NewOwnerWebhook, Redelivery, WebhookManager
from services.webhooks.reports import Deliveries, MadeWebhook, Redelivering, Resumed, WebhookList

router = Router(prefix="/v1", tags=["Webhooks"])

ONE, ALL = "/encounters/{id}/webhooks", "/webhooks"


@router.post(ONE)
async def create_encounter_webhook(call: Running, body: Body[NewEncounterWebhook]) -> Made[MadeWebhook]:
    """Follows this encounter and not its forks, for as long as the token that made it is valid."""
    return Made(*await _manager(call).create(body.asked, body.idempotency))


@router.post(ALL)
async def create_webhook(call: Owner, body: Body[NewOwnerWebhook]) -> Made[MadeWebhook]:
    """Follows every encounter that this token has created or will create, until the token is revoked."""
    return Made(*await _manager(call).create(body.asked, body.idempotency))


@router.get(ONE)
async def list_encounter_webhooks(call: Auditing) -> WebhookList:
    return await _manager(call).listed()


@router.get(ALL)
async def list_webhooks(call: Owner) -> WebhookList:
    return await _manager(call).listed()


@router.delete(ONE + "/{webhook}")
async def delete_encounter_webhook(call: Running, webhook: str) -> None:
    await _manager(call).delete(webhook)


@router.delete(ALL + "/{webhook}")
async def delete_webhook(call: Owner, webhook: str) -> None:
    await _manager(call).delete(webhook)


@router.get(ONE + "/{webhook}/deliveries")
async def list_encounter_deliveries(call: Auditing, webhook: str) -> Deliveries:
    """The latest ones, newest first."""
    return await _manager(call).deliveries(webhook)


@router.get(ALL + "/{webhook}/deliveries")
async def list_deliveries(call: Owner, webhook: str) -> Deliveries:
    """The latest ones, newest first."""
    return await _manager(call).deliveries(webhook)


@router.post(ONE + "/{webhook}/deliveries")
async def redeliver_for_encounter(call: Running, webhook: str, body: Body[Redelivery]) -> Made[Redelivering]:
    """Sends one record again, with the same `webhook-id`."""
    return Made(*await _manager(call).redeliver(webhook, body.asked, body.idempotency))


@router.post(ALL + "/{webhook}/deliveries")
async def redeliver(call: Owner, webhook: str, body: Body[Redelivery]) -> Made[Redelivering]:
    """Sends one record again, with the same `webhook-id`."""
    return Made(*await _manager(call).redeliver(webhook, body.asked, body.idempotency))


@router.post(ONE + "/{webhook}/resume")
async def resume_encounter_webhook(call: Running, webhook: str, body: Body[Empty]) -> Made[Resumed]:
    """Tries at once, from the first record that was not delivered."""
    return Made(*await _manager(call).resume(webhook, body.idempotency))


@router.post(ALL + "/{webhook}/resume")
async def resume_webhook(call: Owner, webhook: str, body: Body[Empty]) -> Made[Resumed]:
    """Tries at once, from each encounter's first record that was not delivered."""
    return Made(*await _manager(call).resume(webhook, body.idempotency))


def _manager(call: Call) -> WebhookManager:
    return WebhookManager(call.core, call.caller, call.latest if isinstance(call, EncounterCall) else None)
