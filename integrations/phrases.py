"""An action as it is typed at the table: `strike kara ogre weapon=sword --roll strike=15`."""

import json
import re
import shlex
from collections.abc import Iterable, Sequence
from copy import deepcopy
from typing import Any

Json = dict[str, Any]

_FLAGS = {"yes": True, "true": True, "no": False, "false": False}
_COMMON = {"condition": "conditions", "save": "saves"}
"""The fields that may be given by name, each with the system's list of common ones."""


class BadPhrase(Exception):
    """The message says how to write it."""


def read_phrase(words: Sequence[str], system: Json, state: Json) -> Json:
    """The type, then its combatants and names in the order that the action has them, and `field=value` anywhere."""
    kind = words[0].lower().replace("-", "_")
    if not (schema := system["actions"].get(kind)):
        return {"type": kind}  # The service will say which it knows.
    action: Json = {"type": kind}
    given = pairs(word for word in words[1:] if "=" in word)
    for field, among in _COMMON.items():  # First, so that `condition.rounds=2` can change it.
        if field in schema["properties"] and not given.get(field, "{").startswith("{"):
            action[field] = _common(field, given.pop(field), system["stock"][among])
    for name, value in given.items():
        field, _, inner = name.replace("-", "_").partition(".")
        if not inner:
            action[field] = _typed(value, schema["properties"].get(field, {}))
        elif field in _COMMON and field in schema["properties"]:
            _put_inside(action, name, value, schema)
        elif isinstance(within := action.setdefault(field, {}), dict):
            within[name.partition(".")[2]] = value if "meta" in name.split(".")[:2] else plain(value)
        else:
            raise BadPhrase(f"{field} is given twice.")
    _place([word for word in words[1:] if "=" not in word], action, schema)
    for field in schema["x-combatants"]:
        if field in action:
            action[field] = combatant_ids(action[field], state)
    return action


def read_rolls(given: Iterable[str]) -> Json:
    return {purpose: _roll(faces) for purpose, faces in pairs(given).items()}


def phrase(action: Json) -> str:
    """What to type for an action."""
    fields = (f"{name}={_typable(value)}" for name, value in action.items() if name not in ("type", "actor"))
    return shlex.join([action["type"], *([action["actor"]] if "actor" in action else []), *fields])


def pairs(words: Iterable[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for word in words:
        name, equals, value = word.partition("=")
        if not (name and equals):
            raise BadPhrase(f"{word!r} should be written as name=value.")
        if name in found:
            raise BadPhrase(f"{name} is given twice.")
        found[name] = value
    return found


def plain(value: str) -> Any:
    """A number, yes or no, or JSON; or else the text itself."""
    if re.fullmatch(r"[+-]?[0-9]{1,15}", value):
        return int(value)
    if value.lower() in _FLAGS:
        return _FLAGS[value.lower()]
    try:
        return json.loads(value) if value[:1] in '[{"' or value == "null" else value
    except (ValueError, RecursionError):
        return value


def _typed(value: str, schema: Json) -> Any:
    """The schema decides, so that `weapon=45` stays text and `targets=a,b` is a list."""
    kinds = {form.get("type") for form in schema.get("anyOf", [schema])} - {"null"}
    if kinds == {"string"}:
        return value
    if kinds == {"array"} and not value.startswith("["):
        return [each.strip() for each in value.split(",")]
    return plain(value)


def _common(field: str, typed: str, common: Sequence[Json]) -> Json:
    """`dazzled`; or for a save, `magic` or any name with its number, as in `poison:14`."""
    name, colon, against = typed.rpartition(":")
    if field == "save" and colon:
        return {"name": name, "against": plain(against)}
    if found := next((each for each in common if each["name"] == typed.casefold()), None):
        return deepcopy(found)
    known = ", ".join(each["name"] for each in common) or "none"
    own = "save=NAME:NUMBER" if field == "save" else f"{field}.name=NAME"
    raise BadPhrase(f"{typed!r} is not a common {field} (there are: {known}). For one of your own, write {own}.")


def _put_inside(action: Json, path: str, value: str, schema: Json) -> None:
    """`condition.modifiers.strike=-2`"""
    *outer, last = path.split(".")
    within, described = action, schema
    for name in outer:
        if not isinstance(within := within.setdefault(name, {}), dict):
            raise BadPhrase(f"{name} is given twice.")
        described = described.get("properties", {}).get(name, {})
        for form in described.get("anyOf", [described]):
            described = schema["$defs"][form["$ref"].rpartition("/")[2]] if "$ref" in form else described
    within[last] = _typed(value, described.get("properties", {}).get(last, {}))


def _place(names: list[str], action: Json, schema: Json) -> None:
    for field, described in sorted(schema["properties"].items(), key=lambda each: each[0] == "note"):  # Words last.
        is_needed_text = field in schema["required"] and described.get("type") == "string"
        if names and field not in action and (field in schema["x-combatants"] or is_needed_text):
            takes_many = described.get("type") == "array"
            action[field], names = (names, []) if takes_many else (names[0], names[1:])
    if names:
        raise BadPhrase(f"{names[0]!r} needs the name of a field before it, as in weapon=sword.")


def combatant_ids(typed: Any, state: Json) -> Any:
    """A name will do for an id."""
    if isinstance(typed, list):
        return [combatant_ids(each, state) for each in typed]
    if not isinstance(typed, str):
        return typed
    if typed.lower() in state["combatants"]:
        return typed.lower()
    named = [id for id, each in state["combatants"].items() if each["name"].casefold() == typed.casefold()]
    return named[0] if len(named) == 1 else typed


def _roll(faces: str) -> Any:
    if re.fullmatch(r"[-+0]{2,}", faces):  # Fudge dice, though `+000` could pass for a number.
        return faces
    if faces.lower().startswith("total:"):
        return {"total": plain(faces.partition(":")[2])}
    if "," in faces and faces[0] not in "[{":
        return [plain(face.strip()) for face in faces.split(",")]
    return plain(faces)


def _typable(value: Any) -> str:
    if isinstance(value, list) and all(isinstance(each, str) for each in value):
        return ",".join(value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, str) else json.dumps(value)
