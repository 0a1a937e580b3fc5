"""A system's roster template: every column of its sheet, filled in with the cast of its example fight."""

import csv
import io
from collections.abc import Sequence
from functools import cache
from typing import Any

from events.model import Json
from events.sheets import Sheet
from rules.engine import Engine
from services.rosters.headings import every_path
from services.rosters.layout import layout_of
from services.rosters.spelling import Path, label
from services.runtime.example_fights import example_fights


@cache
def template(engine: Engine[Any]) -> str:
    system = engine.system
    encounters = [fight["encounter"] for fight in example_fights().values()]
    casts = [each["combatants"] for each in encounters if each["system"] == system.name]
    return as_table(system.sheet, casts[0] if casts else system.sheet.model_json_schema().get("examples", []))


def as_table(model: type[Sheet], sheets: Sequence[Json]) -> str:
    """For Fracas's own examples: nothing here guards a spreadsheet against a stranger's text."""
    layout = layout_of(model)
    items = max([2, *(len(sheet.get(things, ())) for sheet in sheets for things in layout.lists)])
    paths, file = list(every_path(layout, items)), io.StringIO()
    csv.writer(file).writerows([map(label, paths), *([_cell(sheet, path) for path in paths] for sheet in sheets)])
    return file.getvalue()


def _cell(sheet: Json, path: Path) -> object:
    value: Any = sheet
    try:
        for step in path:
            value = value[step - 1 if isinstance(step, int) else step]
    except LookupError:
        return ""
    if isinstance(value, dict):
        return "; ".join(f"{name}: {each}" for name, each in value.items())
    return ("yes" if value else "no") if isinstance(value, bool) else value
