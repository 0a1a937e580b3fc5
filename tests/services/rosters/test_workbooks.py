import io
import zipfile
from pathlib import Path

import pytest

from rules.refusals import Malformed
from rules.registry import ENGINES
from services.rosters.reader import read_roster

FOLDER = Path(__file__).with_name("workbooks")
AS_CSV = "The toll bridge\n\nName,HP,Boxing,Dodge,Weapon,Damage\nZoë,20,TRUE,-1,Axe,2D6\nRat,3\nRat,4\n"
DODGE = b'<c r="D4" t="n"><v>-1</v></c>'
END = b"</sheetData>"


def read(file):
    return read_roster(ENGINES["palladium"], file)


def edited(old, new, kind="xlsx"):
    with zipfile.ZipFile(FOLDER / f"bridge.{kind}") as book:
        parts = {name: book.read(name) for name in book.namelist()}
    assert any(old in content for content in parts.values())
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as book:
        for name, content in parts.items():
            book.writestr(name, content.replace(old, new))
    return file.getvalue()


@pytest.mark.parametrize("kind", ["xlsx", "ods", "xls"])
def test_a_workbook_gives_what_its_first_sheet_would_as_csv(kind):
    roster = read((FOLDER / f"bridge.{kind}").read_bytes())
    assert roster == read(AS_CSV.encode())
    assert [sheet["name"] for sheet in roster.combatants] == ["Zoë", "Rat 1", "Rat 2"]


ODS_ERROR = b'office:value-type="string" office:string-value="" calcext:value-type="error"><text:p>#REF!'
REFUSED = {
    "an error": (lambda: edited(DODGE, b'<c r="D4" t="e"><v>#REF!</v></c>'), "row 4, column D (Dodge): #REF! is"),
    "an error in ods": (
        lambda: edited(b'office:value-type="string"><text:p>Axe', ODS_ERROR, "ods"),
        "row 4, column E (Weapon): #REF! is",
    ),
    "a formula with no result": (lambda: edited(DODGE, b'<c r="D4"><f>1+1</f><v/></c>'), "row 4, column D"),
    "a fraction": (lambda: edited(b"<v>20</v>", b"<v>20.5</v>"), "row 4, column B (HP): '20.5' is not"),
    "a far cell": (lambda: edited(END, b'<row r="9000"><c r="ZZ9000"><v>1</v></c></row>' + END), "1,000,000 cells"),
    "too many cells to hold": (lambda: edited(END, b'<row r="99999"><c r="ZZ99999"><v>1</v></c></row>' + END), "far"),
    "the last cell": (lambda: edited(END, b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>' + END), "far"),
    "a bomb": (lambda: edited(END, b" " * 17 * 2**20 + END), "may unpack to 32 MiB"),
    "half a file": (lambda: (FOLDER / "bridge.xlsx").read_bytes()[:2000], "a damaged workbook"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_workbook_is_refused_for_its_cause(case):
    file, said = REFUSED[case]
    with pytest.raises(Malformed) as refused:
        read(file())
    assert said in refused.value.detail
