"""How a fight stands, in words. The system's `display` says where to look, so this knows no rules."""

from collections.abc import Iterable, Iterator
from typing import Any

from integrations.discord.api import Json
from integrations.discord.table import Table, holder_of
from integrations.discord.text import MAX_MESSAGE, clip, escape, length

BAR = 8
ROOM = MAX_MESSAGE - 100


def standing(table: Table, view: Json, players: Iterable[Json]) -> list[str]:
    """A heading, and a line for each combatant in the view."""
    state = view["state"]
    held = {id: holder_of(seat) for seat in players for id in seat["combatants"]}
    lines = [f"**{escape(view['name'])}** · {_stage(state)} · GM <@{table.gm}>"]
    for id in dict.fromkeys([*state["order"], *state["combatants"]]):
        name = f"{'▶' if id == state['turn'] else '•'} **{escape(name_of(state, id))}**"
        readings = map(escape, _readings(table.system["display"], state["combatants"][id]))
        lines.append(" · ".join([f"{name} <@{held[id]}>" if held.get(id) else name, *readings]))
    return lines


def in_one_message(lines: list[str]) -> str:
    shown = len(lines)
    while length("\n".join(lines[:shown])) > ROOM:
        shown -= 1
    return "\n".join([*lines[:shown], *([f"And {len(lines) - shown} more: see /status."] if lines[shown:] else [])])


def name_of(state: Json, id: str) -> str:
    """Namesakes are told apart by their ids."""
    name = state["combatants"][id]["name"]
    is_shared = sum(each["name"].casefold() == name.casefold() for each in state["combatants"].values()) > 1
    return f"{clip(name, 50)} ({id})" if is_shared else clip(name, 50)


def winners(state: Json) -> str:
    return ", ".join(name_of(state, id) for id, each in state["combatants"].items() if each["status"] == "active")


def _stage(state: Json) -> str:
    if state["status"] == "active":
        return f"round {state['round']}" + (", decided" if state["decided"] else "")
    return "closed" if state["status"] == "closed" else "not started"


def _readings(display: Json, combatant: Json) -> Iterator[str]:
    if combatant["status"] != "active":
        yield combatant["status"]
    if combatant["visibility"] != "open":
        yield combatant.get("health") or combatant["visibility"]
    for bar in display["bars"]:
        left, full = _at(combatant, bar["path"]), _at(combatant, bar["full"])
        if isinstance(left, dict):
            yield from (f"{name} {amount}/{(full or {}).get(name, amount)}" for name, amount in left.items())
        elif left is not None and (left or full):
            filled = min(BAR, max(0, -(-BAR * left // (full or left))))  # Rounded up, so that anything left shows.
            yield f"{bar['label']} {'▰' * filled}{'▱' * (BAR - filled)} {left}/{full or left}"
    for pip in display["pips"]:
        if (left := _at(combatant, pip["path"])) is not None:
            yield f"{pip['label']} {left}"
    for condition in display["conditions"]:
        value = _at(combatant, condition["path"])
        values = value if isinstance(value, list) else [value]
        if value is True:
            yield condition["label"]
        elif said := [str(each) for each in values if each and each != "none" and not isinstance(each, dict)]:
            yield f"{condition['label']}: {', '.join(said)}"
    yield from (condition["name"] for condition in combatant.get("conditions", ()))


def _at(value: Any, path: str) -> Any:
    for name in path.split("."):
        value = value.get(name) if isinstance(value, dict) else None
    return value
