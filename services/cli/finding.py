"""From what someone typed to the encounter that they meant."""

from __future__ import annotations

import re
import time
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any

from services.cli.failures import Failed, Refused

if TYPE_CHECKING:
    from services.cli.remote import Json, Remote

MAX_SHOWN = 8
WAITS = (0.2, 0.6, 0)
"""The workers write the list, so an encounter that was made a moment ago may not be in it yet."""


def listed(remote: Remote, **filters: Any) -> Iterator[Json]:
    """Newest first."""
    page = remote.get("/encounters", **filters)
    yield from page["encounters"]
    while page["next"]:
        page = remote.get("/encounters", **filters, cursor=page["next"])
        yield from page["encounters"]


def find(remote: Remote, typed: str) -> Json:
    """The view of the one encounter that `typed` names."""
    if re.fullmatch(r"[0-9a-z]{16}", typed):
        try:
            return remote.get(f"/encounters/{typed}")
        except Refused as refusal:  # It may yet be a name.
            if refusal.code != "not_found":
                raise
    for wait in WAITS if typed.strip() else ():
        listings = list(listed(remote, q=typed[:200], limit=200, archived=True))
        if found := one_of(typed, listings):
            return remote.get(path(found))
        time.sleep(wait)
    raise Failed(f"No encounter has the id or name {typed!r}. `fracas list` shows them.")


def one_of(typed: str, listings: list[Json]) -> Json | None:
    """Among equally good matches, an archived encounter gives way."""
    matches = _best(typed.strip().casefold(), listings) if typed.strip() else []
    return _only(typed, [each for each in matches if not each.get("archived")] or matches) if matches else None


def path(encounter: Json, tail: str = "") -> str:
    return f"/encounters/{encounter['id']}{tail}"


def system_of(remote: Remote, view: Json) -> Json:
    """The encounter's system, as `GET /v1/systems` describes it."""
    systems: list[Json] = remote.get("/systems")["systems"]
    return next(system for system in systems if system["name"] == view["state"]["system"])


def _best(typed: str, listings: list[Json]) -> list[Json]:
    """A whole name, so that an encounter can be told from its forks; else a start; else any part of a name."""
    names = [(listing, listing["name"].casefold()) for listing in listings]
    return (
        [listing for listing, name in names if name == typed]
        or [listing for listing, name in names if name.startswith(typed) or listing["id"].startswith(typed)]
        or [listing for listing, name in names if typed in name]
    )


def _only(typed: str, matches: list[Json]) -> Json:
    if len(matches) > 1:
        shown = (f"{each['id']}  {each['name']}" for each in islice(matches, MAX_SHOWN))
        raise Failed(f"{typed!r} could be any of {len(matches)} encounters. Give more of the name, or an id:", *shown)
    return matches[0]
