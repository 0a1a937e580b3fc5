"""Seats at an encounter. Each follows it into its sequels."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from pydantic import Field
from typing_extensions import TypedDict

from events.actions import example
from events.model import Id, Input, Label
from events.record import Role
from events.sheets import MAX_COMBATANTS
from rules.common.gate import check_name
from rules.refusals import Malformed
from services.access import callers
from services.api.bodies import read_as
from services.api.calls import Auditing, EncounterCall, Running
from services.api.routes.grants import GrantView, as_granted, granting
from services.api.routing import Body, Made, Router, UncheckedBody
from services.runtime import clock
from services.runtime.problems import Problem
from services.store import keys
from services.store.errors import OutOfMemoryError
from services.store.grants import Seat

router = Router(prefix="/v1/encounters/{id}/seats", tags=["Access"])


class NewSeat(Input):
    model_config = example(role="player", combatants=["kara"], label="Kara's player")
    role: Role
    combatants: tuple[Id, ...] = Field(default=(), max_length=MAX_COMBATANTS)
    """Whom a player acts for."""
    label: Label | None = None
    """Written into each record that this seat makes."""


class SeatChange(Input):
    """What is left out stays as it is."""

    model_config = example(combatants=["kara", "wolf"])
    combatants: tuple[Id, ...] = Field(default=(), max_length=MAX_COMBATANTS)
    label: Label | None = None


class SeatView(GrantView, Seat):
    pass


class GrantedSeat(SeatView):
    token: str


class Seats(TypedDict):
    seats: list[SeatView]


@router.post("")
async def grant_seat(call: Running, body: UncheckedBody[NewSeat]) -> Made[GrantedSeat]:
    """The token is in this answer and nowhere else."""
    encounter, grants = call.encounter.id, call.core.grants
    id, nonce = keys.new_id(keys.partition_of(encounter)), callers.new_nonce()

    def token() -> str:
        return callers.seat_token(encounter, id, callers.derive_secret(call.token, nonce))

    async with call.core.receipts.once(body.idempotency, encounter, f"{id} {nonce}") as once:
        asked = read_as(NewSeat, body.declared)
        _check_combatants(call, asked.role, asked.combatants)
        seat = Seat(encounter=encounter, **dict(asked), **granting(call, id, token()))
        await grants.add_seat(seat, body.idempotency, once.result)
    id, nonce = once.result.split()
    granted = as_granted(await grants.seat(encounter, id))
    await call.core.seating.pass_on(encounter, Seat(**granted))
    return Made(GrantedSeat(**granted, token=token()), once.repeated)


@router.get("")
async def list_seats(call: Auditing) -> Seats:
    """Revoked seats too, with when and by whom each was granted and revoked."""
    return {"seats": [SeatView(**dict(seat)) for seat in await call.core.seating.listed(call.encounter.id)]}


@router.patch("/{seat}")
async def change_seat(call: Running, seat: str, body: Body[SeatChange]) -> SeatView:
    """Its token stays. The label is the whole campaign's; the combatants change from this fight on."""
    found, asked, seating = await _find(call, seat), body.asked, call.core.seating
    _check_combatants(call, found.role, asked.combatants)
    if "combatants" in asked.model_fields_set:
        await seating.reassign(call.encounter.id, found, tuple(dict.fromkeys(asked.combatants)))
    if "label" in asked.model_fields_set:
        await seating.relabel(call.encounter.id, found, asked.label)
    await _wake_streams(call)
    return SeatView(**dict(await seating.standing(call.encounter.id, await _find(call, seat))))


@router.delete("/{seat}")
async def revoke_seat(call: Running, seat: str) -> None:
    """For every fight of the campaign. A seat that a fork copied is revoked only for that fork and its sequels."""
    await call.core.seating.revoke(call.encounter.id, await _find(call, seat), call.caller.author, clock.now())
    await _wake_streams(call)


def _check_combatants(call: EncounterCall, role: Role, combatants: Sequence[str]) -> None:
    if combatants and role != "player":
        raise Malformed.of([("combatants", f"Only a player has combatants, not a {role}.")])
    for combatant in combatants:
        check_name(combatant, call.latest.moment.state.combatants)


async def _find(call: EncounterCall, id: str) -> Seat:
    if not (seat := await call.core.grants.seat(call.encounter.id, id)):
        raise Problem("not_found", "This encounter has no such seat.")
    return seat


async def _wake_streams(call: EncounterCall) -> None:
    fights = {call.encounter.id, *await call.core.campaigns.fights(call.encounter.campaign)}
    with suppress(OutOfMemoryError):  # They then find out a few seconds later, at their next heartbeat.
        await asyncio.gather(*map(call.core.feeds.wake, fights))
