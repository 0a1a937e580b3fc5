"""A saved file as text, whichever program saved it."""

import json
import re
from collections import Counter
from typing import Any

import chardet

from rules.refusals import Malformed
from services.runtime.json_input import read_json

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be", "cp1252"]
# A comment or a code fence does not make it a table: it is JSON, to be refused as such.
_NO_DATA = r"(?:\s|(?://|#|```|~~~)[^\r\n]*+|/\*.*?\*/)*+"
_JSON_START = re.compile(rf"""{_NO_DATA}(\{{{_NO_DATA}["'}}]|\[{_NO_DATA}[{{\]])""", re.DOTALL)
_FOREIGN_WORD = re.compile(r"\w{0,20}[^\x00-\x7f\s‘’“”–—…•×−]\w{0,20}")


def refusal(why: str, where: str = "") -> Malformed:
    return Malformed.placed([(where, why)])


def read_text(file: bytes) -> tuple[str, list[tuple[str, str]]]:
    """The text, and the warnings."""
    # chardet takes valid UTF-8 for UTF-8. A library that weighs it against the others garbles Cyrillic names.
    encoding = chardet.detect(file, include_encodings=_ENCODINGS, max_bytes=len(file) + 1)["encoding"]
    try:
        text = file.decode(encoding or "undefined")
    except UnicodeError:
        why = "This is not a workbook, nor text in UTF-8, UTF-16 or Windows-1252, or it has control characters."
        raise refusal(f"{why} Save it as CSV in UTF-8.") from None
    # Every other country's code page also reads as Windows-1252, and only a person can tell that it came out wrong.
    if encoding == "Windows-1252" and (word := _FOREIGN_WORD.search(text)):
        why = f"This file is not UTF-8, so it was read as Windows-1252. If {word[0]!r} is garbled, save it in UTF-8."
        return text, [("", why)]
    return text, []


def is_json(text: str) -> bool:
    """A bracket is not enough: the title of a table may start with one."""
    return bool(_JSON_START.match(text))


def parse_json(text: str) -> Any:
    try:
        return read_json(text, object_pairs_hook=_each_key_once)
    except json.JSONDecodeError as error:
        raise refusal(f"This is not JSON: {error.msg}.", f"line {error.lineno}, column {error.colno}") from None


def _each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        ((twice, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise refusal(f"One object has the field {twice[:60]!r} twice: keep one.")
    return found
