"""How a game's players write a sheet, beyond the names of its fields."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from events.model import Json
from services.rosters.spelling import Path


class RowSoFar(Protocol):
    """A row whose cells have each been read. `RowReader` is one."""

    sheet: Json

    def has_column(self, path: Path) -> bool: ...
    def place(self, inside: Sequence[str | int]) -> Path: ...
    def warn(self, path: Path, why: str) -> None: ...
    def blame(self, inside: Sequence[str | int], why: str) -> None: ...


@dataclass(frozen=True, eq=False)
class Dialect:
    aliases: Mapping[str, str] = field(default_factory=dict)
    """More headings, each with the dotted path of its field."""
    described: tuple[str, ...] = ()
    """Headings that no rule reads. Their cells are kept in `notes`."""
    checks_if_signed: Mapping[str, str] = field(default_factory=dict)
    """Headings under which `+3` is a bonus to the check named, and `12` is something else."""
    rewrites: Mapping[str, Callable[[str], str]] = field(default_factory=dict)
    """For a field, turns the game's words in a cell into plain ones."""
    finish: Callable[[RowSoFar], None] = lambda row: None
    """Settles what depends on several cells, and warns of what may have been meant otherwise."""


ALIASES = {"ammo": "pools.ammo", "ammunition": "pools.ammo", "saves": "checks", "saving throws": "checks"}
DESCRIBED = (
    *("Level", "Lvl", "Alignment", "Note", "Remarks", "Remark", "Comments", "Comment", "Description", "Player"),
    *("Race", "Species", "Class", "Age", "Sex", "Gender", "Height", "Weight", "Size", "XP", "Experience"),
    *("Equipment", "Gear", "Treasure", "Habitat", "Source", "Page"),
)
_SAVE = re.compile(
    r"(?:(?:saves?|saving throws?)\b[\s:._-]*(?:(?:vs?|versus|against)\b\.?)?|(?:vs|versus)\b\.?)[\s_]*(\w.*)"
    r"|(\w.*?) save",
    re.IGNORECASE,
)


def save_in(heading: str) -> str | None:
    """`magic`, from `Save vs. Magic`, `vs magic` or `Magic Save`."""
    found = _SAVE.fullmatch(heading.replace("_", " "))
    return (found[1] or found[2]).casefold().removesuffix(" bonus") if found else None
