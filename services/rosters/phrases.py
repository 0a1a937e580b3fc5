"""A stat block's line of several values: `+2 to strike, +3 to parry and dodge`, `Chain mail (A.R. 14, 44 S.D.C.)`."""

import re
from collections.abc import Iterator

from events.formula import DASHES

_NUMBER = rf"(?:[{DASHES}+]\s?)?[0-9]+%?"
_NUMBER_FIRST = re.compile(rf"({_NUMBER}) (?:(?:to|on|for) )?(\D+)", re.IGNORECASE)
_NUMBER_LAST = re.compile(rf"(\D+?)[\s:=]*({_NUMBER})")
_SEPARATOR = re.compile(r"[;()\r\n]|,(?![0-9]{3})|&|\band\b", re.IGNORECASE)
_VERSUS = re.compile(r"(?:saves? )?vs\.? ", re.IGNORECASE)


def phrases(text: str) -> Iterator[tuple[str, str | None]]:
    """Each name with its number, or with None. A number before a name also goes with the bare names after it."""
    carried, versus = None, ""
    for part in filter(None, (" ".join(each.split()) for each in _SEPARATOR.split(text.rstrip(".")))):
        if found := _NUMBER_FIRST.fullmatch(part):
            carried, versus = found[1], "vs " if _VERSUS.match(found[2]) else ""
            yield found[2], carried
        elif found := _NUMBER_LAST.fullmatch(part):
            carried, versus = None, ""
            yield found[1], found[2]
        else:
            yield versus + re.sub("^(to|on) ", "", part), carried
