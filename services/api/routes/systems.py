"""What a client needs to build its forms: each system as JSON Schema, and example fights."""

from functools import cache
from typing import Any

from pydantic import TypeAdapter
from typing_extensions import TypedDict

from events.model import Json
from projections.views.drawing import ActionSchema, Drawing, action_schema, drawing
from rules.engine import Engine
from rules.registry import ENGINES
from services.api.calls import Anyone
from services.api.routing import Router
from services.runtime.example_fights import example_fights
from services.runtime.pacing import aside

router = Router(prefix="/v1", tags=["Systems"])


class Stock(TypedDict):
    """What a GM may pick from and edit. Each is ready to post, on a sheet or in an effect."""

    moves: list[Json]
    conditions: list[Json]
    saves: list[Json]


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
    actions: dict[str, ActionSchema]
    display: Drawing
    """Where in the state to find what a client draws."""
    stock: Stock


class Systems(TypedDict):
    systems: list[SystemView]


class Examples(TypedDict):
    examples: dict[str, Json]


@router.get("/systems")
async def list_systems(call: Anyone) -> Systems:
    """Each system's forms, as JSON Schema, and how to draw its state."""
    return {"systems": await aside(lambda: [_described(engine) for engine in ENGINES.values()])}


@router.get("/examples")
async def list_examples(call: Anyone) -> Examples:
    """Each has an `encounter`, ready to post, and a `script` of actions that plays it."""
    return {"examples": example_fights()}


@cache
def _described(engine: Engine[Any]) -> SystemView:
    system = engine.system
    moves, conditions, saves = system.extras.stock
    return {
        "name": system.name,
        "title": system.title,
        "version": system.version,
        "tracks": system.tracks,
        "purposes": {purpose: formula.text if formula else None for purpose, formula in system.purposes.items()},
        "sheet": system.sheet.model_json_schema(),
        "options": system.options.model_json_schema(),
        "adjustable": {name: TypeAdapter(kind).json_schema() for name, kind in system.adjustable.items()},
        "actions": {name: action_schema(system, action) for name, action in engine.actions.items()},
        "display": drawing(system),
        "stock": {"moves": list(moves), "conditions": list(conditions), "saves": list(saves)},
    }
