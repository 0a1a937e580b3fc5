"""Fields and their values as the table says them, for narration and for errors alike."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

Path = Sequence[str | int]

_INITIALS = re.compile(r"[bcdfghj-np-tv-xz]+|id|pe|ar|url")


def words(name: str) -> str:
    """`armor_sdc` is "armor SDC"."""
    return " ".join(word.upper() if _INITIALS.fullmatch(word) else word for word in re.split(r"[_.]", name))


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def singular(name: str) -> str:
    """`weapons` gives "weapon", and `bonuses` "bonus"."""
    return re.sub(r"(?<=us)es$|(?<![su])s$", "", name)


def field_name(path: Sequence[str]) -> str:
    """`armor.ar` is "armor AR". A field that holds several of a kind comes last: `bonuses.parry` is "parry bonus"."""
    said = [words(name) for name in path[-1:]]
    for outer, _ in reversed(list(pairwise(path))):
        said = [words(outer), *said] if singular(outer) == outer else [*said, words(singular(outer))]
    return " ".join(said)


def spoken(value: object) -> str:
    """Any JSON value, such as "axe (damage 2D6, blunt)"."""
    match value:
        case bool():
            return "yes" if value else "no"
        case Mapping():
            key = "name" if value.get("name") else "id"
            rest = ", ".join(_trait(name, inner) for name, inner in value.items() if name != key)
            called = value.get(key)
            return f"{called} ({rest})" if called and rest else str(called or rest or "none")
        case list() | tuple():
            return listed([spoken(item) for item in value]) or "none"
    return "none" if value in (None, "") else str(value)


def listed(items: Sequence[str]) -> str:
    """Gives "a, b and c"."""
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def _trait(name: str, value: object) -> str:
    return words(name) if value is True else f"{words(name)} {spoken(value)}"


def duration(seconds: int) -> str:
    """In the largest unit that counts it exactly: "2 days", "90 minutes"."""
    unit, size = next((unit, size) for unit, size in _UNITS.items() if seconds % size == 0)
    return f"{seconds // size:,} {unit}{'s' * (seconds != size)}"


_UNITS = {"day": 86_400, "hour": 3600, "minute": 60, "second": 1}
