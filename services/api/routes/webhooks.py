"""Webhooks, for one encounter or for all of the caller's."""

from typing import Literal

from fastapi import APIRouter, Response

from events.model import Input
from services.api.answers import answer, made
from services.api.bodies import read_as
from services.api.calls import Auditing, Call, EncounterCall, Owner, Running
from services.api.openapi import documented
from services.api.shapes import Shape
from services.webhooks.manager import NewEncounterWebhook, NewOwnerWebhook, NewWebhook, Redelivery, WebhookManager
from services.webhooks.reports import Delivery, WebhookView

router = APIRouter(prefix="/v1", tags=["Webhooks"])

ONE, ALL = "/encounters/{id}/webhooks", "/webhooks"


class Resume(Input):
    pass


class MadeWebhook(WebhookView):
    secret: str
    """For checking signatures. It is in this answer and no other."""


class WebhookList(Shape):
    webhooks: list[WebhookView]


class Deliveries(Shape):
    deliveries: list[Delivery]


class Redelivering(Shape):
    id: str
    encounter: str
    seq: int


class Resumed(Shape):
    id: str
    status: Literal["active"]


@router.post(ONE, **documented(201, takes=NewEncounterWebhook, gives=MadeWebhook))
async def create_encounter_webhook(call: Running) -> Response:
    """Follows this encounter and not its forks, for as long as the token that made it is valid."""
    return await _create(call, NewEncounterWebhook)


@router.post(ALL, **documented(201, takes=NewOwnerWebhook, gives=MadeWebhook))
async def create_webhook(call: Owner) -> Response:
    """Follows every encounter that this token has created or will create, until the token is revoked."""
    return await _create(call, NewOwnerWebhook)


@router.get(ONE, **documented(gives=WebhookList))
async def list_encounter_webhooks(call: Auditing) -> Response:
    return answer(await _manager(call).listed())


@router.get(ALL, **documented(gives=WebhookList))
async def list_webhooks(call: Owner) -> Response:
    return answer(await _manager(call).listed())


@router.delete(ONE + "/{webhook}", **documented(204))
async def delete_encounter_webhook(call: Running, webhook: str) -> Response:
    await _manager(call).delete(webhook)
    return Response(status_code=204)


@router.delete(ALL + "/{webhook}", **documented(204))
async def delete_webhook(call: Owner, webhook: str) -> Response:
    await _manager(call).delete(webhook)
    return Response(status_code=204)


@router.get(ONE + "/{webhook}/deliveries", **documented(gives=Deliveries))
async def list_encounter_deliveries(call: Auditing, webhook: str) -> Response:
    """The latest ones, newest first."""
    return answer(await _manager(call).deliveries(webhook))


@router.get(ALL + "/{webhook}/deliveries", **documented(gives=Deliveries))
async def list_deliveries(call: Owner, webhook: str) -> Response:
    """The latest ones, newest first."""
    return answer(await _manager(call).deliveries(webhook))


@router.post(ONE + "/{webhook}/deliveries", **documented(201, takes=Redelivery, gives=Redelivering))
async def redeliver_for_encounter(call: Running, webhook: str) -> Response:
    """Sends one record again, with the same `webhook-id`."""
    return await _redeliver(call, webhook)


@router.post(ALL + "/{webhook}/deliveries", **documented(201, takes=Redelivery, gives=Redelivering))
async def redeliver(call: Owner, webhook: str) -> Response:
    """Sends one record again, with the same `webhook-id`."""
    return await _redeliver(call, webhook)


@router.post(ONE + "/{webhook}/resume", **documented(201, takes=Resume, gives=Resumed))
async def resume_encounter_webhook(call: Running, webhook: str) -> Response:
    """Tries at once, from the first record that was not delivered."""
    return await _resume(call, webhook)


@router.post(ALL + "/{webhook}/resume", **documented(201, takes=Resume, gives=Resumed))
async def resume_webhook(call: Owner, webhook: str) -> Response:
    """Tries at once, from each encounter's first record that was not delivered."""
    return await _resume(call, webhook)


def _manager(call: Call) -> WebhookManager:
    return WebhookManager(call.core, call.caller, call.latest if isinstance(call, EncounterCall) else None)


async def _create(call: Call, model: type[NewWebhook]) -> Response:
    declared, idempotency = await call.posted()
    body, repeated = await _manager(call).create(read_as(model, declared), idempotency)
    return made(body, repeated=repeated)


async def _redeliver(call: Call, webhook: str) -> Response:
    declared, idempotency = await call.posted()
    body, repeated = await _manager(call).redeliver(webhook, read_as(Redelivery, declared), idempotency)
    return made(body, repeated=repeated)


async def _resume(call: Call, webhook: str) -> Response:
    declared, idempotency = await call.posted()
    read_as(Resume, declared)
    body, repeated = await _manager(call).resume(webhook, idempotency)
    return made(body, repeated=repeated)
