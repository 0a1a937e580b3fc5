"""The live stream, and tickets to it."""

import time
from collections.abc import AsyncGenerator
from contextlib import aclosing
from datetime import UTC, datetime
from typing import Annotated

from fastapi import Depends, Header, Query, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import BeforeValidator, NonNegativeInt
from starlette.types import Receive, Scope, Send
from typing_extensions import TypedDict

from events.model import Json
from services.access.tickets import LIFETIME, ticket_for
from services.api.calls import Call, EncounterCall, Watching, identify
from services.api.routing import Body, Empty, Made, Router
from services.core import Core
from services.encounters.history import position
from services.live.hub import Hub
from services.runtime.problems import Problem
from services.store.encounter import Position

router = Router(prefix="/v1/encounters/{id}", tags=["Live"])

LastEventId = Annotated[
    NonNegativeInt | None,
    BeforeValidator(lambda given: None if given == "" else given),  # To server-sent events, an empty id is none.
    Header(alias="Last-Event-ID", description="Wins over `after`."),
]


class Ticket(TypedDict):
    ticket: str
    """For the stream's `ticket` parameter."""
    expires_at: str
    """Until then it opens streams. One that is open goes on."""


class EventStream(StreamingResponse):
    media_type = "text/event-stream"

    def __init__(self, frames: AsyncGenerator[bytes]) -> None:
        # Both headers ask a proxy to pass each frame on at once.
        super().__init__(frames, headers={"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"})
        self._frames = frames

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with aclosing(self._frames):  # A reader who hangs up leaves the hub at once.
            await super().__call__(scope, receive, send)


async def _by_token_or_ticket(
    request: Request, ticket: Annotated[str | None, Query(description="In place of the Authorization header.")] = None
) -> EncounterCall:
    id = request.path_params["id"]
    if ticket is None:
        call = await identify(request)
    else:
        core: Core = request.app.state.core
        call = Call(request, core, await core.tickets.holder(ticket, id), token="")
        core.throttle.admit(f"tickets of {call.caller.id}")  # One that leaks cannot use up its holder's own requests.
    return await call.about(id)


_HASH = "The hash of the last record that the caller has. If the log has lost it, the stream ends with `diverged`."
_ANSWERS: dict[int | str, Json] = {
    200: {
        "description": "One event a record, with its seq as `id`; then an event `end`, with the `reason`.",
        "content": {EventStream.media_type: {"schema": {"type": "string"}}},
    },
    204: {"description": "The encounter is closed, and the caller has all of it."},
}


@router.get("/stream", responses=_ANSWERS)
async def follow_stream(
    call: Annotated[EncounterCall, Depends(_by_token_or_ticket)],
    after: Annotated[int, Query(ge=0, description="The last seq that the caller has.")] = 0,
    resumed: LastEventId = None,
    hash: Annotated[str | None, Query(pattern="^[0-9a-f]{64}$", description=_HASH)] = None,
    spans: Annotated[bool, Query(description="As for the log.")] = False,
    view: Annotated[bool, Query(description="Give each record `awaited` and `view`, as just after it.")] = False,
) -> Response:
    """The log as server-sent events: the records after `after`, and then each new one."""
    after, head = after if resumed is None else resumed, call.latest.moment
    held = Position(after, hash or await _hash_at(call, after))
    if held == position(head) and head.state.status == "closed":
        return Response(status_code=204, headers={"Cache-Control": "no-store"})  # This stops an EventSource for good.
    hub: Hub = call.request.app.state.hub
    return EventStream(hub.stream(call.caller, call.latest, held, spans=spans, view=view))


async def _hash_at(call: EncounterCall, seq: int) -> str:
    """A caller who gives no hash is taken to hold what the log does."""
    head = call.latest.moment
    if seq > head.seq:
        raise Problem("unknown_record", f"There is no record {seq} to go on from: the log ends at {head.seq}.")
    record = await call.core.log.record(call.encounter, seq) if seq else None
    return record["hash"] if record else ""


@router.post("/tickets")
async def issue_ticket(call: Watching, body: Body[Empty]) -> Made[Ticket]:
    """A ticket opens this encounter's stream as the caller, for five minutes, and nothing else."""
    id = call.encounter.id
    async with call.core.receipts.once(body.idempotency, id, str(int(time.time()) + LIFETIME)) as once:
        await call.core.receipts.add(body.idempotency, id, once.result)
    expires = int(once.result)
    expires_at = f"{datetime.fromtimestamp(expires, UTC):%Y-%m-%dT%H:%M:%S}.000Z"
    ticket = ticket_for(call.caller, call.token, id, expires)
    return Made({"ticket": ticket, "expires_at": expires_at}, once.repeated)
