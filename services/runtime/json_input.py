"""JSON as people and their tools write it."""

import json
from typing import Any

import orjson

_NOT_IN_JSON = {
    ("NaN", "Infinity", "-Infinity"): "JSON has no NaN or Infinity, so give a number or leave the field out",
    ("//", "/*", "#"): "JSON has no comments, so remove this one",
    ("`", "~~~"): "a code fence is no part of JSON, so remove it",
}


class _Strict(json.JSONDecoder):
    def decode(self, s: str, *_: Any) -> Any:
        try:
            orjson.loads(s)  # Python's own reader lets NaN and half a character through.
        except orjson.JSONDecodeError as error:
            named = (why for starts, why in _NOT_IN_JSON.items() if s.startswith(starts, error.pos))
            raise json.JSONDecodeError(next(named, error.msg), s, error.pos) from None
        try:
            return super().decode(s)
        except RecursionError:
            raise json.JSONDecodeError("it nests too deep", s, 0) from None


def read_json(written: bytes | str, **hooks: Any) -> Any:
    """`80.0` is 80. Bytes may be UTF-8, 16 or 32. Raises `ValueError`, with the line for text that is not JSON."""
    return json.loads(written, cls=_Strict, parse_float=_number, parse_int=_number, **hooks)


def _number(written: str) -> int | float:
    """One too large to be exact everywhere stays a float, which no field for a whole number takes."""
    number = float(written)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number
