"""The log as CSV in which nothing that a user typed can run as a formula."""

import csv
import io
import re
from collections.abc import Iterable

from projections.review.passages import Passage, visible

# Where a spreadsheet splits on semicolons or tabs, it may ignore the quotes, and start a cell after one or a newline.
_FORMULA = re.compile(r"(\A|[;\t\n])(?=[\s\"]{0,200}[=+\-@＝＋－＠]|[\s\"]{201})")


class Spreadsheet:
    def opening(self, name: str, id: str) -> str:
        return "\ufeff" + _row(Passage._fields)  # Without the byte order mark, Excel does not read UTF-8.

    def passage(self, passage: Passage) -> str:
        return _row(passage)

    def closing(self, seq: int, hash: str) -> str:
        return ""


def defused(text: str) -> str:
    return _FORMULA.sub(r"\1'", visible(text))


def _row(values: Iterable[object]) -> str:
    row = io.StringIO()
    csv.writer(row).writerow(defused(value) if isinstance(value, str) else value for value in values)
    return row.getvalue()
