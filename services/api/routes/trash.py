"""Deleting a family of encounters, and getting it back."""

import asyncio
from contextlib import suppress
from datetime import UTC, datetime
from typing import Annotated

from fastapi import Path, Query
from typing_extensions import TypedDict

from events.record import Author
from services.access.callers import ADMIN
from services.api.calls import Anyone, Call, Owner
from services.api.routing import Body, Empty, Router
from services.api.views import View, view
from services.runtime import clock
from services.runtime.pacing import aside
from services.runtime.problems import Problem
from services.store import keys
from services.store.encounter import Encounter
from services.store.errors import Gone, OutOfMemoryError
from services.store.trash import KEPT_MS, Trashed

router = Router(prefix="/v1", tags=["Encounters"])

EncounterId = Annotated[str, Path()]


class Deleted(TypedDict):
    id: str
    name: str
    seq: int
    forks: int
    deleted_at: str
    deleted_by: Author | None
    expires_at: str
    """When it is deleted for good."""


class TrashList(TypedDict):
    encounters: list[Deleted]
    next: str | None
    """The next `cursor`."""


@router.delete("/encounters/{id}")
async def delete_encounter(
    call: Anyone,
    id: EncounterId,
    purge: Annotated[bool, Query(description="Delete it for good, whether or not it is in the trash.")] = False,
) -> None:
    """Moves the first encounter of a family, with all its forks, to the trash for 30 days. Its sequels stay."""
    trash = call.core.trash
    if purge and (trashed := await _own_trash(call, id)):
        return await trash.purge(_root(trashed.encounter, trashed.seq, "delete"))
    running = (await call.about(id)).needing("gm")
    root, by_owner = _root(running.encounter, running.latest.moment.seq, "delete"), not call.caller.seat
    if purge and not by_owner:
        raise Problem("forbidden", "A seat can only move an encounter to the trash. To purge needs its API key.")
    if not purge:
        with suppress(OutOfMemoryError):  # Then its owner is after room, which the trash would not make.
            now = clock.milliseconds(clock.now())
            return await trash.discard(root, running.caller.author, now, even_if_full=not by_owner)
    return await trash.purge(root)


@router.get("/trash")
async def list_trash(
    call: Owner,
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
    cursor: Annotated[str | None, Query(pattern=r"^[0-9]{1,15}-[0-9a-z]{16}$")] = None,
) -> TrashList:
    """The caller's deleted families, the latest first."""
    found = await call.core.trash.listed(None if call.caller is ADMIN else call.caller.id)
    if cursor:
        time, _, id = cursor.partition("-")
        found = [each for each in found if each[:2] < (int(time), id)]
    page = found[:limit]
    described = await asyncio.gather(*(_described(call, each.root) for each in page))
    more = f"{page[-1].deleted_ms}-{page[-1].root}" if found[limit:] else None
    return {"encounters": [each for each in described if each], "next": more}


@router.post("/trash/{id}/restore")
async def restore_encounter(call: Owner, id: EncounterId, body: Body[Empty]) -> View:
    """Brings a family back with its ids, forks, seats, webhooks and dice secrets. A repeat changes nothing."""
    if trashed := await _own_trash(call, id):
        await call.core.trash.restore(_root(trashed.encounter, trashed.seq, "restore"))
    encounter, moment, _ = (await call.about(id)).latest
    return await aside(lambda: view(call.viewer, encounter, moment, moment.state), moment.bulk)


async def _own_trash(call: Call, id: str) -> Trashed | None:
    if not keys.is_id(id):
        raise Gone
    trashed = await call.core.trash.get(id)
    return trashed if trashed and call.caller.id in (ADMIN.id, trashed.encounter.owner) else None


def _root(encounter: Encounter, seq: int, verb: str) -> Encounter:
    if encounter.ancestors:
        detail = f"A fork shares its family's records, and goes only with them: {verb} {encounter.root}."
        raise Problem("not_the_root", detail, current_seq=seq)
    return encounter


async def _described(call: Call, id: str) -> Deleted | None:
    trashed, size = await asyncio.gather(call.core.trash.get(id), call.core.log.family_size(id))
    if not trashed:
        return None
    return {
        "id": id,
        "name": trashed.encounter.name,
        "seq": trashed.seq,
        "forks": size - 1,
        "deleted_at": _written(trashed.deleted_ms),
        "deleted_by": trashed.deleted_by,
        "expires_at": _written(trashed.deleted_ms + KEPT_MS),
    }


def _written(milliseconds: int) -> str:
    return clock.written(datetime.fromtimestamp(milliseconds / 1000, UTC))
