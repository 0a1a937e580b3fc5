"""One cell as one value. Whatever could mean two things raises `ValueError`."""

import re
import unicodedata
from contextlib import suppress

from events.formula import DASHES
from events.model import unknown
from services.rosters.layout import Slot

MAX_CELL = 10_000

_NOTHING = {"", "n/a", "none", *DASHES}
_TICKS = {"x", "✓", "✔", "☑", "✅"}
# Spreadsheets write TRUE and FALSE in their user's language.
_YES = {"yes", "y", "true", "1", "1.0", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"}
_NO = {"no", "n", "false", "0", "0.0", "falsch", "faux", "falso", "onwaar", "☐"}
# Three zeros after the mark could be a thousand.
_WHOLE = re.compile(rf"([{DASHES}+]?)\s*(\d{{1,12}})(?:[.,](?:0{{1,2}}|0{{4,}}))?")
_FORMULA_ERROR = re.compile(r"#(N/A|REF!|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|ERROR!)|Err:[0-9]{3}")
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}([ T][0-9:]+)?|[0-9]{1,2}([-/.])[0-9]{1,2}\2[0-9]{2,4}")
_UNSEEN = dict.fromkeys(map(ord, "\u200b\u2060\ufeff\u200e\u200f\xad\x1a\x00"))


def tidy(cell: str) -> str:
    """Without padding, unseen characters, or the `'+2` and `="+2"` that keep a spreadsheet from calculating."""
    text = unicodedata.normalize("NFC", cell).translate(_UNSEEN).strip()
    guarded = re.fullmatch(r"""="([^"]*)"|'([-+=@0-9].*)""", text)
    return (guarded[1] or guarded[2] or "").strip() if guarded else text


def says_nothing(text: str) -> bool:
    return text.casefold() in _NOTHING


def is_number(text: str) -> bool:
    return bool(_WHOLE.fullmatch(text))


def check(text: str) -> None:
    if len(text) > MAX_CELL:
        raise ValueError(f"A cell has at most {MAX_CELL:,} characters.")
    if _FORMULA_ERROR.fullmatch(text):
        raise ValueError(f"{text} is a spreadsheet's error, where a value should be.")


def check_not_a_date(text: str) -> None:
    """`2026-01-04` would pass for a subtraction."""
    if _DATE.fullmatch(text):
        raise ValueError(f"{text} is a date. A spreadsheet makes one of text such as 1-4: write a number or dice.")


def value(slot: Slot, text: str) -> object:
    """None stands for the default."""
    if slot.kind == "flag":
        return _flag(text, default=bool(slot.default))
    if says_nothing(text):
        return None
    match slot.kind:
        case "number":
            return _number(text)
        case "number_or_word":
            return line(text) if any(map(str.isalpha, text)) else _number(text)
        case "choice":
            return _choice(text, slot.choices)
        case "id":
            return as_id(text)
        case "line":
            return line(text)
    return text


def line(text: str) -> str:
    if "\n" in text or "\r" in text:
        raise ValueError("This runs over several lines. Is a quotation mark left open?")
    return " ".join(text.split())


def as_id(name: str) -> str:
    """`Long Sword` is `long-sword`. Anything else that an id cannot hold may have meant something, so it is refused."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", line(name).casefold()) if not unicodedata.combining(c))
    id = re.sub("['’]", "", plain).replace(" ", "-")
    if not re.fullmatch(r"[a-z0-9_-]{1,40}", id) or "--" in id:
        raise ValueError(f"{name[:60]!r} cannot be an id, which has up to 40 Latin letters, digits, spaces, - and _.")
    return id


def weapon_id(name: str) -> str:
    """As `as_id`, but a weapon's name is any text."""
    with suppress(ValueError):
        return as_id(name)
    return re.sub("['’]", "", line(name).casefold()).replace(" ", "-").rstrip(".") or name


def _number(text: str) -> int:
    if not (found := _WHOLE.fullmatch(text)):
        raise ValueError(f"{text[:60]!r} is not a plain whole number, such as 12, +2, -1 or 1200.")
    return int(found[2]) * (1 if found[1] in ("", "+") else -1)


def _flag(text: str, *, default: bool) -> bool | None:
    word = text.casefold().removesuffix("\ufe0f")
    if default and (word in _TICKS or (word and says_nothing(word))):
        raise ValueError(f"Write yes or no for {text!r}: in this column an empty cell already means yes.")
    if word in _YES | _TICKS | _NO:
        return word not in _NO
    if says_nothing(word):
        return None
    raise ValueError(f"{text[:60]!r} is neither yes nor no.")


def _choice(text: str, choices: tuple[str, ...]) -> str:
    if (word := "_".join(text.casefold().split())) not in choices:
        raise ValueError(unknown("value", text, choices))
    return word
