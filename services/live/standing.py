"""Finds the watchers whose seat or API key has been revoked since their stream opened."""

from collections.abc import Collection

from services.access.callers import ADMIN, SEE_EVERYTHING, Caller
from services.store.grants import Grants


async def revoked(grants: Grants, encounter: str, callers: Collection[Caller]) -> set[str]:
    """The ids of the callers whose seat or API key no longer holds."""
    seats = [caller.seat for caller in callers if caller.seat]
    copies = [(encounter, seat.id) for seat in seats if seat.encounter != encounter and seat.role not in SEE_EVERYTHING]
    api_keys = [caller.id for caller in callers if not caller.seat and caller is not ADMIN]
    return await grants.lapsed([*((seat.encounter, seat.id) for seat in seats), *copies], api_keys)
