"""A roster file, in either form, as sheets that the rules will take."""

from typing import Any

from events.model import Json, unknown
from events.sheets import MAX_COMBATANTS
from rules.engine import Engine
from rules.faults import MAX_FAULTS, name_at
from rules.refusals import Malformed
from services.rosters.checks import sheet_faults
from services.rosters.table import read_table
from services.rosters.text import decode, is_json, parse_json, refusal


def read_roster(engine: Engine[Any], file: bytes) -> list[Json]:
    """Each sheet has only what the file says, as a client would post it. Raises `Malformed`."""
    if not (text := decode(file)).strip():
        raise refusal("The file is empty.")
    sheets = _read_json(engine, parse_json(text)) if is_json(text) else read_table(engine, text)
    if not sheets:
        raise refusal("The roster has nobody in it.")
    _check_size(sum(sheet.get("count", 1) for sheet in sheets))
    return sheets


def _read_json(engine: Engine[Any], given: Any) -> list[Json]:
    if isinstance(given, dict):
        if "combatants" in given and (others := given.keys() - {"combatants"}):
            raise refusal(unknown("field", min(others), ["combatants"]))
        given = given.get("combatants")
    if not isinstance(given, list) or not all(isinstance(sheet, dict) for sheet in given):
        raise refusal('A roster in JSON is a list of sheets, or {"combatants": [...]}.')
    _check_size(len(given))
    faults = [
        (("combatants", position, *path), why)
        for position, sheet in enumerate(given)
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
