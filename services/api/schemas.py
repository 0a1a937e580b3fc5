"""JSON Schema for the OpenAPI document, in the dialect that client generators read rightly."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pydantic import TypeAdapter, with_config
from pydantic.json_schema import GenerateJsonSchema
from typing_extensions import TypedDict

from events.common import Event
from events.model import Input, Json, Model
from events.rolls import Sum
from events.secrecy import Mark, marks
from projections.views.shown import models_of
from rules.registry import BUILT_IN, ENGINES
from rules.state import Combatant

PREFIX = "#/components/schemas/"


def describe(kinds: Sequence[Any]) -> tuple[list[Json], dict[str, Json]]:
    """The schema of each kind, and by name all the schemas that those refer to."""
    systems = {name: models_of(engine).union() for name, engine in ENGINES.items()}
    make: Any = TypedDict
    whole = make("Whole", {f"#{number}": kind for number, kind in enumerate(kinds)} | systems)
    adapter = TypeAdapter(with_config(use_attribute_docstrings=True)(whole))
    described = adapter.json_schema(ref_template=PREFIX + "{model}", schema_generator=_Generator)
    roots, shared = described["properties"], described["$defs"]
    names = _names(shared, {system: _reached(roots[system], shared) for system in systems})
    return (
        [_renamed(roots[f"#{number}"], names) for number in range(len(kinds))],
        {
            names[key]: _renamed(shared[key], names) | {"title": names[key]}
            for key in sorted(names, key=names.__getitem__)
        },
    )


def _names(shared: Mapping[str, Json], reached: Mapping[str, set[str]]) -> dict[str, str]:
    """A class's own name, behind its system's if it has one. A system that is added later renames nothing."""
    built_in = [system for system in reached if system in BUILT_IN]
    names, taken = {}, Counter[str]()
    for key, schema in shared.items():
        name = _pascal(schema.get("title", key).partition("[")[0])
        users = [system for system in built_in if key in reached[system]] or [s for s in reached if key in reached[s]]
        if len(users) == 1 and not name.startswith(_pascal(users[0])):
            name = _pascal(users[0]) + name
        taken[name] += 1
        names[key] = name if taken[name] == 1 else f"{name}{taken[name]}"
    return names


def _pascal(text: str) -> str:
    return "".join(word[0].upper() + word[1:] for word in re.findall("[A-Za-z0-9]+", text))


def _references(schema: Any) -> Iterator[str]:
    if isinstance(schema, dict | list):
        for part in schema.values() if isinstance(schema, dict) else schema:
            yield from _references(part)
    elif isinstance(schema, str) and schema.startswith(PREFIX):
        yield schema.removeprefix(PREFIX)


def _reached(root: Json, shared: Mapping[str, Json]) -> set[str]:
    found, new = set[str](), set(_references(root))
    while new:
        found |= new
        new = {key for each in new for key in _references(shared[each])} - found
    return found


def _renamed(schema: Any, names: Mapping[str, str]) -> Any:
    if isinstance(schema, dict):
        return {key: _renamed(part, names) for key, part in schema.items() if key != _IDENTITY}
    if isinstance(schema, list):
        return [_renamed(part, names) for part in schema]
    if isinstance(schema, str) and schema.startswith(PREFIX):
        return PREFIX + names[schema.removeprefix(PREFIX)]
    return schema


_IDENTITY = "x-identity"


class _Generator(GenerateJsonSchema):
    """An `Input` has one schema wherever it appears, so that what an answer holds can be posted back."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def default_schema(self, schema: Any) -> Json:
        """Generators make a field with a `default` required, or send that default unasked. A constant may keep its."""
        described = super().default_schema(schema)
        if "default" in described and "const" not in described:
            described["x-default"] = described.pop("default")
        return described

    def dataclass_schema(self, schema: Any) -> Json:
        described = super().dataclass_schema(schema)
        return described | {"required": list(described["properties"])}

    def typed_dict_schema(self, schema: Any) -> Json:
        """An answer may gain fields, though the model that holds it is closed."""
        described = super().typed_dict_schema(schema)
        return {key: part for key, part in described.items() if (key, part) != ("additionalProperties", False)}

    def model_schema(self, schema: Any) -> Json:
        model, described = schema["cls"], super().model_schema(schema)
        described[_IDENTITY] = id(model)  # Or pydantic would merge two systems' classes for as long as they are alike.
        closed = described.pop("additionalProperties", None) is False
        if not issubclass(model, Input):  # An answer, which may gain fields.
            described["required"] = list(_always_shown(model, described["properties"]))
        elif closed:
            # Systems share names of actions and events, so a client may read one as another system's. This keyword
            # refuses the same, but a generated client keeps the fields that it does not know, and so loses nothing.
            described["unevaluatedProperties"] = False
        if issubclass(model, Combatant):
            described["properties"]["health"] = {"type": "string", "description": "In words, such as `badly hurt`."}
            described["required"].append("health")
        return described


def _always_shown(model: Any, properties: Json) -> Iterator[str]:
    """The fields that no `Lens` withholds, and that no record of an earlier release lacks."""
    if model is Sum:
        yield "total"
        return
    own = marks(model) if issubclass(model, Model) else {}
    filtered = any(own.values())
    stored = issubclass(model, Event) or model.__module__.startswith("events.")
    for name, field in model.model_fields.items():
        mark, key = own.get(name), field.serialization_alias or name
        withheld = filtered and (mark is Mark.SEALED or not isinstance(mark, Mark))
        if key in properties and not withheld and (field.is_required() or not stored or "const" in properties[key]):
            yield key
