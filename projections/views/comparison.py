"""How two states of one fight differ: in two forks, or before and after a correction. No field is left out."""

from collections.abc import Iterator
from typing import Any

from typing_extensions import TypedDict

from events.model import Json
from projections.views.names import display_name
from projections.views.visibility import EVERYTHING, Lens
from rules.state import AnyState
from rules.system import System
from rules.words import capitalized, field_name, spoken, words

LONGEST_VALUE = 60


class Difference(TypedDict):
    this: Any
    other: Any


class Differences(TypedDict):
    state: dict[str, Difference]
    combatants: dict[str, dict[str, Difference]]


def differences(this: AnyState, other: AnyState) -> Differences:
    """Each differing value as `{this, other}`. A combatant whom one side lacks differs in `present`."""
    return _between(_unnumbered(this).dump(), _unnumbered(other).dump())


def in_words(system: System[Any], this: AnyState, other: AnyState, lens: Lens = EVERYTHING) -> list[str]:
    """A sentence for each combatant who differs, such as "Ogre: SDC 5, not 12.", and then one for the rest."""
    found = _between(*(lens.show_state(system, _unnumbered(state)) for state in (this, other)))
    seen = [(state, id) for state in (other, this) for id in state.combatants if id not in lens.hidden]
    names = {id: display_name(state, id, lens.hidden) for state, id in seen}
    lines = []
    for id, fields in found["combatants"].items():
        told = {name: each for name, each in fields.items() if name != "health" or not lens.sees_all_of(id)}
        lines.append(f"{names[id]}: {_clauses(told, names)}.")
    if prompts := found["state"].pop("prompts", None):
        lines += _asked(prompts["this"], prompts["other"], "is asked", names)
        lines += _asked(prompts["other"], prompts["this"], "is not asked", names)
    return [*lines, f"{capitalized(_clauses(found['state'], names))}."] if found["state"] else lines


def _asked(these: list[Json], others: list[Json], verb: str, names: dict[str, str]) -> list[str]:
    shared = [(each["combatant"], each["kind"], each["purpose"]) for each in others]
    return [
        f"{names.get(each['combatant'], 'The GM')} {verb} ({words(each['purpose'] or each['kind'])})."
        for each in these
        if (each["combatant"], each["kind"], each["purpose"]) not in shared
    ]


def _unnumbered(state: AnyState) -> AnyState:
    """A prompt's id says only which record opened it."""

    def blank(holder: Any) -> Any:
        return holder.but(prompts=tuple(prompt.but(id="") for prompt in holder.prompts))

    unnumbered: AnyState = blank(state).but(waiting=state.waiting and blank(state.waiting))
    return unnumbered


def _between(ours: Json, theirs: Json) -> Differences:
    combatants = {
        id: dict(_fields(ours["combatants"].get(id), theirs["combatants"].get(id)))
        for id in ours["combatants"] | theirs["combatants"]
    }
    return {
        "state": dict(_fields(ours | {"combatants": None}, theirs | {"combatants": None})),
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


def _clauses(fields: dict[str, Difference], names: dict[str, str]) -> str:
    if presence := fields.get("present"):
        return "in the fight" if presence["this"] else "not in the fight"
    return "; ".join(dict.fromkeys(_clause(path, each["this"], each["other"], names) for path, each in fields.items()))


def _clause(path: str, this: Any, other: Any, names: dict[str, str]) -> str:
    name = field_name(path.removeprefix("sheet.").split("."))
    if isinstance(this, bool) and isinstance(other, bool):
        return name if this else f"not {name}"
    on_the_sheet = path.startswith("sheet.")  # There, a word that is also someone's id means something else.
    now, was = (_brief(value, {} if on_the_sheet else names) for value in (this, other))
    if now and was:
        return f"{name} {now}, not {was}" + " on the sheet" * on_the_sheet
    return f"other {name}" if this and other else f"new {name}" if this else f"no {name}"


def _brief(value: Any, names: dict[str, str]) -> str:
    """Empty for a value that a few words cannot give."""
    items = value if isinstance(value, list) else [value]
    if any(isinstance(item, dict | list) for item in items):
        return ""
    said = spoken([names.get(item, item) for item in items])
    return said if len(said) <= LONGEST_VALUE else ""
