"""Cells that hold several values: `Sword (2D6, wp strike +3); Club (1D8, blunt)` and `Sword: Great, Dodge: Fair`."""

import re

from events.model import Json, unknown
from services.rosters import cells
from services.rosters.layout import Slot
from services.rosters.spelling import key, label

_UNNAMED = "damage"
"""What a number or dice in parentheses are, when nothing says."""


def things(slots: dict[str, Slot], text: str) -> list[tuple[str, Json]]:
    """Each thing's name as written, and its fields."""
    found = []
    for part in _parts(text):
        if not (written := re.fullmatch(r"([^()]+)(?:\(([^()]*)\))?", part)):
            raise ValueError(f"Cannot read {part[:60]!r}: write a name, with any details in parentheses after it.")
        name = cells.line(written[1])
        if re.search(r"\s([^\w.]\s?[0-9]+|[0-9]*d[0-9]\S*)$", name, re.IGNORECASE):
            raise ValueError(f"Put the numbers of {name[:60]!r} in parentheses, or in a column of their own.")
        fields: Json = {"id": cells.weapon_id(name)}
        for detail in _parts(written[2] or ""):
            put(fields, *_detail(slots, detail))
        found.append((name, fields))
    return found


def entries(slot: Slot, text: str) -> list[tuple[str, object]]:
    found = []
    for part in _parts(text):
        plain = r"(.{1,200}?)\s?(?:\s(\S+)|\(([^\s(]+)\))"
        if not (pair := re.fullmatch(r"([^:=]+)[:=](.+)", part) or re.fullmatch(plain, " ".join(part.split()))):
            raise ValueError(f"Cannot read {part[:60]!r}: write a name and its value, as in 'name: value'.")
        name, written = (each.strip() for each in pair.groups() if each)
        found.append((cells.line(name), cells.value(slot, written)))
    return found


def put(fields: Json, name: str, value: object) -> None:
    if value is None:
        return
    if name in fields:
        raise ValueError(f"{label((name,))!r} is given twice: keep one.")
    fields[name] = value


def _parts(text: str) -> list[str]:
    """Split at commas, semicolons and line breaks, but not inside parentheses."""
    parts, depth = [""], 0
    for character in "" if cells.says_nothing(text) else text:
        depth += (character == "(") - (character == ")")
        if character in ",;\r\n" and not depth:
            parts.append("")
        else:
            parts[-1] += character
    return [part.strip() for part in parts if part.strip()]


def _detail(slots: dict[str, Slot], detail: str) -> tuple[str, object]:
    """`blunt`, `not ready`, `wp strike +3`, `skill: fencing` or `2D6`."""
    names, words = {key(name): name for name in slots}, re.sub("[:=]", " ", detail).split()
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
