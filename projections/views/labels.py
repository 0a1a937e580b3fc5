"""What a button for a choice should say, and which dice it calls for."""

from collections.abc import Iterator
from typing import Any

from typing_extensions import TypedDict

from events.actions import Action, Deed
from events.model import Json
from events.moves import Use
from events.secrecy import naming_fields
from projections.views.drawing import purposes_of
from projections.views.names import display_name
from projections.views.visibility import Lens
from rules.common.given import dice_for
from rules.engine import Engine
from rules.state import AnyState
from rules.words import capitalized, listed, words

_MOST_NAMED = 3
_AS_TYPED = ("move", "name", "formula")


class ChoiceLabel(TypedDict):
    text: str
    """All of it, as in "Attack Ogre (bow, medium range)"."""
    action: str
    target: str
    """Empty if it has none. Namesakes are told apart by their ids."""
    detail: str
    """Its weapons, distances and flags, without what is in `asks`. It may be empty."""
    asks: dict[str, str]
    """Fields that a person may want to change, each with the value that the choice stands for."""
    rolls: dict[str, str]
    """The dice that it may call for, by their keys in the action's `rolls`."""


class Labeller:
    """Labels the actions of one moment, for one viewer."""

    def __init__(self, engine: Engine[Any], state: AnyState, lens: Lens) -> None:
        self._engine, self._state, self._lens, self._display = engine, state, lens, engine.system.display
        self._names = {id: display_name(state, id, lens.hidden) for id in state.combatants if id not in lens.hidden}

    def label(self, choice: Action) -> ChoiceLabel:
        """For one of the viewer's own choices."""
        fields = self._fields(choice)
        asks = {name: value for name, value in fields.items() if name in self._display.asks}
        return {
            "text": self._text(choice, fields),
            "action": capitalized(words(choice.type)),
            "target": self._targets(choice),
            "detail": self._said({name: value for name, value in fields.items() if name not in asks}),
            "asks": asks,
            "rolls": dict(self._rolls(choice)),
        }

    def waiting(self) -> str | None:
        """The action that an open `roll` prompt is holding up."""
        if not self._state.waiting:
            return None
        action = self._engine.read_action(self._state.waiting.declared.action)
        if not self._lens.sees(action):
            return None
        if (actor := getattr(action, "actor", None)) not in self._names:
            return self._text(action, {})
        is_open = isinstance(action, Deed) and all(map(self._lens.sees_all_of, [actor, *self._target_ids(action)]))
        return f"{self._names[actor]}: {self._text(action, self._fields(action) if is_open else {})}"

    def _text(self, action: Action, fields: Json) -> str:
        detail = self._said(fields)
        if isinstance(action, Use) and detail:
            return f"Use {detail} on {self._targets(action)}"
        return " ".join(
            filter(None, (capitalized(words(action.type)), self._targets(action), detail and f"({detail})"))
        )

    def _target_ids(self, action: Action) -> list[str]:
        values = (getattr(action, name) for name in naming_fields(type(action)) if name != "actor")
        return [id for value in values if value for id in ([value] if isinstance(value, str) else value)]

    def _targets(self, action: Action) -> str:
        names = [self._names[id] for id in self._target_ids(action) if id in self._names]
        return listed(names if len(names) <= _MOST_NAMED else [names[0], f"{len(names) - 1} more"])

    def _fields(self, action: Action) -> Json:
        """Its weapons, distances and flags."""
        unsaid = {*Action.model_fields, *naming_fields(type(action))}
        fields = {name: value for name, value in action.declared().items() if value and name not in unsaid}
        if "weapon" in type(action).model_fields and "weapon" not in fields:
            fields = {"unarmed": True} | fields
        return fields | self._display.implied(self._state, action) if isinstance(action, Deed) else fields

    def _said(self, fields: Json) -> str:
        return ", ".join(self._phrase(name, value) for name, value in fields.items())

    def _phrase(self, name: str, value: object) -> str:
        if value is True:
            return words(name)
        if name in ("against", "under"):
            return f"{name} {value}"
        if isinstance(value, int):
            return f"{value} {words(name)}"
        text = str(value) if name in (*self._display.weapon_fields, *_AS_TYPED) else words(str(value))
        return self._display.phrases.get(name, "{}").format(text)

    def _rolls(self, action: Action) -> Iterator[tuple[str, str]]:
        """An action with no actor calls on everyone who is standing."""
        system, state = self._engine.system, self._state
        rollers = {action.actor: ""} if isinstance(action, Deed) else {c.id: f"{c.id}." for c in state.standing}
        for purpose in purposes_of(system, type(action)):
            if self._display.skips(state, action, purpose):
                continue
            for id, prefix in rollers.items():
                formula = dice_for(system, state, action, id, purpose)
                if formula and formula.dice:
                    yield prefix + purpose, formula.text
