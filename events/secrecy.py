"""Marks that say who may see each field. `rules.sight` is the one filter that reads them.

A field with no mark is shown only to a viewer who may see everything about every combatant that its model names,
or, for a combatant's own field, about that combatant. An event or a state that names nobody shows only its marked
fields. So a forgotten mark hides a field; it never leaks one.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum
from functools import cache
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel

from events.model import Id

T = TypeVar("T")
GM = "_gm_"
"""In place of a combatant, on a roll that is the GM's own and on the prompt for it."""


class Mark(Enum):
    PUBLIC = "everyone sees it"
    SEALED = "only a GM or an auditor sees it"
    WHO = "names a combatant, without whom the whole model is left out"
    MAYBE_WHO = "may name a combatant, and is null for one who is hidden"
    MANY = "names combatants, of whom the hidden are left out"
    BY_WHO = "maps combatants to something that everyone sees, and the hidden are left out"
    SIDE = "may name a side, and is null for one whose members are all hidden"


@dataclass(frozen=True)
class Of:
    """The field belongs to the combatant that the field `owner` names, and is withheld when they are veiled."""

    owner: str
    total_aloud: bool = False
    """For a `Sum`: its total is called out at the table, even when its die and bonuses are withheld."""


@dataclass(frozen=True)
class Private:
    """Only a GM, an auditor and the player of the combatant that the field `owner` names see the field whole."""

    owner: str
    rest: Callable[[Any], Any] | None = None
    """The part of its value that is shown to others who may see all else about that combatant."""


class _Needed:
    pass


Public = Annotated[T, Mark.PUBLIC]
Sealed = Annotated[T, Mark.SEALED]
Who = Annotated[Id, Mark.WHO]
MaybeWho = Annotated[Id | None, Mark.MAYBE_WHO]
Many = Annotated[tuple[Id, ...], Mark.MANY]
Subjects = Annotated[Many, _Needed()]
"""As `Many`, and the whole model is left out if all of them are hidden."""
Side = Annotated[str | None, Mark.SIDE]

NAMING = (Mark.WHO, Mark.MAYBE_WHO, Mark.MANY)


@cache
def marks(model: type[BaseModel]) -> dict[str, Mark | Of | Private | None]:
    return {
        name: next((mark for mark in field.metadata if isinstance(mark, Mark | Of | Private)), None)
        for name, field in model.model_fields.items()
    }


@cache
def naming_fields(model: type[BaseModel]) -> tuple[str, ...]:
    return tuple(name for name, mark in marks(model).items() if mark in NAMING)


@cache
def subjects_field(model: type[BaseModel]) -> str | None:
    fields = model.model_fields.items()
    return next((name for name, field in fields if any(isinstance(mark, _Needed) for mark in field.metadata)), None)


def named(model: BaseModel) -> Iterator[str]:
    """The combatants that a model's own fields name."""
    for field in naming_fields(type(model)):
        value = getattr(model, field)
        if isinstance(value, str):
            yield value
        elif value:
            yield from value
