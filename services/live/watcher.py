"""One open stream: what waits to be sent to it, and the frames that it is sent in."""

import asyncio
from typing import Literal

import orjson

from events.model import Json
from events.record import Record
from services.access.callers import Caller
from services.runtime.json_lines import one_line
from services.store.encounter import Position

Reason = Literal["closed", "deleted", "revoked", "too_slow", "shutting_down", "interrupted", "diverged"]

OPENING = b"retry: 1000\n\n"
"""How soon an EventSource reconnects. It also pushes the headers through a proxy."""
HEARTBEAT = b": heartbeat\n\n"
MAX_BACKLOG = 2**20
"""Bytes that may wait for one reader."""


def frame(entry: Json) -> bytes:
    return b"id: %d\ndata: %b\n\n" % (entry["seq"], one_line(orjson.dumps(entry)))


def last_frame(reason: Reason) -> bytes:
    """It has no id, so a reader resumes from the last record that it got."""
    return b"event: end\ndata: %b\n\n" % orjson.dumps({"reason": reason})


class Watcher:
    def __init__(self, caller: Caller, after: Position, *, spans: bool = False, view: bool = False) -> None:
        self.caller, self.viewer, self.spans, self.view = caller, caller.viewer, spans, view
        self.sent = after
        """The last record that the reader holds."""
        self.ended: Reason | None = None
        self._closing = False
        self._backlog: list[tuple[Position, str | None, bytes]] = []
        self._size = 0
        self._roused = asyncio.Event()

    def offer(self, record: Record, frame: bytes) -> None:
        if self._size > MAX_BACKLOG:
            self.end("too_slow")
        elif not self.ended:
            self._backlog.append((Position(record["seq"], record["hash"]), record["prev"], frame))
            self._size += len(frame)
            self._roused.set()

    def beat(self) -> None:
        self._roused.set()

    def close(self) -> None:
        """Ends the stream once all that was offered has been taken."""
        self._closing = True
        self._roused.set()

    def end(self, reason: Reason) -> None:
        """Ends the stream now. What was waiting is in the log, for a reader who may still resume."""
        self.ended = self.ended or reason
        self._backlog, self._size = [], 0
        self._roused.set()

    async def take(self) -> bytes:
        """Waits for frames that have not been sent, and gives a heartbeat if it is roused without any."""
        await self._roused.wait()
        self._roused.clear()
        backlog, self._backlog, self._size = self._backlog, [], 0
        frames = []
        for position, prev, frame in backlog:
            if position.seq < self.sent.seq or position == self.sent:  # It came with the catch-up.
                continue
            if prev != self.sent.hash:
                self.end("interrupted")
                break
            frames.append(frame)
            self.sent = position
        if self._closing:
            self.end("closed")
        return b"".join(frames) or HEARTBEAT
