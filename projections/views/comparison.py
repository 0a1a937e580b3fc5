"""How two encounters of one family differ."""

from collections.abc import Iterator
from typing import Any

from typing_extensions import TypedDict

from events.model import Json
from rules.state import AnyState

_HEADLINES = ("status", "round", "turn", "order", "decided", "winner", "entanglements", "locks")


class Difference(TypedDict):
    this: Any
    other: Any


class Differences(TypedDict):
    state: dict[str, Difference]
    combatants: dict[str, dict[str, Difference]]


def differences(this: AnyState, other: AnyState) -> Differences:
    """Each differing value as `{this, other}`. A combatant whom one side lacks differs in `present`."""
    ours, theirs = this.dump(), other.dump()
    combatants = {
        id: dict(_fields(ours["combatants"].get(id), theirs["combatants"].get(id)))
        for id in ours["combatants"] | theirs["combatants"]
    }
    return {
        "state": {
            name: {"this": ours[name], "other": theirs[name]} for name in _HEADLINES if ours[name] != theirs[name]
        },
        "combatants": {id: fields for id, fields in combatants.items() if fields},
    }


def _fields(ours: Json | None, theirs: Json | None, prefix: str = "") -> Iterator[tuple[str, Difference]]:
    if ours is None or theirs is None:
        yield "present", {"this": ours is not None, "other": theirs is not None}
        return
    for name in ours | theirs:
        mine, yours = ours.get(name), theirs.get(name)
        if isinstance(mine, dict) and isinstance(yours, dict):
            yield from _fields(mine, yours, f"{prefix}{name}.")
        elif mine != yours:
            yield prefix + name, {"this": mine, "other": yours}
