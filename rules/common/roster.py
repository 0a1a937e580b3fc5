"""Joining a fight: ids, sides and numbered copies."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, count, islice

from pydantic_core import to_json

from events.sheets import MAX_COMBATANTS, Sheet
from rules.refusals import Malformed

MAX_SHEETS_MIB = 4


def check_size(sheets: Iterable[Sheet]) -> None:
    """Every view holds every sheet, and `count` can make a small request into a huge one."""
    if any(size > MAX_SHEETS_MIB * 2**20 for size in accumulate(len(to_json(sheet)) for sheet in sheets)):
        detail = f"An encounter's sheets may come to {MAX_SHEETS_MIB} MiB of JSON: keep less in their `meta`."
        raise Malformed("limit_exceeded", detail)


def settle_ids(sheets: Sequence[Sheet], present: Sequence[str]) -> list[Sheet]:
    """One sheet for each combatant, with an id and a side."""
    if len(present) + sum(sheet.count for sheet in sheets) > MAX_COMBATANTS:
        raise Malformed("limit_exceeded", f"An encounter has at most {MAX_COMBATANTS} combatants.")
    taken = set(present)
    for sheet in sheets:  # Chosen ids come first, so that no made-up one takes their place.
        if sheet.id and sheet.count == 1:
            if sheet.id in taken:
                raise Malformed("invalid_request", f"The id {sheet.id!r} is taken: choose another, or leave it out.")
            taken.add(sheet.id)
    settled = []
    for sheet in sheets:
        copies = _copies(sheet, taken)
        taken.update(str(copy.id) for copy in copies)
        settled += copies
    return settled


def _copies(sheet: Sheet, taken: set[str]) -> list[Sheet]:
    stem = sheet.id or _slug(sheet.name)
    if sheet.count == 1:
        id = stem if sheet.id or stem not in taken else next(_numbered(stem, taken, first=2))[1]
        return [sheet.but(id=id, side=sheet.side or id)]
    return [
        sheet.but(id=id, name=f"{sheet.name[:195]} {number}", side=sheet.side or stem, count=1)
        for number, id in islice(_numbered(stem, taken, first=1), sheet.count)
    ]


def _numbered(stem: str, taken: set[str], *, first: int) -> Iterator[tuple[int, str]]:
    for number in count(first):
        id = f"{stem[: 39 - len(str(number))]}-{number}"
        if id not in taken:
            yield number, id


def allied(sheets: Sequence[Sheet], sides: Iterable[str]) -> list[Sheet]:
    """Each side takes the spelling that it first had, so that "Party" and "party " do not fight each other."""
    spellings = {spoken(side): side for side in sides}
    return [sheet.but(side=spellings.setdefault(spoken(str(sheet.side)), str(sheet.side))) for sheet in sheets]


def spoken(side: str) -> str:
    """What two spellings of one side have in common."""
    return " ".join(unicodedata.normalize("NFKC", side).casefold().split()).rstrip(".")


def _slug(name: str) -> str:
    letters = "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    return re.sub(r"[^a-z0-9_]+", "-", re.sub("['’]", "", letters))[:40].strip("-") or "combatant"
