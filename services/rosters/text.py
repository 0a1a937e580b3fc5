"""A saved file as text, whichever program saved it."""

import json
import re
from collections import Counter
from typing import Any

from rules.refusals import Malformed

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_UTF8_LETTER = re.compile(rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}")
_JSON_START = re.compile(r'\s*(\{\s*["\'}]|\[\s*[{\]])')


def refusal(why: str, where: str = "") -> Malformed:
    return Malformed.placed([(where, why)])


def decode(file: bytes) -> str:
    """UTF-8, 16 or 32, or else Windows-1252."""
    if file.startswith(_WORKBOOKS):
        raise refusal("This is a workbook. In the spreadsheet, save or download the sheet as CSV.")
    encoding = json.detect_encoding(file)
    for candidate in (encoding, "cp1252") if encoding == "utf-8" and not _UTF8_LETTER.search(file) else (encoding,):
        try:
            text = file.decode(candidate)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.lstrip("\ufeff").rstrip("\x1a")
    raise refusal("This is not text in any one of UTF-8, UTF-16 or Windows-1252. Save it as CSV in UTF-8.")


def is_json(text: str) -> bool:
    """A bracket is not enough: the title of a table may start with one."""
    return bool(_JSON_START.match(text))


def parse_json(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_each_key_once)
    except json.JSONDecodeError as error:
        raise refusal(f"This is not JSON: {error.msg}.", f"line {error.lineno}, column {error.colno}") from None
    except (ValueError, RecursionError):
        raise refusal("This JSON nests too deep, or has a number that is too long.") from None


def _each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        ((twice, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise refusal(f"One object has the field {twice[:60]!r} twice: keep one.")
    return found
