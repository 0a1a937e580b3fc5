"""A GM's changes to a combatant, in words."""

from collections.abc import Iterator, Sequence
from typing import Any

from events.common import Change
from events.model import Json
from rules.system import System
from rules.words import field_name, singular, spoken, words

VISIBILITY = "sheet.visibility"


def tell_visibility(change: Change, name: str) -> str:
    """Anyone who is shown the combatant can see this for themselves, so it is no secret of theirs."""
    if change.now == "open" or change.was == "hidden":
        return f"The GM reveals {name}."
    return f"The GM {'hides' if change.now == 'hidden' else 'veils'} {name}."


def tell_changes(changes: Sequence[Change], system: System[Any]) -> str:
    """Such as "HP from 18 to 15; gains the weapon axe (damage 2D6)"."""
    return "; ".join(
        clause for each in changes for clause in _clauses(each.name.split(".", 2), each.was, each.now, system)
    )


def _clauses(path: list[str], was: Any, now: Any, system: System[Any]) -> Iterator[str]:
    if path[0] == "sheet" and path[1:]:
        path = path[1:]
        name = f"full {field_name(path)}" if path[0] == "pools" or "_".join(path) in system.tracks else field_name(path)
    else:
        name = field_name(path)
    if path == ["notes"]:  # They may run to pages.
        yield "new notes" if now else "no notes"
    elif path[:1] == ["orders"]:
        old, new = (_orders({path[1]: value} if path[1:] else value) for value in (was, now))
        yield f"standing orders from {old} to {new}"
    elif isinstance(was, list) and isinstance(now, list) and all(isinstance(item, dict) for item in was + now):
        yield from list(_items(singular(name), was, now)) or [f"{name} in a new order"]
    else:
        old, new = (system.sheet.spell(path, value) or spoken(value) for value in (was, now))
        yield f"{name} from {old} to {new}"


def _orders(orders: Any) -> str:
    answers = orders.items() if isinstance(orders, dict) else ()
    return ", ".join(f"{when} {words(spoken(each))}" for when, each in answers if each) or "none"


def _items(kind: str, was: list[Json], now: list[Json]) -> Iterator[str]:
    """What a list of things with ids, such as weapons, has gained, lost and changed."""
    old, new = ({spoken(item.get("id", item)): item for item in items} for items in (was, now))
    for id, item in (old | new).items():
        if id not in new:
            yield f"loses the {kind} {id}"
        elif id not in old:
            yield f"gains the {kind} {spoken({name: value for name, value in item.items() if value})}"
        else:
            for name in (name for name in item if item[name] != old[id].get(name)):
                yield f"{id} {field_name([name])} from {spoken(old[id].get(name))} to {spoken(item[name])}"
