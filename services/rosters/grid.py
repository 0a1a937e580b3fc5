"""Finding the table in a CSV file: its separator, and the row that holds its headings."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, takewhile
from typing import NamedTuple

from rules.refusals import Malformed
from services.rosters.cells import tidy
from services.rosters.headings import exact_keys
from services.rosters.layout import Layout
from services.rosters.spelling import key
from services.rosters.text import refusal

SEPARATORS = ",;\t|"
MAX_TITLE_ROWS, MAX_COLUMNS = 30, 500


class Row(NamedTuple):
    number: int
    """As a spreadsheet shows it."""
    cells: dict[int, str]
    """Those that are not empty, by position."""


class Grid(NamedTuple):
    above: list[Row]
    header: Row
    below: Iterator[Row]


def find_grid(layout: Layout, text: str) -> Grid:
    separators = SEPARATORS
    if declared := re.match(r'"?sep=([^"\r\n])"?[,;\t ]*(\r\n?|\n)', text, re.IGNORECASE):
        separators, text = declared[1], text[declared.end() :]
    headers = [(row, separator) for separator in separators for row in _possible_headers(layout, text, separator)]
    if not headers:
        hint = "A roster is JSON or a table with a row of headings, in a workbook's first sheet or best saved in UTF-8."
        raise refusal(f"No row has the heading 'name': the file was read as starting {text.strip()[:30]!r}. {hint}")
    known = exact_keys(layout)
    header, separator = max(headers, key=lambda each: len(known.keys() & set(map(key, each[0].cells.values()))))
    rows = _rows(text, separator)
    above = list(takewhile(lambda row: row != header, rows))
    return Grid(above, header, rows)


def _possible_headers(layout: Layout, text: str, separator: str) -> Iterator[Row]:
    with suppress(Malformed):  # With the wrong separator, quotation marks seem misplaced.
        for row in islice(_rows(text, separator), MAX_TITLE_ROWS + 1):
            if any(exact_keys(layout).get(key(cell)) == ("name",) for cell in row.cells.values()):
                yield row


def _rows(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, written in enumerate(reader, 1):
            if not any(written):
                continue
            cells = {position: kept for position, cell in enumerate(written) if cell and (kept := tidy(cell))}
            if len(cells) > MAX_COLUMNS:
                raise refusal(f"A roster has at most {MAX_COLUMNS} columns.", f"row {number}")
            if cells:
                yield Row(number, cells)
    except csv.Error as error:
        if "field limit" in str(error):
            raise refusal("A cell is far too long. Is a quotation mark left open?", f"row {number + 1}") from None
        why = 'A quotation mark is left open or has text after it. Inside quotation marks, write " as "".'
        raise refusal(why, f"row {number + 1}") from None
