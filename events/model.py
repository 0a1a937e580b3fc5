"""The base of every schema, and the bounded values that a record can hold."""

from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, Strict, model_validator
from pydantic_core import PydanticCustomError

Json = dict[str, Any]

# Strict, so that `true` or `1.5` is never taken for a number, and bounded, so that no sum outgrows a JSON integer.
LARGEST = 1_000_000
Int = Annotated[int, Field(ge=-LARGEST, le=LARGEST, strict=True)]
Count = Annotated[int, Field(ge=0, le=LARGEST, strict=True)]
Positive = Annotated[int, Field(ge=1, le=LARGEST, strict=True)]
Flag = Annotated[bool, Strict()]

Id = Annotated[str, Field(pattern=r"^[a-z0-9_-]{1,40}$")]
Label = Annotated[str, Field(min_length=1, max_length=200)]
Note = Annotated[str, Field(max_length=10_000)]
Meta = Annotated[dict[Label, Annotated[str, Field(max_length=1000)]], Field(max_length=32)]

_set = object.__setattr__


class Model(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        serialize_by_alias=True,
        validate_by_name=True,
        use_attribute_docstrings=True,
        defer_build=True,
    )

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        # `Join[Sheet]` inherits its descriptions. It has no source, and a search for one would slow each start.
        cls.model_config["use_attribute_docstrings"] = not cls.__pydantic_generic_metadata__["parameters"]

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed. Reducers live on this, and it is several times quicker than `model_copy`."""
        fields = self.__dict__ | changes
        if len(fields) != len(self.__dict__):
            raise TypeError(f"{type(self).__name__} has no field {sorted(changes.keys() - self.__dict__.keys())}")
        copy = object.__new__(type(self))
        _set(copy, "__dict__", fields)
        _set(copy, "__pydantic_fields_set__", {*self.__pydantic_fields_set__, *changes})
        _set(copy, "__pydantic_extra__", None)
        _set(copy, "__pydantic_private__", None)
        return copy

    @property
    def gm_only(self) -> bool:
        """Whether none of it is shown to players and spectators."""
        return False

    def dump(self) -> Json:
        dumped: Json = self.__pydantic_serializer__.to_python(self, mode="json")
        return dumped


class Input(Model):
    """Something that people type, so a slip of the finger gets a suggestion."""

    @model_validator(mode="before")
    @classmethod
    def _name_unknown_fields(cls, given: Any) -> Any:
        if isinstance(given, dict):
            known = _field_names(cls)
            for name in given:
                if name not in known:
                    raise PydanticCustomError("unknown_field", "{text}", {"text": unknown("field", name, known)})
        return given


@cache
def _field_names(model: type[BaseModel]) -> frozenset[str]:
    return frozenset(field.alias or name for name, field in model.model_fields.items())


def unknown(kind: str, name: object, known: Iterable[str]) -> str:
    """Says that a name is unknown, and what would be right."""
    names, given = sorted(known), name[:60] if isinstance(name, str) else ""
    # Initials that differ by a letter are two attributes, as PPE and PP are, and no slip.
    initials = kind in ("field", "track or sheet value") and len(given) <= 3
    spellings = {name.lower(): name for name in names if not initials or len(name) > 3 or name == given.lower()}
    if nearest := get_close_matches(given.lower(), spellings, n=1):
        return f"Unknown {kind} {given!r}: did you mean {spellings[nearest[0]]!r}?"
    listed = ", ".join(names[:30]) + (", ..." if len(names) > 30 else "")
    return f"Unknown {kind}{f' {given!r}' if given else ''}: " + (
        f"use one of {listed}." if names else "there is none to choose from."
    )
