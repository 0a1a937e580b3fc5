"""Whose a token is, and API keys for integrations."""

from contextlib import suppress
from typing import Literal

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema
from typing_extensions import TypedDict

from events.actions import example
from events.model import Input, Json, Label
from events.record import Role
from services.access import callers
from services.api.calls import Admin, Anyone, Call, Watching
from services.api.routing import Body, Made, Router
from services.runtime import clock
from services.runtime.problems import Problem
from services.store import keys
from services.store.errors import Gone
from services.store.grants import ApiKey, Grant, Seat
from services.webhooks.makers import delete_webhooks_of

router = Router(prefix="/v1", tags=["Access"])


class NewKey(Input):
    model_config = example(label="The guild's Discord bot")
    label: Label | None = None


class Me(TypedDict):
    kind: Literal["admin", "key", "seat"]
    id: str
    label: str | None
    role: Role
    encounter: str | None
    """Where the seat was granted."""
    combatants: tuple[str, ...]
    latest: str | None
    """The newest fight of its campaign that the seat reaches, if any is left."""


class GrantView(Grant):
    token_hash: SkipJsonSchema[str] = Field(exclude=True)


class GrantedKey(GrantView):
    token: str


class Keys(TypedDict):
    keys: list[GrantView]


@router.get("/me")
async def read_caller(call: Anyone) -> Me:
    """Whose token this is."""
    return await _me(call)


@router.get("/encounters/{id}/me")
async def read_caller_here(call: Watching) -> Me:
    """As `/v1/me`, with the combatants that the seat has in this fight."""
    return await _me(call)


async def _me(call: Call) -> Me:
    caller, seat = call.caller, call.caller.seat
    return {
        "kind": "seat" if seat else "admin" if caller is callers.ADMIN else "key",
        "id": caller.id,
        "label": caller.author["label"],
        "role": caller.role,
        "encounter": seat.encounter if seat else None,
        "combatants": seat.combatants if seat else (),
        "latest": await _latest(call, seat) if seat else None,
    }


async def _latest(call: Call, seat: Seat) -> str | None:
    for id in (*reversed(await call.core.campaigns.hosted_by(seat.encounter)), seat.encounter):
        with suppress(Gone):
            encounter = (await call.core.log.head(id)).encounter
            # A GM's link is not to open on what followed a what-if.
            astray = encounter.after_fork and id != seat.encounter and seat.role in callers.SEE_EVERYTHING
            if not astray and await call.core.access.reaches(call.caller, encounter):
                return id
    return None


@router.post("/keys")
async def make_key(call: Admin, body: Body[NewKey]) -> Made[GrantedKey]:
    """An API key creates encounters, is their GM, and sees no others. The token is in this answer and nowhere else."""
    id, nonce = call.core.receipts.new_id(body.idempotency), callers.new_nonce()

    def token() -> str:
        return callers.key_token(id, callers.derive_secret(call.token, nonce))

    key = ApiKey(label=body.asked.label, **granting(call, id, token()))
    async with call.core.receipts.once(body.idempotency, keys.partition_of(id), f"{id} {nonce}") as once:
        await call.core.grants.add_key(key, body.idempotency, once.result)
    id, nonce = once.result.split()
    return Made(GrantedKey(**as_granted(await call.core.grants.key(id)), token=token()), once.repeated)


@router.get("/keys")
async def list_keys(call: Admin) -> Keys:
    return {"keys": [GrantView(**dict(key)) for key in await call.core.grants.all_keys()]}


@router.delete("/keys/{key}")
async def revoke_key(call: Admin, key: str) -> None:
    """Its encounters stay, for the admin and for their seats. Its own webhooks and saved sheets are deleted."""
    if not keys.is_id(key) or not await call.core.access.revoke_key(key, call.caller.author, clock.now()):
        raise Problem("not_found", "There is no such API key.")
    await delete_webhooks_of(call.core, key)
    await call.core.sheets.delete_all(key)


def granting(call: Call, id: str, token: str) -> Json:
    return {
        "id": id,
        "granted_at": clock.now(),
        "granted_by": call.caller.author,
        "token_hash": callers.token_hash(token),
    }


def as_granted(grant: Grant | None) -> Json:
    """A repeat gets the first answer, even if the token has been revoked since."""
    if not grant:
        raise Gone
    return dict(grant.but(revoked_at=None, revoked_by=None))
