"""A shortcut to the action route, which is most of the traffic.

FastAPI's routing and dependency solving cost about as much as deciding the action does. This calls the same dependency,
the same route and the same error handler without them. The route stays registered, and so stays documented.
A request with a query, such as `dry_run`, goes the long way.

It also saves a player's trip to Redis, by remembering whose a token is. A revocation still takes effect at once, as the
append script refuses a record by a player whose seat is revoked. So does a change of the seat, which raises the
encounter's revision.
"""

import re
from contextlib import suppress

from cachetools import LRUCache
from fastapi import Request, Response
from fastapi.routing import APIRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from rules.refusals import Refusal
from services.access.callers import Caller, Reseated, token_hash
from services.api.answers import EXPECTED, answer_error
from services.api.calls import bearer_token, playing, playing_as
from services.api.routes import play
from services.api.routing import REPLAYED
from services.store.errors import Gone
from services.store.receipts import KeyReused

_PATH = re.compile(r"/v1/encounters/([^/]+)/actions")
(_ROUTE,) = (route for route in play.router.routes if isinstance(route, APIRoute) and route.name == "declare_action")
REMEMBERED_PLAYERS = 10_000


class ExpressLane:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self._players: LRUCache[tuple[str, str], Caller] = LRUCache(REMEMBERED_PLAYERS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST" or scope["query_string"] or not (path := _PATH.fullmatch(scope["path"])):
            await self.app(scope, receive, send)
            return
        scope.update(route=_ROUTE, path_params={"id": path[1]})
        request = Request(scope, receive)
        try:
            response = await self._declare(request, path[1])
        except EXPECTED as error:
            response = await answer_error(request, error)
        await response(scope, receive, send)

    async def _declare(self, request: Request, id: str) -> Response:
        token = bearer_token(request)
        key = id, token_hash(token)
        if player := self._players.get(key):
            with suppress(Reseated):
                return await self._declare_as(player, request, token)
            self._players.pop(key, None)
        known = request.app.state.core.history.cached(id)  # Before the seat is read, so that no change falls between.
        call = await playing(request)
        # A fork's copy of a seat also ends with the original, which the append script does not read.
        if known and call.caller.role == "player" and call.caller.seat and call.caller.seat.encounter == id:
            self._players[key] = call.caller._replace(seen_at=known.encounter.revision)
        response: Response = await _ROUTE.endpoint(call=call)
        return response

    async def _declare_as(self, player: Caller, request: Request, token: str) -> Response:
        """Any answer but a new record waits until the seat has been read after all."""
        access = request.app.state.core.access
        try:
            response: Response = await _ROUTE.endpoint(call=await playing_as(player, request, token))
        except (Refusal, Gone, KeyReused):
            await access.identify(token)
            raise
        if REPLAYED in response.headers:
            await access.identify(token)
        return response
