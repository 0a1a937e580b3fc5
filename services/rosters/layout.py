"""What a sheet has, as far as a table can hold it. It is all read from the sheet's JSON Schema."""

from dataclasses import dataclass, field
from functools import cache
from typing import Literal, get_args

from events.model import Json
from events.moves import SpecialMove
from events.sheets import Sheet
from services.rosters.dialect import Dialect
from services.rosters.registry import DIALECTS

Kind = Literal["number", "number_or_word", "flag", "choice", "id", "line", "prose", "moves"]


@dataclass(frozen=True)
class Slot:
    """A place for one value."""

    kind: Kind
    default: object = None
    choices: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Layout:
    sheet: type[Sheet]
    dialect: Dialect
    values: dict[str, Slot] = field(default_factory=dict)
    """Such as hit points."""
    groups: dict[str, dict[str, Slot]] = field(default_factory=dict)
    """Fixed sets of values, such as bonuses."""
    lists: dict[str, dict[str, Slot]] = field(default_factory=dict)
    """Any number of things, each with an `id`, such as weapons."""
    maps: dict[str, Slot] = field(default_factory=dict)
    """Values under names of the GM's choosing, such as skills."""


@cache
def layout_of(sheet: type[Sheet]) -> Layout:
    schema, layout = sheet.model_json_schema(), Layout(sheet, DIALECTS.get(sheet) or Dialect())

    def forms(described: Json) -> dict[str, Json]:
        """Each form that a value may take, by its JSON type."""
        each = described.get("anyOf", [described])
        resolved = (schema["$defs"][form["$ref"].rpartition("/")[2]] if "$ref" in form else form for form in each)
        return {form.get("type", ""): form for form in resolved if form.get("type") != "null"}

    def slots(model: Json) -> dict[str, Slot]:
        return {name: _slot(forms(each), each.get("default")) for name, each in model["properties"].items()}

    for name, described in schema["properties"].items():
        match forms(described):
            case {"array": _} if _holds_moves(sheet.model_fields[name].annotation):
                layout.values[name] = Slot("moves")
            case {"string": _} | {"integer": _} | {"boolean": _} as found:
                layout.values[name] = _slot(found, described.get("default"))
            case {"array": {"items": item}} if "id" in forms(item).get("object", {}).get("properties", ()):
                layout.lists[name] = slots(forms(item)["object"])
            case {"object": {"properties": _} as group}:
                layout.groups[name] = slots(group)
            case {"object": {"additionalProperties": dict(value)}}:
                layout.maps[name] = _slot(forms(value), None)
    layout.values["notes"] = Slot("prose")
    return layout


def _holds_moves(annotation: object) -> bool:
    return any(isinstance(item, type) and issubclass(item, SpecialMove) for item in get_args(annotation))


def _slot(forms: dict[str, Json], default: object) -> Slot:
    match forms:
        case {"integer": _}:
            return Slot("number_or_word" if "string" in forms else "number", default)
        case {"boolean": _}:
            return Slot("flag", default)
        case {"string": {"enum": choices}}:
            return Slot("choice", default, tuple(choices))
        case {"string": {"pattern": _}}:
            return Slot("id", default)
    return Slot("prose" if "object" in forms else "line", default)
