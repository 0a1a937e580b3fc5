"""The JSON format, with a message for each record. Other formats subclass it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import httpx
import orjson

from events.model import Json
from services.store.encounter import Encounter
from services.store.outbox import Cursor
from services.store.webhooks import Webhook
from services.webhooks.sender import Reply

_BESIDE = ("awaited", "view")


class Message(NamedTuple):
    begins: Cursor
    reaches: Cursor
    """Where the lane stands once this has been delivered."""
    body: bytes | None
    """None if these records give nothing to post."""
    placeholder: bytes | None = None
    """What to post instead, if the receiver blocks these very words."""


def message_id(webhook: str, encounter: str, begins: Cursor, hash: str) -> str:
    """The same at every try, so that a receiver can drop a repeat. It has the hash, as a restore can reuse a seq."""
    return f"msg_{webhook}_{encounter}_{begins.seq + 1}_{hash[:12]}" + (f"_{begins.part}" if begins.part else "")


class Plain:
    lanes = 8
    """How many encounters' messages may be on their way at once."""
    gone: tuple[int, ...] = (410,)
    """The statuses that disable a webhook."""
    blocked: tuple[int, ...] = ()
    """The receiver's codes for words that it will never take."""

    def __init__(self, webhook: Webhook) -> None:
        self.webhook = webhook

    @property
    def url(self) -> httpx.URL:
        return httpx.URL(self.webhook.url)

    def messages(
        self, encounter: Encounter, cursor: Cursor, records: Sequence[Json], awaited: str = ""
    ) -> Iterator[Message]:
        """`records` are those after the cursor, as the log shows them to the webhook's role. `awaited` is in words."""
        for entry in records:
            record = {name: value for name, value in entry.items() if name not in _BESIDE}
            data = {"webhook": self.webhook.id, "encounter": encounter.id, "record": record}
            data |= {name: entry[name] for name in _BESIDE if name in entry}
            body = {"type": "record.added", "timestamp": record.get("time"), "data": data}
            yield Message(Cursor(record["seq"] - 1), Cursor(record["seq"]), orjson.dumps(body))

    def user_agent(self, public_url: str | None) -> str:
        return "Fracas"

    def explained(self, reply: Reply) -> Reply:
        """With what this kind of receiver says of its refusal."""
        return reply

    def rest(self, reply: Reply) -> float:
        """The seconds to leave the receiver alone after this reply."""
        return 0
