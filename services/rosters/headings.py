"""Which value of a sheet each heading stands for."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import cache
from typing import NamedTuple

from services.rosters import dialect
from services.rosters.layout import Layout, Slot
from services.rosters.spelling import Path, key, label, letters, singular

JSON: Path = ("JSON",)
"""The column for fields that are written as the API takes them."""
MIN_HINTED = 4
"""A shorter heading is an attribute's initials, and one that is nearly the same is another attribute."""


class UnknownHeading(ValueError):
    pass


class Column(NamedTuple):
    position: int
    heading: str
    path: Path
    """Empty for a column that is skipped."""

    def __str__(self) -> str:
        return f"column {letters(self.position)} ({self.heading[:60]})"


@cache
def exact_keys(layout: Layout) -> dict[str, Path]:
    """The headings that mean one thing wherever they stand."""
    spoken = layout.dialect
    described = (*dialect.DESCRIBED, *spoken.described, *spoken.checks_if_signed)
    paths: dict[str, Path] = {key(heading): ("notes", heading) for heading in described} | {"json": JSON}
    for group, slots in layout.groups.items():
        for word in (group, singular(group)):
            paths |= {key(text): (group, name) for name in slots for text in (word + name, name + word)}
    aliases = {**dialect.ALIASES, **spoken.aliases, **layout.sheet.column_aliases}
    paths |= {key(name): (name,) for name in (*layout.values, *layout.maps, *layout.groups)}
    return paths | {key(alias): tuple(path.split(".")) for alias, path in aliases.items()}


def every_path(layout: Layout, items: int) -> Iterator[Path]:
    """In the order of the sheet, with room for `items` things in each list."""
    for name in layout.sheet.model_fields:
        if name in layout.lists:
            yield from ((name, number, field) for number in range(1, items + 1) for field in layout.lists[name])
        elif name in layout.groups:
            yield from ((name, field) for field in layout.groups[name])
        elif name in layout.values or name in layout.maps:
            yield (name,)


def read_heading(layout: Layout, heading: str, before: Sequence[Column]) -> Path:
    """`before` is the columns to its left. Raises `ValueError` unless the heading means exactly one thing."""
    if re.fullmatch(r"\([^()]*\)", heading):
        return ()
    meanings = _meanings(layout, heading, [column.path for column in before])
    if not meanings:
        raise UnknownHeading(_unknown(layout, heading))
    if len(meanings) > 1:
        raise ValueError(f"This could be {' or '.join(repr(label(path)) for path in meanings)}: write which.")
    if twin := next((column for column in before if column.path == meanings[0]), None):
        raise ValueError(f"This is {label(twin.path)!r}, and so is {twin}: rename or remove one.")
    return meanings[0]


def _meanings(layout: Layout, heading: str, before: Sequence[Path]) -> list[Path]:
    word = key(heading)
    if path := exact_keys(layout).get(word):
        return [path]
    loose: list[Path] = [(group, name) for group, slots in layout.groups.items() for name in slots if word == key(name)]
    for things, slots in layout.lists.items():
        if found := _in_list(things, slots, word):
            number, field, named = found
            if number:
                return [(things, number, field)]
            owners, adjoins = _owners(things, field, before)
            paths: list[Path] = [(things, owner, field) for owner in owners]
            if named or adjoins:
                return paths
            loose += paths
    return loose or list(_in_maps(layout, heading))


def _in_list(things: str, slots: dict[str, Slot], word: str) -> tuple[int, str, bool] | None:
    """The number (0 for none) and field in `weapon 2 damage` or `damage 2`, and whether it says `weapon`."""
    fields = {key(name): name for name in slots} | {"": "id", "name": "id"}
    pattern = rf"({key(things)}|{key(singular(things))})?([1-9][0-9]?)?({'|'.join(fields)})([1-9][0-9]?)?"
    if not (found := re.fullmatch(pattern, word)):
        return None
    named, number, field = bool(found[1]), found[2] or found[4], fields[found[3]]
    if (found[2] and found[4]) or (field == "id" and not named):
        return None
    return int(number or 0), field, named


def _owners(things: str, field: str, before: Sequence[Path]) -> tuple[list[int], bool]:
    """Which weapons an unnumbered `damage` could belong to, and whether it stands right after a weapon's columns."""
    seen = [(int(path[1]), path[2]) for path in before if path[:1] == (things,)]
    if field == "id":
        return [max((number for number, name in seen if name == "id"), default=0) + 1], True
    numbers, adjoins = [number for number, _ in seen], bool(before) and before[-1][:1] == (things,)
    in_blocks = numbers == sorted(numbers) and all(numbers.count(n) > 1 for n in numbers if n != numbers[-1])
    if adjoins and in_blocks:
        return numbers[-1:], True
    return sorted({n for n in numbers if (n, field) not in seen}) or numbers[-1:] or [1], adjoins


def _in_maps(layout: Layout, heading: str) -> Iterator[Path]:
    """`Skill: Long Sword`, `skills.long sword`, `Long Sword skill` or `Save vs Magic`."""
    for name, slot in layout.maps.items():
        word = f"(?:{name}|{singular(name)})"
        if found := re.fullmatch(rf"{word}[\s:._-]+(\w.*)|(\w.*?)[\s_-]+{word}", heading, re.IGNORECASE):
            entry = found[1] or found[2]
            yield name, entry if slot.kind == "line" else entry.casefold()
            return
    if save := dialect.save_in(heading):
        yield "checks", save


def _unknown(layout: Layout, heading: str) -> str:
    names = {key(label(path)): label(path) for path in every_path(layout, items=4)}
    names = {word: _heading(path) for word, path in exact_keys(layout).items()} | names
    words = [word for word in names if len(word) >= MIN_HINTED <= len(key(heading))]
    if nearest := get_close_matches(key(heading), words, n=1, cutoff=0.75):
        return f"Unknown column: did you mean {names[nearest[0]]!r}?"
    own = [repr(f"{singular(name).title()}: {heading[:60]}") for name in layout.maps if name != singular(name)]
    return f"Unknown column: the template has them all. For a value of your own, write {' or '.join(own)}."


def _heading(path: Path) -> str:
    return str(path[-1]) if path[0] == "notes" else label(path)
