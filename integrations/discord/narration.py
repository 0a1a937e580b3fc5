"""Records as posts. Each post's footer says how far the telling has got, and is all the memory that the bot has."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from integrations.discord.api import Json
from integrations.discord.positions import mark_of
from integrations.discord.text import MAX_MESSAGE, escape, length

PART = 900
"""Escaping at most doubles a length, so a part always fits in a post."""
WHOLE = 1_000_000
"""More parts than a record can have."""


class Place(NamedTuple):
    """Just after this part of this record."""

    seq: int
    part: int = WHOLE
    mark: str = ""
    """Tells this record from another that took its seq. A post of an earlier release has none."""

    @property
    def whole(self) -> int:
        """The last record that has been told to its end."""
        return self.seq if self.part == WHOLE else self.seq - 1


class Line(NamedTuple):
    place: Place
    text: str


def lines_after(told: Place, records: Iterable[Json]) -> list[Line]:
    return [line for record in records for line in _lines(record) if line.place[:2] > told[:2]]


def fitting(fight: str, lines: Sequence[Line]) -> Sequence[Line]:
    """As many of the first as fit in one post."""
    count = 1
    while count < len(lines) and length(post(fight, lines[: count + 1])) <= MAX_MESSAGE:
        count += 1
    return lines[:count]


def post(fight: str, lines: Sequence[Line]) -> str:
    seq, part, mark = lines[-1].place
    footer = f"-# Fight {fight}, record {seq}" + (mark and f" ({mark})") + ("" if part == WHOLE else f", part {part}")
    return "\n".join([*(line.text for line in lines), footer])


def place_in(fight: str, content: str) -> Place | None:
    found = re.search(rf"\n-# Fight {fight}, record (\d+)(?: \((\w+)\))?(?:, part (\d+))?$", content)
    return Place(int(found[1]), int(found[3] or WHOLE), found[2] or "") if found else None


def _lines(record: Json) -> Iterator[Line]:
    """An emote keeps its paragraphs, quoted, so that none can pass for a record."""
    seq, paragraphs = record["seq"], record.get("text", "").splitlines()
    wrapped = (part for each in paragraphs for part in textwrap.wrap(each, PART, break_on_hyphens=False))
    parts = list(filter(None, map(escape, wrapped)))
    for number, part in enumerate(parts, 1):
        place = Place(seq, WHOLE if number == len(parts) else number, mark_of(record))
        yield Line(place, f"`{seq}` {part}" if number == 1 else f"> {part}")
