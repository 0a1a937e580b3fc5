"""A webhook acts for whoever made it, and sees what its role would."""

from projections.views.viewer import Viewer
from services.access.callers import ADMIN, SEE_EVERYTHING
from services.core import Core
from services.store.grants import Grants
from services.store.webhooks import Webhook


async def is_revoked(grants: Grants, webhook: Webhook) -> bool:
    if (maker := webhook.created_by["seat"]) == ADMIN.id:
        return False
    grant = await (grants.seat(webhook.seat_at, maker) if webhook.seat_at else grants.key(maker))
    return not grant or bool(grant.revoked_at)


async def delete_webhooks_of(core: Core, key: str) -> None:
    """Deletes a revoked key's webhooks. Nobody else can reach them, so their URLs and secrets would stay for good."""
    for webhook in await core.webhooks.of(key):
        await core.outboxes.of(webhook.ref).remove()


def viewer_for(webhook: Webhook) -> Viewer:
    return Viewer(webhook.id, None if webhook.role in SEE_EVERYTHING else frozenset(webhook.combatants))
