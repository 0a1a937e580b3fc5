"""A webhook acts for whoever made it, and sees what its role would."""

from events.store.grants import Grants
from events.store.webhooks import Webhook
from projections.viewer import Viewer
from services.access import ADMIN, SEE_EVERYTHING


async def is_revoked(grants: Grants, webhook: Webhook) -> bool:
    if (maker := webhook.created_by["seat"]) == ADMIN.id:
        return False
    grant = await (grants.seat(webhook.seat_at, maker) if webhook.seat_at else grants.key(maker))
    return not grant or bool(grant.revoked_at)


def viewer_for(webhook: Webhook) -> Viewer:
    return Viewer(webhook.id, None if webhook.role in SEE_EVERYTHING else frozenset(webhook.combatants))
