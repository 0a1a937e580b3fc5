"""Sheets as a CSV roster that reads in again unchanged, and in which nothing can run as a formula.

Each row is read back as it is written. A field that its columns do not carry exactly goes in the column `JSON`
instead, so a new kind of field needs nothing here.
"""

import csv
import io
import json
from collections.abc import Sequence
from typing import Any

from pydantic import ValidationError

from events.model import Json
from events.sheets import Sheet
from projections.review.spreadsheet import defused
from services.rosters.cells import tidy
from services.rosters.grid import Row
from services.rosters.headings import JSON, Column, every_path
from services.rosters.layout import Layout, layout_of
from services.rosters.rows import RowReader
from services.rosters.spelling import Path, label

MIN_ITEMS, MAX_ITEMS = 2, 8
"""How many weapons get columns."""


def write_roster(model: type[Sheet], sheets: Sequence[Json]) -> str:
    layout = layout_of(model)
    items = max([MIN_ITEMS, *(len(sheet.get(things, ())) for sheet in sheets for things in layout.lists)])
    paths = [*every_path(layout, min(items, MAX_ITEMS)), JSON]
    columns = [Column(position, label(path), path) for position, path in enumerate(paths)]
    rows = [[column.heading for column in columns], *(_row(layout, columns, sheet) for sheet in sheets)]
    if not any(row[-1] for row in rows[1:]):
        rows = [row[:-1] for row in rows]
    csv.writer(file := io.StringIO()).writerows(rows)
    return file.getvalue()


def without_defaults(model: type[Sheet], sheet: Json) -> Json:
    return model.model_validate(sheet).model_dump(mode="json", exclude_defaults=True)


def _row(layout: Layout, columns: Sequence[Column], sheet: Json) -> list[str]:
    wanted = layout.sheet.model_validate(sheet).dump()

    def written(plain: set[str]) -> list[str]:
        cells = [_cell(sheet, column.path) if column.path[0] in plain else "" for column in columns[:-1]]
        rest = {name: value for name, value in sheet.items() if name not in plain}
        # Some spreadsheets start a new cell at any semicolon.
        return [*cells, json.dumps(rest).replace(";", "\\u003b") if rest else ""]

    def reads_back(plain: set[str]) -> bool:
        cells = {position: kept for position, cell in enumerate(written(plain)) if (kept := tidy(cell))}
        reader = RowReader(layout, columns, Row(2, cells))
        reader.read()
        try:
            return not reader.faults and layout.sheet.model_validate(reader.sheet).dump() == wanted
        except ValidationError:
            return False

    if reads_back(set(sheet)):
        return written(set(sheet))
    plain: set[str] = set()
    for name in sheet:
        if reads_back(plain | {name}):
            plain.add(name)
    return written(plain)


def _cell(sheet: Json, path: Path) -> str:
    value: Any = sheet
    try:
        for step in path:
            value = value[step - 1 if isinstance(step, int) else step]
    except (LookupError, TypeError):
        return ""
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case int():
            return str(value)
        case list() if path == ("moves",):
            value = "; ".join(move["id"] for move in value)
        case dict() if path == ("orders",):
            value = "; ".join(f"{when} {answer}" for when, answers in value.items() for answer in answers)
        case dict():
            value = "; ".join(f"{name}: {each}" for name, each in value.items())
    return defused(str(value))
