"""Saved sheets, which belong to the admin or to an API key."""

import asyncio
import unicodedata
import zlib
from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import Annotated, Any

from fastapi import Path, Query
from pydantic import Field
from typing_extensions import TypeAliasType, TypedDict

from events.model import Id, Json
from projections.views.shown import follows
from rules.common.roster import settle_ids, spoken
from rules.engine import Engine
from rules.faults import MAX_FAULTS, name_at
from rules.refusals import Malformed
from rules.registry import ENGINES
from services.api.calls import Call, Owner
from services.api.routes.rosters import ROSTER_FILE, engine_named, roster_file
from services.api.routing import Made, Router, UncheckedBody
from services.encounters.from_saved import filled_in, no_such_sheet
from services.rosters.checks import sheet_faults
from services.rosters.reader import RosterWarning, read_roster
from services.runtime.problems import Problem
from services.store import keys
from services.store.sheets import SavedSheet

router = Router(prefix="/v1/sheets", tags=["Saved sheets"])


def _any_sheet() -> Any:
    alias: Any = TypeAliasType
    sheets: Any = reduce(or_, (engine.system.sheet for engine in ENGINES.values()))
    return alias("AnySheet", Annotated[sheets, Field(title="AnySheet")])


SheetJson = Annotated[Json, follows(_any_sheet)]
SheetId = Annotated[Id, Path(alias="sheet", description="What `from` names it by.")]


class SheetList(TypedDict):
    sheets: list[SavedSheet]


class SavedRoster(SheetList):
    warnings: list[RosterWarning]


@router.get("")
async def list_sheets(
    call: Owner,
    system: str | None = None,
    q: Annotated[str, Query(max_length=200, description="Words that the id or the name must hold.")] = "",
) -> SheetList:
    """By system, and then by id."""
    systems = [engine_named(system).system.name] if system else None
    words = spoken(q).split()

    def matches(each: SavedSheet) -> bool:
        text = spoken(f"{each['id']} {each['sheet']['name']}")
        return (not systems or each["system"] in systems) and all(word in text for word in words)

    return {"sheets": list(filter(matches, await call.core.sheets.all(call.caller.id)))}


@router.post("/{system}", openapi_extra=ROSTER_FILE)
async def save_roster(call: Owner, system: str) -> Made[SavedRoster]:
    """Saves everyone in the file, or nobody, each under their `id` or one made from their name."""
    engine, file, owner = engine_named(system), await roster_file(call), call.caller.id
    given, warnings = await asyncio.to_thread(read_roster, engine, file)
    sheets = await _checked(call, engine, given)
    saved = [
        SavedSheet(system=system, id=id, sheet=each) for id, each in zip(_ids(engine, sheets), sheets, strict=True)
    ]
    async with call.core.receipts.once(idempotency := call.idempotency_key(file), keys.home_of(owner)) as once:
        await call.core.sheets.save(owner, saved, idempotency)
    return Made({"sheets": saved, "warnings": warnings}, once.repeated)


@router.put("/{system}/{sheet}")
async def save_sheet(call: Owner, system: str, id: SheetId, body: UncheckedBody[SheetJson]) -> SavedSheet:
    """The body is the sheet. It takes the place of any with this id, and changes no encounter."""
    (sheet,) = await _checked(call, engine_named(system), [body.declared])
    saved = SavedSheet(system=system, id=id, sheet=sheet)
    await call.core.sheets.save(call.caller.id, [saved])
    return saved


@router.get("/{system}/{sheet}")
async def read_sheet(call: Owner, system: str, id: SheetId) -> SavedSheet:
    if not (found := await call.core.sheets.find(call.caller.id, system, [id])):
        raise await _not_found(call, system, id)
    return found[id]


@router.delete("/{system}/{sheet}")
async def delete_sheet(call: Owner, system: str, id: SheetId) -> None:
    if not await call.core.sheets.delete(call.caller.id, system, id):
        raise await _not_found(call, system, id)


async def _checked(call: Call, engine: Engine[Any], given: list[Json]) -> list[Json]:
    """The sheets, if a fight would take each of them."""
    filled = await filled_in(call.core.sheets, call.caller, engine.system.name, {"combatants": given})
    sheets: list[Json] = filled["combatants"]
    if faults := await asyncio.to_thread(lambda: [fault for sheet in sheets for fault in _faults(engine, sheet)]):
        raise Malformed.of(faults[:MAX_FAULTS])
    return sheets


def _faults(engine: Engine[Any], sheet: Json) -> Iterator[tuple[str, str]]:
    for path, why in sheet_faults(engine, sheet, []):
        yield ".".join(map(str, path)), f"{name_at(path, sheet)}: {why}" if path else why


def _ids(engine: Engine[Any], given: list[Json]) -> list[str]:
    """As in a fight. An id keeps only Latin letters, so a name in others adds its checksum, and replaces nobody."""
    sheets = [engine.system.sheet.model_validate(sheet).but(count=1) for sheet in given]

    def marked(id: str, name: str) -> str:
        latin = all(letter.isascii() for letter in unicodedata.normalize("NFKD", name) if letter.isalpha())
        return id if latin else f"{id[:31]}-{zlib.crc32(name.encode()):08x}"

    settled = settle_ids(sheets, [])
    return [sheet.id or marked(str(made.id), sheet.name) for sheet, made in zip(sheets, settled, strict=True)]


async def _not_found(call: Call, system: str, id: str) -> Problem:
    return Problem("not_found", no_such_sheet(system[:60], id, await call.core.sheets.ids(call.caller.id, system)))
