"""The JSON values of an export, one at a time, however an editor has encoded and spaced them."""

import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import IO, Any, NamedTuple, NoReturn

from events.model import Json
from projections.audit.report import Fault

CHUNK, LARGEST_READ = 2**16, 2**21
LONGEST, MOST_VALUES = 2**25, 10**6
"""Characters and values in one record. The largest that Fracas can write has less."""
_TOO_MUCH = "It is too deep or long to be a record."

# What may stand between records. With the brackets and commas, a file that `jq -s` has made an array still reads.
_GAP = re.compile(r"[\s\ufeff\[\],]*")


class Found(NamedTuple):
    line: int
    value: Any
    fault: str = ""
    """Why there is no value here. Nothing is read after it."""
    cut_short: bool = False
    """Whether more of the file might have made a value of it."""


def read(file: IO[bytes]) -> Iterator[Found]:
    """Reads a seekable file from its start, and leaves it open."""
    file.seek(0)
    start = file.read(4)
    file.seek(0)
    # As `json.loads` reads bytes, but a piece at a time. A damaged byte is reported with the record that it is in.
    text = io.TextIOWrapper(file, json.detect_encoding(start), "surrogateescape")
    try:
        yield from _values(text)
    except UnicodeDecodeError as error:
        fault = f"The file is not whole {error.encoding.upper()} text. It may have been cut short."
        yield Found(1, None, fault, cut_short=True)
    finally:
        if not file.closed:
            text.detach()


def _values(text: IO[str]) -> Iterator[Found]:
    held, at, line = "", 0, 1
    while True:
        start = gap.end() if (gap := _GAP.match(held, at)) else at
        line, at = line + held.count("\n", at, start), start
        try:
            value, end = _DECODER.raw_decode(held, at)
        except json.JSONDecodeError as error:
            # No JSON token spans lines, so only an error on the last line held may be for want of more.
            cut_short = held.find("\n", error.pos) < 0
            if cut_short and _outgrows_a_record(held[at:]):
                yield Found(line, None, _TOO_MUCH)
                return
            if cut_short and (more := text.read(min(max(CHUNK, len(held) - at), LARGEST_READ))):
                held, at = held[at:] + more, 0
                continue
            if at < len(held):
                fault = _syntax(error, line + held.count("\n", at, error.pos), cut_short=cut_short)
                yield Found(line, None, fault, cut_short)
            return
        except (Fault, ValueError, RecursionError) as error:
            yield Found(line, None, str(error) if isinstance(error, Fault) else _TOO_MUCH)
            return
        yield Found(line, value)
        line, at = line + held.count("\n", at, end), end


def _outgrows_a_record(begun: str) -> bool:
    """Values cost far more to parse and to keep than characters do, so both are counted."""
    values, unfinished = 0, ""
    for at in range(0, len(begun), CHUNK):  # In pieces, since one long call would hold up every other thread.
        unescaped = (unfinished + begun[at : at + CHUNK]).replace("\\\\", "").replace('\\"', "")
        parts = unescaped.split('"')  # Every second part is a string.
        values += sum(map("".join(parts[::2]).count, ",{["))
        unfinished = ('"' if len(parts) % 2 == 0 else "") + ("\\" if unescaped.endswith("\\") else "")
    return values > MOST_VALUES or len(begun) > LONGEST


def _syntax(error: json.JSONDecodeError, line: int, *, cut_short: bool) -> str:
    if error.doc.startswith(("```", "~~~", "//", "/*"), error.pos):
        return f"It is not JSON: line {line} has a code fence or a comment. Remove it."
    if error.doc[error.pos : error.pos + 1] != "{" and error.doc.lstrip()[:1] not in ("{", "[") and line == 1:
        return "It is not JSON. Only an export as JSON Lines holds the records: CSV and transcripts do not."
    hint = " The file may have been cut short." if cut_short else ""
    return f"It is not JSON: {error.msg.removesuffix(' at').lower()} on line {line}.{hint}"


def _object(pairs: list[tuple[str, Any]]) -> Json:
    if len(whole := dict(pairs)) < len(pairs):  # A person might read the first, where a program reads the last.
        ((twice, _),) = Counter(name for name, _ in pairs).most_common(1)
        raise Fault(f"It gives {twice[:60]!r} twice in one object.")
    return whole


def _fraction(text: str) -> NoReturn:
    raise Fault(f"A record holds only whole numbers, written as such, and {text[:30]} is not one.")


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_float=_fraction, parse_constant=_fraction)
