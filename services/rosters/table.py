"""A CSV roster as sheets. Any fault refuses the whole file, and is named by its row and column."""

import re
from typing import Any

from events.model import Json
from events.sheets import MAX_COMBATANTS
from rules.engine import Engine
from rules.faults import MAX_FAULTS
from rules.refusals import Malformed
from services.rosters.cells import is_number
from services.rosters.checks import sheet_faults
from services.rosters.grid import Row, find_grid
from services.rosters.headings import Column, UnknownHeading, read_heading
from services.rosters.layout import Layout, layout_of
from services.rosters.rows import RowReader
from services.rosters.spelling import key
from services.rosters.text import refusal

MAX_HEADING = 200
_RULE = re.compile(r":?-{3,}:?|={3,}|```")
"""What a forum post draws under the headings, or around the table."""
_SUMS = {"total", "totals", "subtotal", "grandtotal", "sum", "average"}


def read_table(engine: Engine[Any], text: str) -> tuple[list[Json], list[tuple[str, str]]]:
    """The sheets, and the warnings."""
    layout = layout_of(engine.system.sheet)
    above, header, below = find_grid(layout, text)
    columns = _columns(layout, header)
    for row in above:
        _check_title(engine, RowReader(layout, columns, row))
    sheets: list[Json] = []
    faults: list[tuple[str, str]] = []
    warnings: list[tuple[str, str]] = []
    for row in below:
        if row.cells == header.cells or all(map(_RULE.fullmatch, row.cells.values())):
            continue
        if len(sheets) == MAX_COMBATANTS:
            raise Malformed("limit_exceeded", f"An encounter has at most {MAX_COMBATANTS} combatants.")
        reader = RowReader(layout, columns, row)
        _read_fighter(engine, reader, sheets)
        sheets.append(reader.sheet)
        warnings += reader.warnings
        if len(faults := faults + reader.faults) >= MAX_FAULTS:
            break
    if faults:
        raise Malformed.placed(faults[:MAX_FAULTS])
    return sheets, warnings


def _columns(layout: Layout, header: Row) -> list[Column]:
    columns: list[Column] = []
    faults, hint = [], " To have a column skipped, put its heading in parentheses."
    for position, written in header.cells.items():
        column = Column(position, " ".join(written.split())[:MAX_HEADING], ())
        try:
            column = column._replace(path=read_heading(layout, column.heading, columns))
        except UnknownHeading as error:
            faults.append((f"row {header.number}, {column}", f"{error}{hint}"))
            hint = ""
        except ValueError as error:
            faults.append((f"row {header.number}, {column}", str(error)))
        columns.append(column)
    if faults:
        raise Malformed.placed(faults[:MAX_FAULTS])
    return columns


def _check_title(engine: Engine[Any], reader: RowReader) -> None:
    """Sorting a whole sheet moves fighters above the headings, and they must not pass for a title."""
    if len(written := reader.row.cells.values()) == 1:
        return
    _read_fighter(engine, reader, [])
    if len(reader.faults) < len(written) / 2 or any(map(is_number, written)):
        why = "This looks like a combatant, above the headings. Move it below them; a title belongs in one cell."
        raise refusal(why, f"row {reader.row.number}")


def _read_fighter(engine: Engine[Any], reader: RowReader, earlier: list[Json]) -> None:
    reader.read()
    if reader.faults:
        return
    name = next(reader.row.cells.get(column.position, "") for column in reader.columns if column.path == ("name",))
    if key(name) in _SUMS and "id" not in reader.sheet:
        reader.blame(["name"], "This looks like a row of sums. Remove it, or give the combatant another name.")
    elif len(reader.row.cells) == 1 < len(reader.columns) and name:
        reader.blame(["name"], "Nothing else is in this row. Remove it if it is a remark, or fill in another cell.")
    else:
        for path, why in sheet_faults(engine, reader.sheet, earlier):
            reader.blame(path, why)
