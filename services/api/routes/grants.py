"""Seats at an encounter, and API keys for integrations."""

from contextlib import suppress
from typing import Literal

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema
from typing_extensions import TypedDict

from events.actions import example
from events.model import Id, Input, Json, Label
from events.record import Role
from events.sheets import MAX_COMBATANTS
from rules.common.gate import check_name
from rules.refusals import Malformed
from services.access import callers
from services.api.bodies import read_as
from services.api.calls import Admin, Anyone, Auditing, Call, Running
from services.api.routing import Body, Made, Router, UncheckedBody
from services.runtime import clock
from services.runtime.problems import Problem
from services.store import keys
from services.store.errors import Gone, OutOfMemoryError
from services.store.grants import ApiKey, Grant, Seat
from services.webhooks.makers import delete_webhooks_of

router = Router(prefix="/v1", tags=["Access"])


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


class Me(TypedDict):
    kind: Literal["admin", "key", "seat"]
    id: str
    label: str | None
    role: Role
    encounter: str | None
    combatants: tuple[str, ...]


class GrantView(Grant):
    token_hash: SkipJsonSchema[str] = Field(exclude=True)


class SeatView(GrantView, Seat):
    pass


class GrantedKey(GrantView):
    token: str


class GrantedSeat(SeatView):
    token: str


class Seats(TypedDict):
    seats: list[SeatView]


class Keys(TypedDict):
    keys: list[GrantView]


@router.get("/me")
async def read_caller(call: Anyone) -> Me:
    """Whose token this is."""
    caller, seat = call.caller, call.caller.seat
    return {
        "kind": "seat" if seat else "admin" if caller is callers.ADMIN else "key",
        "id": caller.id,
        "label": caller.author["label"],
        "role": caller.role,
        "encounter": seat.encounter if seat else None,
        "combatants": seat.combatants if seat else (),
    }


@router.post("/encounters/{id}/seats")
async def grant_seat(call: Running, body: UncheckedBody[NewSeat]) -> Made[GrantedSeat]:
    """The token is in this answer and nowhere else."""
    encounter, grants = call.encounter.id, call.core.grants
    id, nonce = keys.new_id(keys.partition_of(encounter)), callers.new_nonce()

    def token() -> str:
        return callers.seat_token(encounter, id, callers.derive_secret(call.token, nonce))

    async with call.core.receipts.once(body.idempotency, encounter, f"{id} {nonce}") as once:
        asked = read_as(NewSeat, body.declared)
        if asked.combatants and asked.role != "player":
            raise Malformed.of([("combatants", f"Only a player has combatants, not a {asked.role}.")])
        for combatant in asked.combatants:
            check_name(combatant, call.latest.moment.state.combatants)
        seat = Seat(encounter=encounter, **dict(asked), **_granting(call, id, token()))
        await grants.add_seat(seat, body.idempotency, once.result)
    id, nonce = once.result.split()
    return Made(GrantedSeat(**_as_granted(await grants.seat(encounter, id)), token=token()), once.repeated)


@router.get("/encounters/{id}/seats")
async def list_seats(call: Auditing) -> Seats:
    """Revoked seats too, with when and by whom each was granted and revoked."""
    grants, seats = call.core.grants, []
    for seat in await grants.seats(call.encounter.id):
        copied = seat.encounter != call.encounter.id and not seat.revoked_at
        seats.append((copied and await grants.seat(seat.encounter, seat.id)) or seat)
    return {"seats": [SeatView(**dict(seat)) for seat in seats]}


@router.delete("/encounters/{id}/seats/{seat}")
async def revoke_seat(call: Running, seat: str) -> None:
    """A seat that a fork copied is revoked for that fork alone."""
    if not await call.core.grants.revoke_seat(call.encounter.id, seat, call.caller.author, clock.now()):
        raise Problem("not_found", "This encounter has no such seat.")
    with suppress(OutOfMemoryError):  # Its streams then end a few seconds later, at their next heartbeat.
        await call.core.feeds.wake(call.encounter.id)


@router.post("/keys")
async def make_key(call: Admin, body: Body[NewKey]) -> Made[GrantedKey]:
    """An API key creates encounters, is their GM, and sees no others. The token is in this answer and nowhere else."""
    id, nonce = call.core.receipts.new_id(body.idempotency), callers.new_nonce()

    def token() -> str:
        return callers.key_token(id, callers.derive_secret(call.token, nonce))

    key = ApiKey(label=body.asked.label, **_granting(call, id, token()))
    async with call.core.receipts.once(body.idempotency, keys.partition_of(id), f"{id} {nonce}") as once:
        await call.core.grants.add_key(key, body.idempotency, once.result)
    id, nonce = once.result.split()
    return Made(GrantedKey(**_as_granted(await call.core.grants.key(id)), token=token()), once.repeated)


@router.get("/keys")
async def list_keys(call: Admin) -> Keys:
    return {"keys": [GrantView(**dict(key)) for key in await call.core.grants.all_keys()]}


@router.delete("/keys/{key}")
async def revoke_key(call: Admin, key: str) -> None:
    """Its encounters stay, for the admin and for their seats. The webhooks that follow all of them are deleted."""
    if not keys.is_id(key) or not await call.core.access.revoke_key(key, call.caller.author, clock.now()):
        raise Problem("not_found", "There is no such API key.")
    await delete_webhooks_of(call.core, key)


def _granting(call: Call, id: str, token: str) -> Json:
    return {
        "id": id,
        "granted_at": clock.now(),
        "granted_by": call.caller.author,
        "token_hash": callers.token_hash(token),
    }


def _as_granted(grant: Grant | None) -> Json:
    """A repeat gets the first answer, even if the token has been revoked since."""
    if not grant:
        raise Gone
    return dict(grant.but(revoked_at=None, revoked_by=None))
