"""What a route is given: who is calling, with what right, about which encounter.

A route states its right by the type of its first parameter, such as `call: Auditing`.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Annotated, Self

import orjson
from fastapi import Depends, Request, params
from fastapi.dependencies.utils import get_flat_params

from events.model import Json, unknown
from events.record import Role
from projections.views.viewer import Viewer
from projections.views.visibility import EVERYTHING, Lens
from rules.refusals import Malformed
from rules.registry import SystemMissing
from services.access.callers import ADMIN, Caller
from services.api import bodies
from services.core import Core
from services.encounters.history import LoadedEncounter
from services.runtime.pacing import Asker, asker
from services.runtime.problems import Problem
from services.store import keys
from services.store.encounter import Encounter
from services.store.errors import Gone
from services.store.receipts import NO_KEY, IdempotencyKey

MAX_KEY = 255


@dataclass(frozen=True)
class Call:
    request: Request
    core: Core
    caller: Caller
    token: str

    @property
    def viewer(self) -> Viewer:
        return self.caller.viewer

    async def posted(self) -> tuple[Json, IdempotencyKey]:
        """The JSON body, and its idempotency key."""
        declared = bodies.parse_object(await bodies.raw(self.request))
        return declared, self.idempotency_key(orjson.dumps(declared, option=orjson.OPT_SORT_KEYS))

    def idempotency_key(self, body: bytes) -> IdempotencyKey:
        key = self.request.headers.get("idempotency-key")
        if key is None:
            return NO_KEY
        if not 1 <= len(key) <= MAX_KEY:
            raise Malformed("invalid_request", f"An Idempotency-Key has 1 to {MAX_KEY} characters.")
        return IdempotencyKey.of(self.caller.id, self.request.scope["path"], key, body)

    async def about(self, id: str, *, cached: bool = False) -> "EncounterCall":
        """Raises `Gone` alike for an encounter that does not exist and for one that is not the caller's."""
        if not keys.is_id(id):
            raise Gone
        try:
            latest = (cached and self.core.history.cached(id)) or await self.core.history.latest(id)
        except SystemMissing as missing:
            head = await self.core.log.head(id)
            missing.extra["current_seq"] = head.seq
            raise (missing if await self.core.access.reaches(self.caller, head.encounter) else Gone()) from None
        if not (caller := await self.core.access.at(self.caller, latest.encounter)):
            raise Gone
        asker.set(Asker(latest.encounter.owner, f"{self.caller.id} {id}"))
        return EncounterCall(self.request, self.core, caller, self.token, latest)

    async def reach(self, id: str) -> LoadedEncounter:
        return (await self.about(id)).latest

    async def lens_at(self, id: str, seq: int) -> Lens:
        """For something that the workers wrote at `seq`."""
        if self.viewer.own is None:
            return EVERYTHING
        latest = await self.core.history.latest(id)
        return self.viewer.lens((await self.core.history.moment(latest, seq)).state, latest.moment.state)


@dataclass(frozen=True)
class EncounterCall(Call):
    """A call about one encounter."""

    latest: LoadedEncounter

    @property
    def encounter(self) -> Encounter:
        return self.latest.encounter

    def needing(self, *roles: Role) -> Self:
        if (role := self.caller.role) not in roles:
            raise Problem("forbidden", f"This needs the role {' or '.join(roles)}, and this seat is {role}.")
        return self


def bearer_token(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not (token := token.strip()):
        raise Problem("unauthorized", "Send a token in the header `Authorization: Bearer TOKEN`.")
    return token


async def identify(request: Request) -> Call:
    token = bearer_token(request)
    return _admitted(await request.app.state.core.access.identify(token), request, token)


async def playing_as(player: Caller, request: Request, token: str) -> EncounterCall:
    """`playing`, for a player whose token is not read again."""
    return await _admitted(player, request, token).about(request.path_params["id"], cached=True)


def _admitted(caller: Caller, request: Request, token: str) -> Call:
    core: Core = request.app.state.core
    if caller is not ADMIN:
        core.throttle.admit(caller.id)
    if request.scope["query_string"]:
        _check_query(request)
    asker.set(Asker(caller.id, caller.id))
    return Call(request, core, caller, token)


def _check_query(request: Request) -> None:
    """A mistyped filter that was ignored would look like an answer. `_` is the usual cache-buster."""
    fields = get_flat_params(request.scope["route"].dependant)
    known = {field.alias for field in fields if not isinstance(field.field_info, params.Path | params.Header)}
    if strays := [name for name in request.query_params if name not in known and name != "_"]:
        raise Malformed.of([(name[:60], unknown("query parameter", name, known)) for name in strays[:20]])


async def _owner(request: Request) -> Call:
    if (call := await identify(request)).caller.seat:
        raise Problem("forbidden", "A seat belongs to one encounter. This needs an API key, or the admin token.")
    return call


async def _admin(request: Request) -> Call:
    if (call := await identify(request)).caller is not ADMIN:
        raise Problem("forbidden", "This needs the admin token.")
    return call


def _with_role(*roles: Role, cached: bool = False) -> Callable[[Request], Awaitable[EncounterCall]]:
    async def encounter_call(request: Request) -> EncounterCall:
        call = await identify(request)
        return (await call.about(request.path_params["id"], cached=cached)).needing(*roles)

    return encounter_call


Anyone = Annotated[Call, Depends(identify)]
Owner = Annotated[Call, Depends(_owner)]
Admin = Annotated[Call, Depends(_admin)]
Watching = Annotated[EncounterCall, Depends(_with_role("gm", "auditor", "player", "spectator"))]
Auditing = Annotated[EncounterCall, Depends(_with_role("gm", "auditor"))]
Running = Annotated[EncounterCall, Depends(_with_role("gm"))]
playing = _with_role("gm", "player", cached=True)
Playing = Annotated[EncounterCall, Depends(playing)]
"""Its `latest` may be out of date: the referee finds that out when it appends, which saves a trip to Redis."""
