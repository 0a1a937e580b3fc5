"""A record laid open for a reviewer: what was declared, and the arithmetic, each under its owner's name.

These read the record as its viewer is shown it, so they can tell nobody what it does not.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from events.model import Json
from events.rolls import Sum
from events.secrecy import Of, marks, naming_fields
from projections.fold.moment import Moment
from rules.words import field_name, spoken, words

_TOLD_ELSEWHERE = ("type", "note", "expected_seq", "prompt")


@dataclass
class Working:
    whose: str | None
    """The name of the combatant whose sum it is."""
    what: str
    working: str
    """Empty for a number that nothing changed."""
    total: int


def declared(entry: Json, after: Moment) -> list[str]:
    """Each field of the action, such as "target: Ogre"."""
    action = entry.get("action", {})
    model = after.engine.actions.get(str(action.get("type")))
    naming = naming_fields(model) if model else ()
    return [
        f"{field_name([field])}: {spoken(_names(value, after) if field in naming else value)}"
        for field, value in action.items()
        if field not in _TOLD_ELSEWHERE
    ]


def arithmetic(entry: Json, after: Moment) -> Iterator[Working]:
    for event in entry.get("events", ()):
        model = after.engine.events.get(event["type"])
        for field, mark in marks(model).items() if model else ():
            if model and isinstance(value := event.get(field), dict) and value.keys() == Sum.model_fields.keys():
                owner = mark.owner if isinstance(mark, Of) else next(iter(naming_fields(model)), "")
                what = words(event["type"]) + (f", {words(field)}" if field != "roll" else "")
                sum = Sum.model_validate(value)
                yield Working(name_of(event.get(owner), after), what, sum.working if sum.steps else "", sum.total)


def name_of(id: Any, after: Moment) -> Any:
    """An imported record may name anything at all, which is then left as it is."""
    return after.state[id].name if isinstance(id, str) and id in after.state.combatants else id


def _names(value: Any, after: Moment) -> Any:
    return [name_of(id, after) for id in value] if isinstance(value, list) else name_of(value, after)
