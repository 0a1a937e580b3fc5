"""The narration, for a Discord channel: a line for each record, as many as fit to a post, and then whose turn it is."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from importlib.metadata import version

import httpx
import orjson

from events.model import Json
from services.store.encounter import Encounter
from services.store.outbox import Cursor
from services.webhooks.formats import Message, Plain
from services.webhooks.retries import seconds
from services.webhooks.sender import Reply

MAX_LENGTH = 2000
PART = 750
"""Escaping at most doubles a length, so a part of a line always fits under a heading."""
PACE = 2.0
"""Thirty posts a minute."""
SUPPRESS_EMBEDS = 4
CAUSES = {
    160005: "the thread is locked",
    200000: "AutoMod blocked the words",
    220001: "a forum's webhook needs a thread_id",
    240000: "its filter of harmful links blocked the words",
}

_MARKUP = re.compile(r"[\\*_~`|<>\[\]#@:/]|^[-+]")
_NUMBERED = re.compile(r"^(\d+)\.")
_UNSEEN = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")


class Discord(Plain):
    lanes = 1
    gone = (401, 404, 410)  # Discord's answers for a webhook that was deleted there. It bans those who keep trying.
    blocked = (200000, 240000)

    @property
    def url(self) -> httpx.URL:
        # With no version, Discord answers as version 6, whose `Retry-After` is in milliseconds.
        path = re.sub(rb"^/api/(v\d+/)?webhooks/", b"/api/v10/webhooks/", super().url.raw_path)
        # Without `wait`, it answers before it has saved the post.
        return super().url.copy_with(raw_path=path).copy_set_param("wait", "true")

    def user_agent(self, public_url: str | None) -> str:
        return f"DiscordBot ({public_url or 'http://localhost'}, {version('fracas')})"

    def explained(self, reply: Reply) -> Reply:
        if not (reply.error and reply.code):
            return reply
        cause = f": {CAUSES[reply.code]}" if reply.code in CAUSES else ""
        return reply._replace(error=f"{reply.error} Discord's code is {reply.code}{cause}.")

    def messages(
        self, encounter: Encounter, cursor: Cursor, records: Sequence[Json], awaited: str = ""
    ) -> Iterator[Message]:
        """One post. What does not fit waits for the next, with whatever has happened by then.

        After a failure a post holds a single part, so that a placeholder hides no more than what was blocked.
        """
        heading = "" if self.webhook.encounter else f"**{escape(one_line(encounter.name))}**"
        content, begins, reaches = heading, None, Cursor(records[-1]["seq"])
        ending = f"\n**{escape(one_line(awaited))}**" if awaited else ""
        for place, part in _parts(cursor, records):
            longer = content + (" " if begins and place.part else "\n") + part
            if _length(longer + ending if begins else longer) > MAX_LENGTH or (begins and cursor.failures):
                reaches = place
                break
            content, begins = longer, begins or place
        else:
            if ending and _length(content + ending) <= MAX_LENGTH:
                content, begins = content + ending, begins or Cursor(cursor.seq, cursor.part)
        first = begins or cursor
        placeholder = _post(f"*Discord would not post the words of record {first.seq + 1}. They are in the log.*")
        yield Message(first, reaches, _post(content) if begins else None, placeholder if cursor.failures else None)

    def rest(self, reply: Reply) -> float:
        spent = reply.headers.get("x-ratelimit-remaining") == "0"
        return max(PACE, seconds(reply.headers.get("x-ratelimit-reset-after")) if spent else 0)


def one_line(text: str) -> str:
    """So that a note cannot pass for the next record's narration."""
    return _UNSEEN.sub(" ", text).strip()


def escape(line: str) -> str:
    return _NUMBERED.sub(r"\1\\.", _MARKUP.sub(r"\\\g<0>", line))


def _post(content: str) -> bytes:
    return orjson.dumps({"content": content.strip(), "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS})


def _parts(cursor: Cursor, records: Sequence[Json]) -> Iterator[tuple[Cursor, str]]:
    """Each stretch of narration that is still to post, with the cursor that stands just before it."""
    for record in records:
        line = "(corrected) " * ("amendment" in record) + one_line(record.get("text", ""))
        for number, part in enumerate(textwrap.wrap(line, PART, break_on_hyphens=False)):
            if (place := Cursor(record["seq"] - 1, number)) >= Cursor(cursor.seq, cursor.part):
                yield place, escape(part)


def _length(text: str) -> int:
    """In UTF-16 units, the strictest way to count."""
    return len(text.encode("utf-16-le")) // 2
