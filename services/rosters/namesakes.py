"""What the rows of a table have in common: names that repeat, and sides."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count, islice

from events.model import Json
from rules.common.roster import spoken
from services.rosters.cells import as_id


def number_namesakes(sheets: Sequence[Json], present: Iterable[str] = ()) -> None:
    """Two rows named Jackal are Jackal 1 and Jackal 2, on one side. `present` names those already in the fight."""
    bearers: dict[str, list[Json]] = defaultdict(list)
    for sheet in sheets:
        bearers[spoken(sheet["name"])].append(sheet)
    taken = {*bearers, *map(spoken, present)}
    for name, rows in bearers.items():
        if len(rows) == 1:
            continue
        side, free = _side(rows[0]["name"]), (n for n in count(1) if f"{name} {n}" not in taken)
        for sheet in rows:
            sheet.setdefault("side", side)
            numbers = list(islice(free, sheet.get("count", 1)))
            # The rules number a row's copies themselves, and whoever gives an id has told them apart already.
            if len(numbers) == 1 and "id" not in sheet:
                sheet["name"] = f"{sheet['name'][:195]} {numbers[0]}"


def spell_sides_alike(sheets: Sequence[Json]) -> None:
    """`Party` and `party` would otherwise fight each other."""
    first: dict[str, str] = {}
    for sheet in sheets:
        if side := sheet.get("side"):
            sheet["side"] = first.setdefault(spoken(side), side)


def _side(name: str) -> str:
    """The one that numbered copies would get."""
    try:
        return as_id(name)
    except ValueError:
        return name
