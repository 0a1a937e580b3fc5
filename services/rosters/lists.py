"""Cells that hold several values: `Sword (2D6, wp strike +3); Club (1D8, blunt)` and `Sword: Great, Dodge: Fair`."""

import re

from events.formula import DASHES
from events.model import Json, unknown
from services.rosters import cells
from services.rosters.layout import Slot
from services.rosters.registry import RANKS
from services.rosters.spelling import key, label

_UNNAMED = "damage"
"""What a number or dice after a name are, when nothing says."""
_DICE_AFTER = re.compile(rf"([^()]+?)(?:\s*[:=]\s*|\s[{DASHES}]\s|\s)([0-9]*d[0-9%].*)", re.IGNORECASE)
_WORD = "|".join(RANKS)
_RANKED = re.compile(
    rf"(.{{1,200}}?)(?: [{DASHES}]| at| is)? ?(?<![^\W_])"
    rf"((?:{_WORD})\b[\W0-9]*|[{DASHES}+]?[0-9]+ ?[(\[](?:{_WORD})[)\]]|\((?:{_WORD})\b[\W0-9]*\))",
    re.IGNORECASE,
)
"""A name and a rank, split at the first place where the rest is one: `Spear Great (+2)`."""
_UNCLEAR_NAME = re.compile(rf".*( ({_WORD}|very|[{DASHES}+]?[0-9]+)\b.*| [{DASHES}+])", re.IGNORECASE)
"""A name that seems to have swallowed a rank, or the sign of one."""


def things(slots: dict[str, Slot], text: str) -> list[tuple[str, Json]]:
    """Each thing's name as written, and its fields."""
    found = []
    for part in parts(text):
        written = _DICE_AFTER.fullmatch(part) or re.fullmatch(r"([^()]+)(?:\((.*)\)\.?)?", part, re.DOTALL)
        if not written:
            raise ValueError(f"Cannot read {part[:60]!r}: write a name, with any details in parentheses after it.")
        name = cells.line(written[1])
        if re.search(r"\s[^\w.#]\s?[0-9]+$", name):
            raise ValueError(f"Put the numbers of {name[:60]!r} in parentheses, or in a column of their own.")
        fields: Json = {"id": cells.weapon_id(name)}
        for detail in parts(written[2] or ""):
            put(fields, *_detail(slots, detail))
        found.append((name, fields))
    return found


def entries(slot: Slot, text: str) -> list[tuple[str, object]]:
    found = []
    for part in parts(text):
        if not (pair := re.fullmatch(r"([^:=]+)[:=](.+)", part) or _without_colon(slot, " ".join(part.split()))):
            raise ValueError(f"Cannot read {part[:60]!r}: write a name and its value, as in 'name: value'.")
        name, written = (each.strip() for each in pair.groups() if each)
        found.append(
            (
                cells.line(name),
                cells.value(slot, re.sub(r"^\(([^()]*)\)$", r"\1", written) if slot.kind != "line" else written),
            )
        )
    return found


def _without_colon(slot: Slot, part: str) -> re.Match[str] | None:
    ranked = _RANKED.fullmatch(part) if slot.kind == "number_or_word" else None
    pair = ranked or re.fullmatch(r"(.{1,200}?)\s?(?:\s(\S+)|\(([^\s(]+)\))", part)
    return None if not pair or (slot.kind != "line" and _UNCLEAR_NAME.fullmatch(pair[1])) else pair


def put(fields: Json, name: str, value: object) -> None:
    if value is None:
        return
    if name in fields:
        raise ValueError(f"{label((name,))!r} is given twice: keep one.")
    fields[name] = value


def parts(text: str) -> list[str]:
    """Split at commas, semicolons and line breaks, but not inside parentheses."""
    found, depth = [""], 0
    for piece in () if cells.says_nothing(text) else re.findall(r"[0-9],[0-9]{3}\b|.", text, re.DOTALL):
        depth += (piece == "(") - (piece == ")")
        if piece in ",;\r\n" and not depth:
            found.append("")
        else:
            found[-1] += piece
    return [part.strip() for part in found if part.strip()]


def _detail(slots: dict[str, Slot], detail: str) -> tuple[str, object]:
    """`blunt`, `not ready`, `wp strike +3`, `+3 to strike`, `skill: fencing` or `2D6`."""
    names = {key(name.rpartition("_")[2]): name for name in slots} | {key(name): name for name in slots}
    if (turned := re.fullmatch(rf"([{DASHES}+][0-9]+) (?:to )?([a-z ]+)", detail, re.IGNORECASE)) and key(
        turned[2]
    ) in names:
        detail = f"{turned[2]} {turned[1]}"
    words = re.sub("[:=]", " ", detail).split()
    for size in range(min(len(words), 4), 0, -1):
        head, rest = " ".join(words[:size]), " ".join(words[size:])
        if (name := names.get(key(head))) and words[size - 1][0].isalpha():
            if rest or slots[name].kind == "flag":
                return name, cells.value(slots[name], rest or "yes")
            raise ValueError(f"{head!r} needs a value after it.")
    if (name := names.get(key(detail).removeprefix("not"))) and slots[name].kind == "flag":
        return name, False
    if _UNNAMED in slots and re.match(r"\W?\s*d?[0-9%]", detail, re.IGNORECASE):
        return _UNNAMED, cells.value(slots[_UNNAMED], detail)
    raise ValueError(unknown("detail", detail, (label((name,)) for name in slots if name != "id")))
