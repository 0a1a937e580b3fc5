"""Changing an encounter's options in play."""

from typing import Generic, Literal

from pydantic import ConfigDict

from events.actions import Action
from events.common import Change, Event
from events.model import Json
from events.secrecy import Public
from events.timeline import OptionsT


def _describe(schema: Json) -> None:
    """One system's `SetOptions[Options]` inherits no docstring."""
    schema.update(description=SetOptions.__doc__, examples=[{"type": "set_options", "options": {}}])


class SetOptions(Action, Generic[OptionsT]):
    """Change house rules, from this record on."""

    model_config = ConfigDict(json_schema_extra=_describe)
    interrupts = True
    type: Public[Literal["set_options"]] = "set_options"
    options: Public[OptionsT]
    """Those that are left out stay as they are."""


class OptionsSet(Event):
    type: Public[Literal["options_set"]] = "options_set"
    options: Public[Json]
    """All of them, as `created` has them."""
    changes: Public[tuple[Change, ...]]
