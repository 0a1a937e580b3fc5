"""Seats at an encounter, and API keys for integrations."""

from contextlib import suppress

from fastapi import APIRouter, Response
from pydantic import Field

from events.actions import example
from events.model import Id, Input, Json, Label
from events.record import Role
from events.sheets import MAX_COMBATANTS
from rules.common.gate import check_name
from rules.refusals import Malformed
from services.access import callers
from services.api import shapes
from services.api.answers import answer, made
from services.api.bodies import read_as
from services.api.calls import Admin, Anyone, Auditing, Call, Running
from services.api.openapi import documented
from services.runtime import clock
from services.runtime.problems import Problem
from services.store import keys
from services.store.errors import Gone, OutOfMemoryError
from services.store.grants import ApiKey, Grant, Seat
from services.webhooks.makers import delete_webhooks_of

router = APIRouter(prefix="/v1", tags=["Access"])


class NewSeat(Input):
    model_config = example(role="player", combatants=["kara"], label="Kara's player")
    role: Role
    combatants: tuple[Id, ...] = Field(default=(), max_length=MAX_COMBATANTS)
    """Whom a player acts for."""
    label: Label | None = None
    """Written into each record that this seat makes."""


class NewKey(Input):
    model_config = example(label="The guild's Discord bot")
    label: Label | None = None


@router.get("/me", **documented(gives=shapes.Me))
async def read_caller(call: Anyone) -> Response:
    """Whose token this is."""
    caller, seat = call.caller, call.caller.seat
    kind = "seat" if seat else "admin" if caller is callers.ADMIN else "key"
    place = {"encounter": seat.encounter if seat else None, "combatants": seat.combatants if seat else []}
    return answer({"kind": kind, "id": caller.id, "label": caller.author["label"], "role": caller.role, **place})


@router.post("/encounters/{id}/seats", **documented(201, takes=NewSeat, gives=shapes.SeatView))
async def grant_seat(call: Running) -> Response:
    """The token is in this answer and nowhere else."""
    declared, idempotency = await call.posted()
    encounter, grants = call.encounter.id, call.core.grants
    id, nonce = keys.new_id(keys.partition_of(encounter)), callers.new_nonce()

    def token() -> str:
        return callers.seat_token(encounter, id, callers.derive_secret(call.token, nonce))

    async with call.core.receipts.once(idempotency, encounter, f"{id} {nonce}") as once:
        asked = read_as(NewSeat, declared)
        if asked.combatants and asked.role != "player":
            raise Malformed.of([("combatants", f"Only a player has combatants, not a {asked.role}.")])
        for combatant in asked.combatants:
            check_name(combatant, call.latest.moment.state.combatants)
        seat = Seat(encounter=encounter, **dict(asked), **_granting(call, id, token()))
        await grants.add_seat(seat, idempotency, once.result)
    id, nonce = once.result.split()
    return _with_token(await grants.seat(encounter, id), token(), repeated=once.repeated)


@router.get("/encounters/{id}/seats", **documented(gives=shapes.Seats))
async def list_seats(call: Auditing) -> Response:
    """Revoked seats too, with when and by whom each was granted and revoked."""
    grants, seats = call.core.grants, []
    for seat in await grants.seats(call.encounter.id):
        copied = seat.encounter != call.encounter.id and not seat.revoked_at
        seats.append((copied and await grants.seat(seat.encounter, seat.id)) or seat)
    return answer({"seats": [callers.shown(seat) for seat in seats]})


@router.delete("/encounters/{id}/seats/{seat}", **documented(204))
async def revoke_seat(call: Running, seat: str) -> Response:
    """A seat that a fork copied is revoked for that fork alone."""
    if not await call.core.grants.revoke_seat(call.encounter.id, seat, call.caller.author, clock.now()):
        raise Problem("not_found", "This encounter has no such seat.")
    with suppress(OutOfMemoryError):  # Its streams then end a few seconds later, at their next heartbeat.
        await call.core.feeds.wake(call.encounter.id)
    return Response(status_code=204)


@router.post("/keys", **documented(201, takes=NewKey, gives=shapes.Granted))
async def make_key(call: Admin) -> Response:
    """An API key creates encounters, is their GM, and sees no others. The token is in this answer and nowhere else."""
    declared, idempotency = await call.posted()
    id, nonce = call.core.receipts.new_id(idempotency), callers.new_nonce()

    def token() -> str:
        return callers.key_token(id, callers.derive_secret(call.token, nonce))

    key = ApiKey(label=read_as(NewKey, declared).label, **_granting(call, id, token()))
    async with call.core.receipts.once(idempotency, keys.partition_of(id), f"{id} {nonce}") as once:
        await call.core.grants.add_key(key, idempotency, once.result)
    id, nonce = once.result.split()
    return _with_token(await call.core.grants.key(id), token(), repeated=once.repeated)


@router.get("/keys", **documented(gives=shapes.Keys))
async def list_keys(call: Admin) -> Response:
    return answer({"keys": [callers.shown(key) for key in await call.core.grants.all_keys()]})


@router.delete("/keys/{key}", **documented(204))
async def revoke_key(call: Admin, key: str) -> Response:
    """Its encounters stay, for the admin and for their seats. The webhooks that follow all of them are deleted."""
    if not keys.is_id(key) or not await call.core.access.revoke_key(key, call.caller.author, clock.now()):
        raise Problem("not_found", "There is no such API key.")
    await delete_webhooks_of(call.core, key)
    return Response(status_code=204)


def _granting(call: Call, id: str, token: str) -> Json:
    return {
        "id": id,
        "granted_at": clock.now(),
        "granted_by": call.caller.author,
        "token_hash": callers.token_hash(token),
    }


def _with_token(grant: Grant | None, token: str, *, repeated: bool) -> Response:
    if not grant:
        raise Gone
    as_granted = grant.but(revoked_at=None, revoked_by=None)
    return made(callers.shown(as_granted) | {"token": token}, repeated=repeated)
