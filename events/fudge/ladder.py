"""The Fudge ladder: words for the numbers that traits, difficulties and results take."""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from events.formula import DASHES
from events.model import Int

TERRIBLE, POOR, MEDIOCRE, FAIR, GOOD, GREAT, SUPERB = range(-3, 4)
WORDS = ("Terrible", "Poor", "Mediocre", "Fair", "Good", "Great", "Superb")

# JSON Schema has no flag for letter case, and this one pattern serves both the schema and the reader.
_ANY_CASE = "|".join("".join(f"[{letter.upper()}{letter.lower()}]" for letter in word) for word in WORDS)
_RUNG = re.compile(rf"^ *({_ANY_CASE}) *(?:([{DASHES}+]) *([0-9]{{1,5}}) *)?$")


def spell(value: int) -> str:
    """`Good`; past either end, `Superb+1` or `Terrible-2`."""
    rung = min(max(value, TERRIBLE), SUPERB)
    return WORDS[rung - TERRIBLE] + (f"{value - rung:+}" if value != rung else "")


def _read(given: Any) -> int:
    if type(given) is int:
        return given
    if not isinstance(given, str) or not (found := _RUNG.fullmatch(given)):
        raise ValueError(f"Give a whole number, or a word of the ladder: {', '.join(WORDS)}, Superb+1 and so on.")
    word, sign, steps = found.groups()
    return TERRIBLE + WORDS.index(word.title()) + int(steps or 0) * (1 if sign == "+" else -1)


_Word = Annotated[str, Field(pattern=_RUNG.pattern, examples=[*WORDS, "Superb+1"])]
Ladder = Annotated[Int, BeforeValidator(_read, json_schema_input_type=_Word | Int)]
