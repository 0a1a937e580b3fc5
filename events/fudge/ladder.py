"""The Fudge ladder: words for the numbers that traits, difficulties and results take."""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from events.formula import DASHES
from events.model import Int

TERRIBLE, POOR, MEDIOCRE, FAIR, GOOD, GREAT, SUPERB = range(-3, 4)
WORDS = ("Terrible", "Poor", "Mediocre", "Fair", "Good", "Great", "Superb")
RUNGS = {word.casefold(): value for value, word in enumerate((*WORDS, "Legendary"), TERRIBLE)}

# JSON Schema has no flag for letter case, and this one pattern serves both the schema and the reader.
_WORD = "({})".format("|".join("".join(f"[{letter.upper()}{letter}]" for letter in word) for word in RUNGS))
_STEPS = rf"([{DASHES}+] *[0-9]{{1,5}})"
_NUMBER = rf"((?:[{DASHES}+] *)?[0-9]{{1,5}})"
_RUNG = re.compile(
    rf"^ *(?:{_WORD} *(?:{_STEPS} *)?(?:[(\[] *{_NUMBER} *[)\]] *)?|{_NUMBER} *[(\[] *{_WORD} *[)\]] *)$"
)
"""`Good`, `Good+1` for a step above it, or the word and its number together: `Good (+1)`, `+1 (Good)`."""


def spell(value: int) -> str:
    """`Good`; past either end, `Superb+1` or `Terrible-2`."""
    rung = min(max(value, TERRIBLE), SUPERB)
    return WORDS[rung - TERRIBLE] + (f"{value - rung:+}" if value != rung else "")


def _read(given: Any) -> int:
    if type(given) is int:
        return given
    if not isinstance(given, str) or not (found := _RUNG.fullmatch(given)):
        raise ValueError(f"Give a whole number, or a word of the ladder: {', '.join(WORDS)}, Superb+1 and so on.")
    word, steps, restated = found[1] or found[5], found[2], found[3] or found[4]
    value = RUNGS[word.casefold()] + _signed(steps or "0")
    if restated and _signed(restated) != value:
        raise ValueError(f"In {given!r} the word means {value:+}, and the number differs: correct one of them.")
    return value


def _signed(number: str) -> int:
    return int(number.lstrip(f"+ {DASHES}")) * (-1 if number[0] in DASHES else 1)


_Word = Annotated[str, Field(pattern=_RUNG.pattern, examples=[*WORDS, "Superb+1"])]
Ladder = Annotated[Int, BeforeValidator(_read, json_schema_input_type=_Word | Int)]
