"""With `FRACAS_REPLICAS`, a request that may write is answered only once the replicas have all that it rests on."""

import re

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from services.api.answers import problem
from services.runtime.problems import Problem
from services.store.replication import replicating

READS = ("GET", "HEAD", "OPTIONS")
TICKETS = re.compile(r"/v1/encounters/[^/]+/tickets")
"""A ticket stores nothing, and a browser cannot watch without one."""
TOO_FEW = "Too few of Redis's replicas have this, so a failover could still lose it. Retry with the same key."


class Replicated:
    """Middleware. It holds back refusals too: the 404 for a second DELETE says that the first one worked."""

    def __init__(self, app: ASGIApp, replicas: int) -> None:
        self.app, self._replicas = app, replicas

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] in READS or TICKETS.fullmatch(scope["path"]):
            await self.app(scope, receive, send)
            return
        withheld = False

        async def send_if_replicated(message: Message) -> None:
            nonlocal withheld
            if message["type"] == "http.response.start":
                withheld = not replication.reached
            if not withheld:
                await send(message)

        with replicating(self._replicas) as replication:
            await self.app(scope, receive, send_if_replicated)
        if withheld:
            await problem(Problem("unavailable", TOO_FEW))(scope, receive, send)
