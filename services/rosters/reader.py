"""A roster file, in any form, as sheets that the rules will take."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from typing_extensions import TypedDict

from events.model import Json, unknown
from events.sheets import MAX_COMBATANTS
from rules.engine import Engine
from rules.faults import MAX_FAULTS, name_at
from rules.refusals import Malformed
from services.rosters.checks import sheet_faults
from services.rosters.namesakes import number_namesakes, spell_sides_alike
from services.rosters.table import read_table
from services.rosters.text import is_json, parse_json, read_text, refusal
from services.rosters.workbook import first_sheet, is_workbook, workbook_warnings


class RosterWarning(TypedDict):
    """Something that was read one way, and could have been meant another."""

    field: str
    """Its row and column, or empty for the whole file."""
    detail: str


class Roster(NamedTuple):
    combatants: list[Json]
    """Each sheet has only what the file says, as a client would post it."""
    warnings: list[RosterWarning]


def read_roster(engine: Engine[Any], file: bytes, present: Iterable[str] = ()) -> Roster:
    """`present` names those who are in the fight already. Raises `Malformed`."""
    text, warnings = (first_sheet(file), workbook_warnings(file)) if is_workbook(file) else read_text(file)
    if not text.strip():
        raise refusal("The file is empty.")
    if is_json(text):
        sheets = _read_json(engine, parse_json(text))
    else:
        sheets, of_cells = read_table(engine, text)
        warnings += of_cells
        number_namesakes(sheets, present)
        spell_sides_alike(sheets)
    if not sheets:
        raise refusal("The roster has nobody in it.")
    _check_size(sum(1 if "from" in sheet else sheet.get("count", 1) for sheet in sheets))
    return Roster(sheets, [{"field": at, "detail": why} for at, why in warnings])


def _read_json(engine: Engine[Any], given: Any) -> list[Json]:
    if isinstance(given, dict):
        if "combatants" in given and (others := given.keys() - {"combatants", "warnings"}):
            raise refusal(unknown("field", min(others), ["combatants"]))
        given = given.get("combatants")
    if not isinstance(given, list) or not all(isinstance(sheet, dict) for sheet in given):
        raise refusal('A roster in JSON is a list of sheets, or {"combatants": [...]}.')
    _check_size(len(given))
    faults = [
        (("combatants", position, *path), why)
        for position, sheet in enumerate(given)
        if "from" not in sheet  # It is checked when it has been filled in from the saved sheet.
        for path, why in sheet_faults(engine, sheet, given[:position])
    ]
    if faults:
        raise Malformed.of(
            [
                (".".join(map(str, at)), f"{name_at(at, {'combatants': given})}: {why}")
                for at, why in faults[:MAX_FAULTS]
            ]
        )
    return given


def _check_size(combatants: int) -> None:
    if combatants > MAX_COMBATANTS:
        raise Malformed("limit_exceeded", f"An encounter has at most {MAX_COMBATANTS} combatants, not {combatants}.")
