"""A record laid open for a reviewer: what was declared, and the arithmetic, each under its owner's name.

These read the record as its viewer is shown it, so they can tell nobody what it does not.
"""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import Any

from events.model import Json
from events.rolls import Sum
from events.secrecy import GM, Of, marks, naming_fields
from projections.fold.moment import Moment
from projections.views.names import display_name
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


class Workings:
    def __init__(self, entry: Json, after: Moment, hidden: Container[str]) -> None:
        self._entry, self._after, self._hidden = entry, after, hidden

    def declared(self) -> list[str]:
        """Each field of the action, such as "target: Ogre"."""
        action = self._entry.get("action", {})
        model = self._after.engine.actions.get(str(action.get("type")))
        naming = naming_fields(model) if model else ()
        return [
            f"{field_name([field])}: {spoken(self.named(value) if field in naming else value)}"
            for field, value in action.items()
            if field not in _TOLD_ELSEWHERE
        ]

    def arithmetic(self) -> Iterator[Working]:
        for event in self._entry.get("events", ()):
            if not (model := self._after.engine.events.get(event["type"])):
                continue
            for field, mark in marks(model).items():
                if isinstance(value := event.get(field), dict) and value.keys() == Sum.model_fields.keys():
                    owner = mark.owner if isinstance(mark, Of) else next(iter(naming_fields(model)), "")
                    what = words(event["type"]) + (f", {words(field)}" if field != "roll" else "")
                    sum = Sum.model_validate(value)
                    yield Working(self.named(event.get(owner)), what, sum.working if sum.steps else "", sum.total)

    def named(self, ids: Any) -> Any:
        """One id or a list of them, as names. An imported record may name anything, which is left as it is."""
        if isinstance(ids, list):
            return [self.named(id) for id in ids]
        state = self._after.state
        return (
            display_name(state, ids, self._hidden) if isinstance(ids, str) and ids in (GM, *state.combatants) else ids
        )
