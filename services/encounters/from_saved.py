"""`{"from": ID}` in place of a sheet. It is filled in before anything is decided, so a record holds the whole sheet."""

from typing import Any

import orjson

from events.model import Json, unknown
from rules.common.roster import MAX_SHEETS_MIB
from rules.faults import MAX_FAULTS
from rules.refusals import Malformed
from rules.registry import ENGINES
from services.access.callers import Caller
from services.runtime.problems import Problem
from services.store.encounter import Encounter
from services.store.sheets import SavedSheets


async def filled_in(
    saved: SavedSheets, caller: Caller, system: object, declared: Json, at: Encounter | None = None
) -> Json:
    """`declared`, with each saved sheet that its `combatant` or `combatants` names. Other faults are left to the rules.

    A GM's seat draws on the sheets of whoever owns the encounter `at`. Call this inside the write, where a refusal
    is checked against the receipts: a retry is then answered though the sheet has been deleted since.
    """
    many = declared.get("combatants")
    given = {f"combatants.{n}": each for n, each in enumerate(many)} if isinstance(many, list) else {}
    given["combatant"] = declared.get("combatant")
    asked = {path: each["from"] for path, each in given.items() if names_a_saved_sheet(each)}
    if not asked or not isinstance(system, str) or system not in ENGINES:
        return declared
    if caller.role != "gm" or (caller.seat and not at):
        raise Problem("forbidden", "Only a GM may take a saved sheet, and a GM's seat only into its encounter.")
    owner = at.owner if at and caller.seat else caller.id
    sheets = await _named(saved, owner, system, asked, suggest=not caller.seat)

    def whole(each: Any) -> Any:
        if not names_a_saved_sheet(each):
            return each
        return sheets[each["from"]] | {name: value for name, value in each.items() if name != "from"}

    filled = {"combatant": whole(declared["combatant"])} if "combatant" in asked else {}
    return declared | filled | ({"combatants": list(map(whole, many))} if isinstance(many, list) else {})


def names_a_saved_sheet(sheet: Any) -> bool:
    return isinstance(sheet, dict) and "from" in sheet


async def _named(saved: SavedSheets, owner: str, system: str, asked: Json, *, suggest: bool) -> dict[str, Json]:
    """`asked` has each id under the path where it was given."""
    if wrong := [path for path, id in asked.items() if not isinstance(id, str)]:
        raise Malformed.of([(f"{path}.from", "Give the id of a saved sheet, as text.") for path in wrong[:MAX_FAULTS]])
    found = await saved.find(owner, system, list(set(asked.values())))
    if missing := [(path, id) for path, id in asked.items() if id not in found][:MAX_FAULTS]:
        known = await saved.ids(owner, system) if suggest else None
        raise Malformed.of([(f"{path}.from", no_such_sheet(system, id, known)) for path, id in missing])
    sizes = {id: len(orjson.dumps(each)) for id, each in found.items()}
    if sum(sizes[id] for id in asked.values()) > MAX_SHEETS_MIB * 2**20:
        raise Malformed("limit_exceeded", f"An encounter's sheets may come to {MAX_SHEETS_MIB} MiB of JSON.")
    return {id: each["sheet"] for id, each in found.items()}


def no_such_sheet(system: str, id: str, known: list[str] | None) -> str:
    """`known` is None for a caller who may not list the sheets."""
    kind = f"saved {system} sheet"
    return f"Unknown {kind} {id[:60]!r}." if known is None else unknown(kind, id, known)
