"""Names whose letter case does not count, and lists of things that each have an id."""

from collections import Counter
from functools import partial
from typing import Annotated, Any, Protocol, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field

from events.model import Label


def folded(name: Any) -> Any:
    """The one spelling of a name whose letter case does not count."""
    return name.strip().casefold() if isinstance(name, str) else name


def _each_once(named: Any) -> Any:
    if isinstance(named, dict):
        for name, times in Counter(map(folded, named)).items():
            if times > 1:
                raise ValueError(f"{name[:60]!r} is listed twice: letter case does not tell names apart.")
    return named


_Value = TypeVar("_Value")
Name = Annotated[Label, BeforeValidator(folded)]
ByName = Annotated[dict[Name, _Value], Field(max_length=200), BeforeValidator(_each_once)]


class HasId(Protocol):
    @property
    def id(self) -> str: ...


def _distinct(kind: str, things: tuple[HasId, ...]) -> tuple[HasId, ...]:
    ids = [thing.id for thing in things]
    if twice := next((id for id in ids if ids.count(id) > 1), None):
        raise ValueError(f"Two {kind} have the id {twice!r}: give each its own.")
    return things


def distinct(kind: str) -> AfterValidator:
    return AfterValidator(partial(_distinct, kind))
