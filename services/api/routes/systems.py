"""What a client needs to build its forms: each system as JSON Schema, and example fights."""

from functools import cache
from typing import Any

from pydantic import TypeAdapter
from typing_extensions import TypedDict

from events.actions import Action, Deed
from events.model import Json
from events.secrecy import naming_fields
from rules.engine import Engine
from rules.registry import ENGINES
from services.api.calls import Anyone
from services.api.routing import Router
from services.runtime.example_fights import example_fights

router = Router(prefix="/v1", tags=["Systems"])


class SystemView(TypedDict):
    name: str
    title: str
    version: int
    tracks: tuple[str, ...]
    purposes: dict[str, str | None]
    """The dice of each purpose, or null where a weapon or the action gives them."""
    sheet: Json
    options: Json
    adjustable: dict[str, Json]
    actions: dict[str, Json]


class Systems(TypedDict):
    systems: list[SystemView]


class Examples(TypedDict):
    examples: dict[str, Json]


@router.get("/systems")
async def list_systems(call: Anyone) -> Systems:
    """In an action's schema, `x-by` is `gm` or `combatant`, and `x-combatants` lists the fields that take ids."""
    return {"systems": [_described(engine) for engine in ENGINES.values()]}


@router.get("/examples")
async def list_examples(call: Anyone) -> Examples:
    """Each has an `encounter`, ready to post, and a `script` of actions that plays it."""
    return {"examples": example_fights()}


@cache
def _described(engine: Engine[Any]) -> SystemView:
    system = engine.system
    return {
        "name": system.name,
        "title": system.title,
        "version": system.version,
        "tracks": system.tracks,
        "purposes": {purpose: formula.text if formula else None for purpose, formula in system.purposes.items()},
        "sheet": system.sheet.model_json_schema(),
        "options": system.options.model_json_schema(),
        "adjustable": {name: TypeAdapter(kind).json_schema() for name, kind in system.adjustable.items()},
        "actions": {name: _action(action) for name, action in engine.actions.items()},
    }


def _action(action: type[Action]) -> Json:
    by = "combatant" if issubclass(action, Deed) else "gm"
    return action.model_json_schema() | {"x-by": by, "x-combatants": naming_fields(action)}
