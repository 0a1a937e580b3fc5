"""The encounter list, as the workers wrote it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Annotated, Literal

from fastapi import Query
from pydantic import ConfigDict, Field, ValidationError
from typing_extensions import TypedDict

from events.model import Input, Json
from events.secrecy import Public
from projections.review.filters import Time
from projections.views.readings import Summary
from projections.views.shown import follows
from services.access.callers import ADMIN
from services.api.calls import Anyone, Call
from services.api.routing import Router
from services.api.views import placed
from services.store.derived import LIST_PAGE, Place
from services.store.encounter import ParentLink
from services.store.errors import Gone

router = Router(prefix="/v1/encounters", tags=["Encounters"])

MAX_EXAMINED = 2000
"""A search that has looked this far gives back what it has, with a cursor."""


class ListQuery(Input):
    model_config = ConfigDict(defer_build=False)  # FastAPI warns of a query model that is built late.
    q: str = Field(default="", max_length=200)
    """Words in the name of the encounter or of its combatants, or its id."""
    system: str | None = None
    status: Literal["setup", "active", "closed"] | None = None
    forks: bool = True
    """Whether forks are listed too."""
    archived: bool = False
    """Whether archived encounters are listed too."""
    campaign: str | None = None
    """The id of its first fight."""
    awaited: bool | None = None
    """Whether play waits for one of this seat's combatants."""
    since: Time | None = None
    """Last played at this time or later. UTC, unless it gives an offset."""
    until: Time | None = None
    """Begun at this time or earlier."""
    meta: list[Annotated[str, Field(pattern="^[^=]+=")]] = Field(default_factory=list)
    """`name=value`, which the encounter's `meta` must hold."""
    limit: int = Field(default=50, ge=1, le=200)
    cursor: str | None = Field(default=None, pattern=r"^[0-9]{1,15}-[0-9a-z]{16}$")

    def admits(self, listing: Json) -> bool:
        names = " ".join([listing["id"], listing["name"], *(each["name"] for each in listing["combatants"])]).casefold()
        wanted_meta = (pair.partition("=") for pair in self.meta)
        return (
            all(word in names for word in self.q.casefold().split())
            and self.system in (None, listing["system"])
            and self.status in (None, listing["status"])
            and (self.forks or not listing["parent"])
            and (self.archived or not listing["archived"])
            and self.campaign in (None, listing["campaign"])
            and self.awaited in (None, listing["awaits_you"])
            and not (self.since and datetime.fromisoformat(listing["updated"]) < self.since)
            and not (self.until and datetime.fromisoformat(listing["created"]) > self.until)
            and all(listing.get("meta", {}).get(name) == value for name, _, value in wanted_meta)
        )


class Listing(Summary):
    id: Public[str]
    name: Public[str]
    parent: Public[ParentLink | None]
    archived: Public[bool]
    previous: Public[ParentLink | None]
    next: Public[list[str]]
    campaign: Public[str]
    """The id of its campaign's first fight."""
    awaits_you: Public[bool]


class Listings(TypedDict):
    encounters: list[Annotated[Json, follows(lambda: Listing)]]
    next: str | None
    """The next `cursor`."""


@router.get("")
async def list_encounters(call: Anyone, query: Annotated[ListQuery, Query()]) -> Listings:
    """The caller's encounters, newest first. A new one appears as soon as a worker has seen it."""
    created, _, id = (query.cursor or "").partition("-")
    found: list[Json] = []
    examined, cursor = 0, None
    async for places in _places(call, Place(int(created), id) if id else None):
        for place, listing in zip(places, await asyncio.gather(*(_listing(call, p.id) for p in places)), strict=True):
            wanted = listing and query.admits(listing)
            if (wanted and len(found) == query.limit) or examined == MAX_EXAMINED:
                return {"encounters": found, "next": cursor}
            found += [listing] if listing and wanted else []
            examined, cursor = examined + 1, f"{place.created_ms}-{place.id}"
    return {"encounters": found, "next": None}


async def _places(call: Call, before: Place | None) -> AsyncIterator[list[Place]]:
    if not (seat := call.caller.seat):
        async for page in call.core.derived.listed(None if call.caller is ADMIN else call.caller.id, before):
            yield page
        return
    roots = set(await call.core.campaigns.hosted_by(seat.encounter))
    with suppress(Gone):
        roots.add((await call.core.log.head(seat.encounter)).encounter.root)
    families = await asyncio.gather(*map(call.core.log.family, roots))
    members = [id for family in families for id in family]
    places = await call.core.derived.places(members) if members else []
    newest_first = sorted((place for place in places if not before or place < before), reverse=True)
    for at in range(0, len(newest_first), LIST_PAGE):
        yield newest_first[at : at + LIST_PAGE]


async def _listing(call: Call, id: str) -> Json | None:
    """A summary from before a rebuild or an upgrade serves until its new one, if it can still be read."""
    with suppress(Gone, ValidationError):
        (encounter, *_), (_, stored) = await asyncio.gather(
            call.core.log.head(id), call.core.derived.projection(id, "summary")
        )
        if stored and (caller := await call.core.access.at(call.caller, encounter)):
            summary = Summary.model_validate_json(stored)
            lens = await replace(call, caller=caller).lens_at(id, summary.seq)
            awaits_you = not lens.own.isdisjoint(summary.awaited)
            return {**placed(encounter), "campaign": encounter.campaign, "awaits_you": awaits_you, **lens.show(summary)}
    return None
