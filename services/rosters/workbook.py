"""A workbook's first sheet as CSV.

A few kilobytes can describe a hundred million cells, and the reader makes room for them all before anyone can count
them. So it runs in a process of its own, `workbook_child`, which can run out of memory without harm.
"""

import re
import subprocess
import sys
import threading
from pathlib import Path

from services.rosters.text import refusal

_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_CHILD = Path(__file__).with_name("workbook_child.py")
_READERS = threading.BoundedSemaphore(2)
TIMEOUT_SECONDS = 30
REFUSED = 3
"""The status with which the child says that its output is a reason, and no table."""
# The two records in which an .xls file keeps an error: as a value, and as the result of a formula.
_XLS_ERROR = re.compile(rb"\x05\x02\x08\x00.{7}\x01|\x06\x00.{8}\x02\x00.\x00\x00\x00\xff\xff", re.DOTALL)


def is_workbook(file: bytes) -> bool:
    return file.startswith((_ZIP, _XLS))


def first_sheet(file: bytes) -> str:
    too_large = "This workbook is too large to read, or has a cell far from the rest. Save the roster's sheet as CSV."
    try:
        with _READERS:
            child = subprocess.run(
                [sys.executable, "-P", _CHILD], input=file, capture_output=True, timeout=TIMEOUT_SECONDS, check=False
            )
    except subprocess.TimeoutExpired:
        raise refusal(too_large) from None
    if child.returncode:
        raise refusal(child.stdout.decode() if child.returncode == REFUSED else too_large)
    return child.stdout.decode()


def workbook_warnings(file: bytes) -> list[tuple[str, str]]:
    if file.startswith(_XLS) and _XLS_ERROR.search(file):
        return [("", "A cell of this .xls file holds an error such as #REF!, which reads as empty. Save it as .xlsx.")]
    return []
