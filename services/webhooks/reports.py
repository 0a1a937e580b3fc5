"""A webhook and its deliveries, as the API shows them. The URL and the secret stay out."""

import math
from datetime import UTC, datetime
from typing import Literal

from typing_extensions import TypedDict

from events.model import Model
from events.record import Author, Role
from services.core import Core
from services.runtime import clock
from services.store.outbox import Attempt, Lane
from services.store.webhooks import Format, Webhook
from services.webhooks.makers import is_revoked
from services.webhooks.targets import origin

BACKLOG_SHOWN = 100

Status = Literal["active", "retrying", "stalled", "disabled", "revoked"]


class Backlog(Model):
    encounter: str
    next_seq: int
    last_seq: int
    redelivery: bool
    failures: int
    due_at: str | None
    """Null while it waits for the webhook to be resumed."""


class WebhookView(Model):
    id: str
    encounter: str | None
    """Null if it follows all of its maker's."""
    origin: str
    """The URL's scheme, host and port."""
    format: Format
    role: Role
    combatants: tuple[str, ...]
    label: str | None
    after: int | None
    forks: bool
    view: bool
    created_at: str
    created_by: Author
    carried_from: str | None
    """In a sequel: the id that this webhook had in the fight where it was made."""
    status: Status = "active"
    backlog: tuple[Backlog, ...] = ()
    """What is still to be delivered, for each encounter; stalled ones first."""


class DeliveryAttempt(Model):
    time: str
    http_status: int | None
    error: str | None


class Delivery(Model):
    id: str
    """The `webhook-id` header."""
    encounter: str
    seq: int
    redelivery: bool
    status: Literal["delivered", "retrying", "failed"]
    attempts: tuple[DeliveryAttempt, ...]
    """Oldest first."""


class MadeWebhook(WebhookView):
    secret: str
    """For checking signatures. It is in this answer and no other."""


class WebhookList(TypedDict):
    webhooks: list[WebhookView]


class Deliveries(TypedDict):
    deliveries: list[Delivery]


class Redelivering(TypedDict):
    id: str
    encounter: str
    seq: int


class Resumed(TypedDict):
    id: str
    status: Literal["active"]


def as_made(webhook: Webhook) -> WebhookView:
    shown = {name: value for name, value in webhook if name in WebhookView.model_fields}
    return WebhookView(origin=origin(webhook.url), **shown)


async def as_now(core: Core, webhook: Webhook) -> WebhookView:
    if await is_revoked(core.grants, webhook):
        return as_made(webhook).but(status="revoked")
    outbox = core.outboxes.of(webhook.ref)
    stopped, behind = await outbox.stopped(), await outbox.behind(BACKLOG_SHOWN)
    backlog = tuple(_backlog(lane, math.inf if stopped else due) for lane, due in behind)
    return as_made(webhook).but(status=stopped or _status(backlog), backlog=backlog)


def deliveries(attempts: list[Attempt]) -> list[Delivery]:
    """Gathers attempts by message, newest first."""
    tries: dict[tuple[str, bool], list[Attempt]] = {}
    for attempt in attempts:
        tries.setdefault((attempt.message, attempt.redelivery), []).append(attempt)
    return [_delivery(newest_first) for newest_first in tries.values()]


def _delivery(newest_first: list[Attempt]) -> Delivery:
    last = newest_first[0]
    attempts = tuple(DeliveryAttempt(time=a.time, http_status=a.http_status, error=a.error) for a in newest_first[::-1])
    about = last.model_dump(include={"encounter", "seq", "redelivery", "status"})
    return Delivery(id=last.message, attempts=attempts, **about)


def _backlog(lane: Lane, due_ms: float) -> Backlog:
    due = None if math.isinf(due_ms) else datetime.fromtimestamp(due_ms / 1000, UTC)
    return Backlog(
        encounter=lane.encounter,
        next_seq=lane.cursor.seq + 1,
        last_seq=lane.head.seq,
        redelivery=lane.redelivery,
        failures=lane.cursor.failures,
        due_at=clock.written(due) if due else None,
    )


def _status(backlog: tuple[Backlog, ...]) -> Status:
    if any(lane.due_at is None for lane in backlog):
        return "stalled"
    return "retrying" if any(lane.failures for lane in backlog) else "active"
