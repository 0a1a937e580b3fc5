"""Finds the watchers whose seat or API key has been revoked or changed since their stream opened."""

from collections.abc import Collection, Iterator, Mapping

from services.access.callers import ADMIN, Caller, holder_of
from services.live.watcher import Reason, Watcher
from services.store.encounter import Encounter
from services.store.grants import Grants, Place, Standing, api_key_place, seat_place


async def lapsed(grants: Grants, encounter: Encounter, watchers: Collection[Watcher]) -> dict[Watcher, Reason]:
    places = {watcher: list(_places(watcher.caller, encounter)) for watcher in watchers}
    found = await grants.standings({place for own in places.values() for place in own})
    return {watcher: why for watcher, own in places.items() if (why := _reason(watcher.caller, own, found))}


def _places(caller: Caller, encounter: Encounter) -> Iterator[Place]:
    """Wherever it can be revoked. The first is the copy that holds for this encounter."""
    if seat := caller.seat:
        homes = dict.fromkeys((holder_of(seat, encounter), seat.carried_from, seat.encounter))
        yield from (seat_place(home, seat.id) for home in homes if home)
    elif caller is not ADMIN:
        yield api_key_place(caller.id)


def _reason(caller: Caller, places: list[Place], found: Mapping[Place, Standing]) -> Reason | None:
    if not all(place in found for place in places):
        return "revoked"
    # The reader comes straight back, and is then shown what the new combatants allow.
    return "interrupted" if caller.seat and found[places[0]].combatants != caller.seat.combatants else None
