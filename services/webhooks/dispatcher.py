"""Sends what one webhook owes, for one job. A cursor moves only after the receiver answers, so nothing is skipped."""

import asyncio
import logging
import secrets
import time
from collections.abc import Sequence
from contextlib import aclosing

from events.model import Json
from projections.views.awaiting import tell_awaited
from services.core import Core
from services.encounters.history import LoadedEncounter, position
from services.encounters.reading import entries
from services.runtime import clock
from services.runtime.tasks import stop_tasks
from services.store.errors import Gone, RedisError
from services.store.outbox import Attempt, Lane, LaneUpdate
from services.store.webhooks import Webhook
from services.webhooks import cursors
from services.webhooks.discord import Discord
from services.webhooks.formats import Message, Plain, message_id
from services.webhooks.makers import is_revoked, viewer_for
from services.webhooks.retries import backoff, seconds
from services.webhooks.sender import Reply, Sender
from services.webhooks.signing import signed_headers

log = logging.getLogger(__name__)

FORMATS = {"json": Plain, "discord": Discord}
LEASE_SECONDS = 4
"""Renewed while the job lives, so this is how long a dead worker holds deliveries up."""
TURN_SECONDS = 5
"""After this the job begins nothing new, and goes to the back of the queue."""
LOOK_SECONDS = 0.25
RECORDS_AT_ONCE, VIEW_BYTES_AT_ONCE = 50, 2**20


class Dispatcher:
    def __init__(self, core: Core, webhook: Webhook) -> None:
        self._core, self._webhook, self._outbox = core, webhook, core.outboxes.of(webhook.ref)
        self._format = FORMATS[webhook.format](webhook)
        self._sender = Sender(self._format.url, allow_private=core.settings.webhooks_allow_private)
        self._token, self._until = secrets.token_hex(8), time.monotonic() + TURN_SECONDS
        self._running: dict[str, asyncio.Task[None]] = {}

    async def run(self) -> float | None:
        """Gives the seconds until the webhook wants another job, if it does."""
        async with aclosing(self._sender):
            try:
                while await self._begin_due_lanes():
                    await asyncio.wait(self._running.values(), timeout=LOOK_SECONDS, return_when="FIRST_COMPLETED")
                    for name in [name for name, task in self._running.items() if task.done()]:
                        self._running.pop(name).result()
            finally:
                await stop_tasks(self._running.values())
        return await self._outbox.release(self._token)

    async def _begin_due_lanes(self) -> bool:
        """Renews the lease and starts the lanes that are due. Gives whether any lane is running."""
        due = await self._outbox.take(self._token, LEASE_SECONDS, 2 * self._format.lanes)
        for lane in due or ():
            if lane.name not in self._running and len(self._running) < self._format.lanes and self._has_time():
                self._running[lane.name] = asyncio.create_task(self._work_on(lane))
        return bool(self._running)

    def _has_time(self) -> bool:
        return time.monotonic() < self._until

    async def _work_on(self, lane: Lane) -> None:
        try:
            await self._deliver(lane)
        except Gone:
            in_trash = await self._core.trash.holds(lane.encounter)
            await (self._outbox.pause if in_trash else self._outbox.forget)(lane.encounter)
        except RedisError:
            raise
        except Exception:  # One encounter's fault must neither spin nor stop the others.
            log.exception("Could not make a delivery", extra={"webhook": self._webhook.id, "encounter": lane.encounter})
            fault = Reply(error="Fracas failed. The cause is in the service's log.")
            id = message_id(self._webhook.id, lane.encounter, lane.cursor, "unsent")
            await self._settle(lane, id, Message(lane.cursor, lane.cursor, None), fault)

    async def _deliver(self, lane: Lane) -> None:
        latest = await self._core.history.latest(lane.encounter)
        # In this order, no record that was written after a revocation can go out.
        if await is_revoked(self._core.grants, self._webhook):
            return await self._outbox.stop("revoked")
        end = min(lane.head, position(latest.moment)) if lane.redelivery else position(latest.moment)
        lane, cursor = lane._replace(end=end), await cursors.in_the_log(self._core.log, latest, lane.cursor)
        if cursor != lane.cursor or cursor.seq >= end.seq:
            await self._outbox.settle(self._token, lane, LaneUpdate(cursor))
            return None
        after, last = cursor.seq, min(end.seq, cursor.seq + RECORDS_AT_ONCE)
        viewer, view = viewer_for(self._webhook), self._webhook.view and self._webhook.format == "json"
        if view:  # Each may be large.
            last = min(last, after + 1 + VIEW_BYTES_AT_ONCE // (latest.moment.bulk + 1))
        records = [each async for each in entries(self._core.history, latest, viewer, after, last, view=view)]
        awaited = await self._awaited(latest, records) if self._webhook.format == "discord" else ""
        for message in self._format.messages(latest.encounter, lane.cursor, records, awaited):
            first = records[message.begins.seq - after]
            id = message_id(self._webhook.id, lane.encounter, message.begins, first["hash"])
            message = message._replace(reaches=cursors.stamped(message.reaches, lane.cursor, records, latest))
            if not await self._send(lane, id, message) or not self._has_time():
                break
            lane = lane._replace(cursor=message.reaches)
        return None

    async def _awaited(self, latest: LoadedEncounter, records: Sequence[Json]) -> str:
        """Whose turn it is, if the records reach the present. When all are hidden, only if that has changed."""
        viewer, now = viewer_for(self._webhook), latest.moment.state
        if records[-1]["seq"] != latest.moment.seq:
            return ""
        told = tell_awaited(now, viewer.lens(now, now))
        if any(record.get("text") for record in records):
            return told
        then = (await self._core.history.moment(latest, records[0]["seq"] - 1)).state
        return "" if told == tell_awaited(then, viewer.lens(then, now)) else told

    async def _send(self, lane: Lane, id: str, message: Message) -> bool:
        """Gives whether the next message may follow at once."""
        if message.body is None:
            return await self._outbox.settle(self._token, lane, LaneUpdate(message.reaches))
        reply = await self._post(id, message.body)
        if message.placeholder and reply.code in self._format.blocked:
            reply = await self._post(id, message.placeholder)
        return await self._settle(lane, id, message, reply)

    async def _post(self, id: str, body: bytes) -> Reply:
        headers = {
            "User-Agent": self._format.user_agent(self._core.settings.public_url),
            **signed_headers(self._webhook.secret, id, int(time.time()), body),
        }
        return self._format.explained(await self._sender.post(body, headers))

    async def _settle(self, lane: Lane, id: str, message: Message, reply: Reply) -> bool:
        update = self._update(lane, message, reply)
        if reply.status in self._format.gone:
            await self._outbox.stop("disabled")
        attempt = Attempt(
            message=id,
            encounter=lane.encounter,
            seq=message.begins.seq + 1,
            redelivery=lane.redelivery,
            time=clock.now(),
            status="delivered" if not reply.error else "failed" if update.wait is None else "retrying",
            http_status=reply.status,
            error=reply.error,
        )
        if attempt.status == "failed":
            facts = {"webhook": self._webhook.id, "encounter": lane.encounter, "seq": attempt.seq, "error": reply.error}
            log.warning("A webhook waits to be resumed", extra=facts)
        return await self._outbox.settle(self._token, lane, update._replace(attempt=attempt)) and not reply.error

    def _update(self, lane: Lane, message: Message, reply: Reply) -> LaneUpdate:
        rest = self._format.rest(reply)
        if not reply.error:
            return LaneUpdate(message.reaches, rest=rest)
        cursor = lane.cursor._replace(failures=lane.cursor.failures + 1)
        wait = None if reply.status in self._format.gone else backoff(cursor.failures)
        return LaneUpdate(cursor, wait=wait, rest=max(rest, seconds(reply.headers.get("retry-after"))))
