"""How what is stored grows without changing what was stored before. `docs/format.md` has the recipe.

A field that is added to a released schema is left out of a record while it has its default. So an action that uses
nothing new is stored today exactly as it was on the day it was played, and the verifier needs no leniency.
"""

from functools import cache
from typing import Annotated, Any, TypeVar, get_args

from pydantic.fields import FieldInfo

from events.model import Json, Model

T = TypeVar("T")


class _Added:
    pass


Added = Annotated[T, _Added()]
"""Its default must mean what its absence meant, and can never change."""


def stored(model: Model) -> Json:
    """The one form that a record holds."""
    _prune(model, dumped := model.dump())
    return dumped


def _prune(value: Any, dumped: Any) -> None:
    if isinstance(value, Model):
        for name, key, default in _fields(type(value)):
            if (item := value.__dict__[name]) == default:
                del dumped[key]
            elif isinstance(item, Model | tuple | list | dict):
                _prune(item, dumped.get(key))
    elif isinstance(value, dict) and isinstance(dumped, dict):
        _prune(list(value.values()), list(dumped.values()))
    elif isinstance(value, tuple | list) and isinstance(dumped, list):
        for item, dumped_item in zip(value, dumped, strict=False):
            _prune(item, dumped_item)


_ALWAYS_STORED = object()


@cache
def _fields(model: type[Model]) -> list[tuple[str, str, object]]:
    """Each field that is or holds an added one: its name, its key in JSON, and the value at which it is left out."""
    return [
        (
            name,
            field.serialization_alias or name,
            field.get_default(call_default_factory=True) if _is_added(field) else _ALWAYS_STORED,
        )
        for name, field in model.model_fields.items()
        if _is_added(field) or _has_grown(field.annotation)
    ]


def _is_added(field: FieldInfo) -> bool:
    return any(isinstance(mark, _Added) for mark in field.metadata)


def _has_grown(annotation: Any) -> bool:
    if isinstance(annotation, type) and issubclass(annotation, Model):
        return bool(_fields(annotation))
    return any(map(_has_grown, get_args(annotation)))
