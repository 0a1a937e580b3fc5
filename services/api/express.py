"""A shortcut to the action route, which is most of the traffic.

FastAPI's routing and dependency solving cost about as much as deciding the action does. This calls the same dependency,
the same route and the same error handler without them. The route stays registered, and so stays documented.
"""

import re

from fastapi import Request
from fastapi.routing import APIRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from services.api.answers import EXPECTED, answer_error
from services.api.calls import playing
from services.api.routes import play

_PATH = re.compile(r"/v1/encounters/([^/]+)/actions")
(_ROUTE,) = (route for route in play.router.routes if isinstance(route, APIRoute) and route.name == "declare_action")


class ExpressLane:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST" or not (path := _PATH.fullmatch(scope["path"])):
            await self.app(scope, receive, send)
            return
        scope.update(route=_ROUTE, path_params={"id": path[1]})
        request = Request(scope, receive)
        try:
            response = await _ROUTE.endpoint(call=await playing(request))
        except EXPECTED as error:
            response = await answer_error(request, error)
        await response(scope, receive, send)
