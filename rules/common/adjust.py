"""The GM's `adjust`: from names and values to a checked change of tracks and sheet.

Maps are walked in sorted order: a record's hash ignores the order of its keys, so its outcome must too.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from events.actions import Adjust
from events.common import Change
from events.growth import stored
from events.model import Count, Json, unknown
from events.sheets import Sheet, folded
from events.tracks import unrolled
from rules.common.roster import allied
from rules.faults import faults, name_at
from rules.refusals import Malformed
from rules.state import Combatant

Path = tuple[str, ...]
_FIXED = {"id", "count"}
_REMOVABLE = {("checks",), ("pools",), ("skills",)}
"""The maps of a sheet from which null removes a name."""


class _Edit:
    """The `set` or the `add` of an adjustment. Its refusals say whose value is at fault, and how it came about."""

    def __init__(self, verb: str, owner: str) -> None:
        self.verb, self._owner = verb, owner
        self._sums: dict[str, str] = {}

    def result(self, path: Path, current: Any, given: Any) -> Any:
        if self.verb == "set":
            return given
        if type(given) is not int:
            raise self.refusal(path, "Only a whole number can be added.")
        if type(current) is not int:
            raise self.refusal(path, "There is no number here to add to: `set` it instead.")
        self._sums[".".join(path)] = f" That is {current:,} {'-' if given < 0 else '+'} {abs(given):,}."
        return current + given

    def checked(self, kind: Any, value: Any, *at: str) -> Any:
        try:
            return _adapter(kind).validate_python(value)
        except ValidationError as error:
            found = faults(error.errors(), value, at=at, owner=self._owner)
            raise Malformed.of(
                [(f"{self.verb}.{path}".rstrip("."), why + self._sums.get(path, "")) for path, why in found]
            ) from None

    def refusal(self, path: Path, why: str) -> Malformed:
        thing = name_at(path[path[0] == "sheet" :], None, owner=self._owner)
        return Malformed.of([(".".join((self.verb, *path)), f"{thing}: {why}")])


def adjusted(
    combatant: Combatant, action: Adjust, adjustable: Mapping[str, Any], sides: Iterable[str]
) -> tuple[Json, Sheet, list[Change]]:
    """The tracks that were named, the new sheet, and each value that differs. `sides` are the other combatants'."""
    tracks: Json = {}
    sheet, pools = combatant.sheet, combatant.pools
    for verb, values in (("set", action.set), ("add", action.add)):
        edit, leaves = _Edit(verb, combatant.name), list(_leaves(values))
        own = [(path, value) for path, value in leaves if len(path) == 1 and path[0] in adjustable]
        spent = [(path, value) for path, value in leaves if path[0] == "pools"]
        for (name,), value in own:
            current = tracks.get(name, getattr(combatant, name))
            tracks[name] = edit.checked(adjustable[name], edit.result((name,), current, value), name)
        taken = {path for path, _ in own + spent}
        sheet = _rewritten(sheet, edit, [leaf for leaf in leaves if leaf[0] not in taken], adjustable)
        pools = _pools_left({name: pools.get(name, whole) for name, whole in sheet.pools.items()}, edit, spent)
    if pools != combatant.pools:
        tracks["pools"] = pools
    (sheet,) = allied([sheet.but(side=sheet.side or combatant.id)], sides)
    changes = [
        *_changes({name: getattr(combatant, name) for name in tracks}, tracks, ""),
        # An added field shows its default when it is what changed, and stays out of a value that holds it.
        *_changes(combatant.sheet.dump() | stored(combatant.sheet), sheet.dump() | stored(sheet), "sheet."),
    ]
    return tracks, sheet, changes


def _rewritten(sheet: Sheet, edit: _Edit, values: list[tuple[Path, Any]], adjustable: Mapping[str, Any]) -> Sheet:
    values = [(_on_sheet(path, edit.verb, sheet, adjustable), value) for path, value in values]
    draft = sheet.dump() | sheet.displaced(dict(values))
    for path, value in values:
        _write(draft, path, edit.result(path, _read(sheet, draft, path), value))
    rewritten: Sheet = edit.checked(type(sheet), draft)
    for name in unrolled(rewritten):
        raise edit.refusal(("sheet", name), "Dice are rolled only as a sheet enters a fight: give a number.")
    return rewritten


def _pools_left(pools: dict[str, int], edit: _Edit, values: list[tuple[Path, Any]]) -> dict[str, int]:
    for path, value in values:
        if len(path) != 2 or (name := folded(path[1])) not in pools:
            why = f"{unknown('pool', path[-1], pools)} A new pool goes on the `sheet` first."
            raise Malformed.of([(".".join((edit.verb, *path)), why)])
        pools[name] = edit.checked(Count, edit.result(path, pools[name], value), *path)
    return pools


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
    if value is None and path[:-1] in _REMOVABLE:
        draft.pop(folded(path[-1]), None)
    else:
        draft[_key(draft, path[-1])] = value


def _key(values: Json, name: str) -> str:
    """A sheet that keeps its skills in lower case is still reached by `Sword`."""
    return name.casefold() if name not in values and name.casefold() in values else name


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
