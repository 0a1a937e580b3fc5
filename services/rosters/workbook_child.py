"""Reads a workbook on standard input, and writes its first sheet as CSV. It imports nothing of ours, to start fast."""

import csv
import io
import re
import resource
import sys
import zipfile
import zlib
from contextlib import suppress

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

MIB = 2**20
MAX_UNPACKED, MAX_TEXT, MAX_CELLS, MAX_MEMORY, MAX_CPU_SECONDS = 32 * MIB, MIB, 1_000_000, 384 * MIB, 5
REFUSED = 3
TOO_WIDE = f"A sheet may span {MAX_CELLS:,} cells. Clear those far below or to the right of the roster."

# The reader takes an error, and a formula that was never calculated, for an empty cell. These make text of them.
_AS_TEXT = [
    (re.compile(rb'(<c [^<>]*?)t="e"'), rb'\1t="str"'),
    (re.compile(rb'(<c r="\w+")(?: s="\d+")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>'), rb'\1 t="str"><v>#N/A</v></c>'),
    (re.compile(rb'(?: office:string-value="")? calcext:value-type="error"'), b""),
]


class Refused(Exception):
    pass


def as_csv(file: bytes) -> str:
    book = CalamineWorkbook.from_filelike(_repacked(file) if file.startswith(b"PK") else io.BytesIO(file))
    shown = (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
    if not (names := [sheet.name for sheet in book.sheets_metadata if (sheet.typ, sheet.visible) == shown]):
        raise Refused("This workbook shows no sheet.")
    sheet = book.get_sheet_by_name(names[0])
    last_row, last_column = sheet.end or (0, 0)
    if (last_row + 1) * (last_column + 1) > MAX_CELLS:
        raise Refused(TOO_WIDE)
    table = io.StringIO()
    table.write("sep=,\n")
    for row in sheet.to_python(skip_empty_area=False):
        csv.writer(table).writerow(map(_shown, row))
        if table.tell() > MAX_CELLS + MAX_TEXT:
            raise Refused(f"A sheet may hold {MAX_TEXT // MIB} MiB of text.")
    return table.getvalue()


def _repacked(file: bytes) -> io.BytesIO:
    with zipfile.ZipFile(io.BytesIO(file)) as packed, zipfile.ZipFile(copy := io.BytesIO(), "w") as unpacked:
        if sum(part.file_size for part in packed.infolist()) > MAX_UNPACKED:
            raise Refused(f"A workbook may unpack to {MAX_UNPACKED // MIB} MiB. Save the roster's sheet as CSV.")
        for name in packed.namelist():
            content = packed.read(name)
            for hidden, text in _AS_TEXT if name.endswith(".xml") else ():
                content = hidden.sub(text, content)
            unpacked.writestr(name, content)
    copy.seek(0)
    return copy


def _shown(value: object) -> str:
    """A spreadsheet shows 15 digits, so that 0.1 * 30 is 3."""
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def main() -> int:
    for limit, most in (
        (resource.RLIMIT_AS, MAX_MEMORY),
        (resource.RLIMIT_CPU, MAX_CPU_SECONDS),
        (resource.RLIMIT_CORE, 0),
    ):
        with suppress(ValueError):  # macOS has no limit on memory.
            resource.setrlimit(limit, (most, most))
    try:
        sys.stdout.buffer.write(as_csv(sys.stdin.buffer.read()).encode())
    except Refused as refusal:
        print(refusal, end="")
    except PasswordError:
        print("This workbook has a password. Save it without one.", end="")
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError) as error:
        damaged = "This is a damaged workbook, or another kind of file. Save it as .xlsx, .ods, .xls or CSV."
        print(TOO_WIDE if "limit" in str(error).lower() else damaged, end="")
    else:
        return 0
    return REFUSED


if __name__ == "__main__":
    sys.exit(main())
