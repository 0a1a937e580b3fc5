"""What the rules would refuse in a sheet, found early so that it can be traced to its place in the file."""

from collections.abc import Sequence
from typing import Any

from pydantic import ValidationError

from events.intake import NEW_INPUT
from events.model import Json
from rules.engine import Engine
from rules.faults import MAX_FAULTS, sentence
from rules.refusals import Malformed
from services.rosters.spelling import Path


def sheet_faults(engine: Engine[Any], declared: Any, earlier: Sequence[Json]) -> list[tuple[Path, str]]:
    try:
        sheet = engine.system.sheet.model_validate(declared, context=NEW_INPUT)
        engine.open(engine.system.options(), [sheet.but(count=1)])
    except ValidationError as error:
        # Whoever reports these says where each one is, so its sentence names no field.
        return [(fault["loc"], sentence(fault | {"loc": ()})) for fault in error.errors()[:MAX_FAULTS]]
    except Malformed as refusal:
        return [((field,), why) for field, why in refusal.faults] or [((), refusal.detail)]
    if sheet.id and sheet.count == 1 and any(o.get("id") == sheet.id and o.get("count", 1) == 1 for o in earlier):
        return [(("id",), f"An earlier combatant has the id {sheet.id!r}: choose another, or leave it out.")]
    return []
