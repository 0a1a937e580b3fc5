"""The GM's `adjust`: from names and values to a checked change of tracks and sheet.

Maps are walked in sorted order: a record's hash ignores the order of its keys, so its outcome must too.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from events.actions import Adjust
from events.common import Change
from events.model import Json, faults, unknown
from events.sheets import Sheet
from rules.common.roster import allied
from rules.refusals import Malformed
from rules.state import Combatant

Path = tuple[str, ...]
_FIXED = {"id", "count"}


def adjusted(
    combatant: Combatant, action: Adjust, adjustable: Mapping[str, Any], sides: Iterable[str]
) -> tuple[Json, Sheet, list[Change]]:
    """The tracks that were named, the new sheet, and each value that differs. `sides` are the other combatants'."""
    tracks: Json = {}
    sheet = combatant.sheet
    for verb, values in (("set", action.set), ("add", action.add)):
        draft = sheet.dump()
        for path, value in _leaves(values):
            if len(path) == 1 and path[0] in adjustable:
                name = path[0]
                if verb == "add":
                    value = _added(path, tracks.get(name, getattr(combatant, name)), value)
                tracks[name] = _checked(_adapter(adjustable[name]), value, verb, name)
            else:
                path = _on_sheet(path, verb, sheet, adjustable)
                _write(draft, path, _added(path, _read(sheet, draft, path), value) if verb == "add" else value)
        sheet = _checked(_adapter(type(sheet)), draft, verb)
    (sheet,) = allied([sheet.but(side=sheet.side or combatant.id)], sides)
    changes = [
        *_changes({name: getattr(combatant, name) for name in tracks}, tracks, ""),
        *_changes(combatant.sheet.dump(), sheet.dump(), "sheet."),
    ]
    return tracks, sheet, changes


def _leaves(values: Json) -> Iterator[tuple[Path, Any]]:
    """A map is merged, so `{"bonuses": {"parry": 1}}` and `{"bonuses.parry": 1}` say the same."""
    for name, value in sorted(values.items()):
        path = tuple(name.split(".", 2 if name.startswith("sheet.") else 1))
        if isinstance(value, dict) and name == "sheet":
            yield from _leaves({f"sheet.{key}": inner for key, inner in value.items()})
        elif isinstance(value, dict) and path[-1] != "orders":
            yield from (((*path, key), inner) for key, inner in sorted(value.items()))
        else:
            yield path, value


def _on_sheet(path: Path, verb: str, sheet: Sheet, adjustable: Mapping[str, Any]) -> Path:
    if path[0] == "sheet" and path[1:]:
        path = path[1:]
    fields = type(sheet).model_fields.keys() - _FIXED
    if path[0] not in fields:
        raise Malformed.of([(verb, unknown("track or sheet value", path[0], fields | adjustable.keys()))])
    return path


def _read(sheet: Sheet, draft: Json, path: Path) -> Any:
    value: Any = draft
    for name in path:
        value = value.get(_key(value, name)) if isinstance(value, dict) else None
    return sheet.implied(path) if value is None else value


def _write(draft: Json, path: Path, value: Any) -> None:
    for name in path[:-1]:
        if not isinstance(draft.get(name), dict):
            draft[name] = {}
        draft = draft[name]
    draft[_key(draft, path[-1])] = value


def _key(values: Json, name: str) -> str:
    """A sheet that keeps its skills in lower case is still reached by `Sword`."""
    return name.casefold() if name not in values and name.casefold() in values else name


def _added(path: Path, current: Any, amount: Any) -> int:
    where = ".".join(("add", *path))
    if type(amount) is not int:
        raise Malformed.of([(where, "Only a whole number can be added.")])
    if type(current) is not int:
        raise Malformed.of([(where, "There is no number here to add to: use `set`.")])
    return current + amount


def _checked(adapter: TypeAdapter[Any], value: Any, *where: str) -> Any:
    try:
        return adapter.validate_python(value)
    except ValidationError as error:
        raise Malformed.of(faults(error, *where)) from None


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _changes(old: Json, new: Json, prefix: str) -> Iterator[Change]:
    for name in sorted(old | new):
        was, now = old.get(name), new.get(name)
        if isinstance(was, dict) and isinstance(now, dict):
            yield from _changes(was, now, f"{prefix}{name}.")
        elif was != now:
            yield Change(name=prefix + name, was=was, now=now)
