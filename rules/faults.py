"""What a schema found wrong, as sentences that name the thing, its value and what would do.

The wording comes from the kind of fault and the name of the field, so a new field needs nothing here.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from rules.words import Path, capitalized, field_name, singular, words

Error = Mapping[str, Any]
"""One of a `ValidationError`'s `errors()`."""

MAX_FAULTS, MAX_QUOTED = 20, 40

_KINDS = {
    ("int_type", "int_parsing", "int_from_float"): "be a whole number",
    ("int_parsing_size",): "be a smaller number",
    ("float_type", "float_parsing", "finite_number"): "be a number",
    ("bool_type", "bool_parsing"): "be true or false",
    ("string_type", "string_unicode"): "be text",
    ("list_type", "tuple_type", "set_type", "frozen_set_type"): "be a list",
    ("dict_type", "model_type", "model_attributes_type", "dataclass_type"): "be a set of named values",
    ("literal_error", "enum"): "be {expected}",
    ("greater_than_equal",): "be at least {ge:,}",
    ("less_than_equal",): "be at most {le:,}",
    ("greater_than",): "be more than {gt:,}",
    ("less_than",): "be less than {lt:,}",
    ("string_too_short", "too_short"): "have at least {min_length:,}",
    ("string_too_long", "too_long"): "have at most {max_length:,}",
    ("missing",): "be given",
    ("extra_forbidden",): "be left out",
}
_REQUIREMENTS = {kind: requirement for kinds, requirement in _KINDS.items() for kind in kinds}
_PATTERNS = {
    "^[a-z0-9_-]{1,40}$": "be 1 to 40 lower-case letters, digits, dashes or underscores",
    "^[0-9a-f]{64}$": "be 64 hexadecimal digits, in lower case",
    "^[^=]+=": "be written as name=value",
    r"^https?://[^\s#?]{1,300}$": "be an http or https address, with no query",
}
_OUR_OWN = ("value_error", "unknown_field")
"""The kinds of fault whose message is a sentence that a schema of ours wrote."""


def faults(errors: Iterable[Error], given: Any = None, *, at: Path = (), owner: str = "") -> list[tuple[str, str]]:
    """The dotted path and the sentence of each fault.

    `given` is what was checked, and has the names of its parts. `at` is where it lies, and `owner` whose it is.
    """
    real = [error for error in errors if not _follows_from_another(error)][:MAX_FAULTS]
    return [(".".join(map(str, (*at, *e["loc"]))), sentence(e, given, at=at, owner=owner)) for e in real]


def sentence(error: Error, given: Any = None, *, at: Path = (), owner: str = "") -> str:
    thing = name_at(error["loc"], given, at=at, owner=owner)
    if error["type"] in _OUR_OWN:
        why = error["msg"].removeprefix("Value error, ")
        return f"{thing}: {why}" if thing else why
    return f"{thing or 'This'} must {requirement(error)}{_instead(error)}."


def requirement(error: Error) -> str:
    """What follows "it must". It never quotes the value, which may be a secret."""
    kind, limits = error["type"], error.get("ctx", {})
    if kind not in _REQUIREMENTS:
        return _PATTERNS.get(limits.get("pattern"), "be in the form that Fracas gives it")
    wanted = _REQUIREMENTS[kind].format_map(limits)
    if length := limits.get("min_length", limits.get("max_length")):
        one, many = ("character", "characters") if kind.startswith("string") else ("entry", "entries")
        return f"{wanted} {one if length == 1 else many}"
    return wanted


def _instead(error: Error) -> str:
    value = error["input"]
    if error["type"] in ("missing", "extra_forbidden"):
        return ""
    if error["type"].endswith(("too_short", "too_long")):
        return f", not {len(value):,}"
    if "_than" in error["type"] and isinstance(value, str):  # A number from a query string.
        return f", not {_clipped(value)}"
    match value:
        case None | "":
            return ", not empty"
        case bool():
            return f", not {str(value).lower()}"
        case int() | float():
            return f", not {value:,}"
        case list() | tuple():
            return ", not a list"
        case Mapping():
            return ", not a set of named values"
    return f", not {'the text ' * error['type'].endswith('_type')}{_clipped(str(value))!r}"


def _follows_from_another(error: Error) -> bool:
    """A list whose only entry is at fault is also called too short."""
    return bool(error["type"] == "too_short" and len(error["input"]) >= error["ctx"]["min_length"])


def name_at(loc: Path, given: Any, *, at: Path = (), owner: str = "") -> str:
    """`combatants.1.weapons.0.damage` is "Ogre's club damage", or "Combatant 2's weapon 1 damage" without names."""
    if loc and loc[-1] == "[key]":
        return f"Each name in {name_at(loc[:-2], given, at=at, owner=owner)}"
    entries, fields = [owner] if owner else [], [str(name) for name in at]
    for depth, step in enumerate(loc, 1):
        given = _inside(given, step)
        if isinstance(step, str):
            fields.append(_clipped(step))
        elif depth == len(loc) and not isinstance(given, Mapping):  # A plain value is known by being quoted.
            fields[-1:] = map(singular, fields[-1:])
        else:
            kind = words(singular(fields[-1])) if fields else "entry"
            entries.append(_name_of(given) or f"{kind if entries else capitalized(kind)} {step + 1}")
            fields = []
    whose, *rest = [*entries, *([field_name(fields)] if fields else [])] or [""]
    return f"{whose}'s {' '.join(rest)}" if rest else whose if entries else capitalized(whose)


def _inside(given: Any, step: str | int) -> Any:
    try:
        return given[step]
    except (LookupError, TypeError):
        return None


def _name_of(entry: Any) -> str:
    name = _inside(entry, "name") or _inside(entry, "id")
    return _clipped(name) if isinstance(name, str) else ""


def _clipped(text: str) -> str:
    return text if len(text) <= MAX_QUOTED else f"{text[:MAX_QUOTED]}..."
