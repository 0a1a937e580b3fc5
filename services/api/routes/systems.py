"""What a client needs to build its forms: each system as JSON Schema, and example fights."""

from functools import cache
from typing import Any

from fastapi import APIRouter, Response
from pydantic import TypeAdapter

from events.actions import Action, Deed
from events.model import Json
from events.secrecy import naming_fields
from rules.engine import Engine
from rules.registry import ENGINES
from services.api import shapes
from services.api.answers import answer
from services.api.calls import Anyone
from services.api.openapi import documented
from services.runtime.example_fights import example_fights

router = APIRouter(prefix="/v1", tags=["Systems"])


@router.get("/systems", **documented(gives=shapes.Systems))
async def list_systems(call: Anyone) -> Response:
    """In an action's schema, `x-by` is `gm` or `combatant`, and `x-combatants` lists the fields that take ids."""
    return answer({"systems": [_described(engine) for engine in ENGINES.values()]})


@router.get("/examples", **documented(gives=shapes.Examples))
async def list_examples(call: Anyone) -> Response:
    """Each has an `encounter`, ready to post, and a `script` of actions that plays it."""
    return answer({"examples": example_fights()})


@cache
def _described(engine: Engine[Any]) -> Json:
    system = engine.system
    return {
        "name": system.name,
        "title": system.title,
        "version": system.version,
        "tracks": system.tracks,
        "purposes": {purpose: formula and formula.text for purpose, formula in system.purposes.items()},
        "sheet": system.sheet.model_json_schema(),
        "options": system.options.model_json_schema(),
        "adjustable": {name: TypeAdapter(kind).json_schema() for name, kind in system.adjustable.items()},
        "actions": {name: _action(action) for name, action in engine.actions.items()},
    }


def _action(action: type[Action]) -> Json:
    by = "combatant" if issubclass(action, Deed) else "gm"
    return action.model_json_schema() | {"x-by": by, "x-combatants": naming_fields(action)}
