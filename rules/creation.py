"""From the body that creates an encounter to its first events."""

from typing import Any

from pydantic import ValidationError

from events.common import Event
from events.growth import stored
from events.model import Json, unknown
from events.timeline import Create, Created
from rules.dice.source import Dice
from rules.engine import Engine
from rules.refusals import Malformed
from rules.registry import ENGINES


def read_creation(declared: Json) -> Create[Any, Any]:
    name = declared.get("system")
    if not isinstance(name, str) or name not in ENGINES:
        why = unknown("system", name, ENGINES) if "system" in declared else f"Give a `system`: {', '.join(ENGINES)}."
        raise Malformed.of([("system", why)])
    try:
        return creation_model(ENGINES[name]).model_validate(declared)
    except ValidationError as error:
        raise Malformed.invalid(error, declared) from None


def creation_model(engine: Engine[Any]) -> type[Create[Any, Any]]:
    generic: Any = Create
    model: type[Create[Any, Any]] = generic[engine.system.sheet, engine.system.options]
    return model


def first_events(asked: Create[Any, Any], dice: Dice) -> list[Event]:
    engine = ENGINES[asked.system]
    created = Created(
        system=asked.system,
        name=asked.name or engine.system.title,
        dice=asked.dice,
        options=stored(asked.options),
        deadline=asked.deadline,
        turn_deadline=asked.turn_deadline,
        meta=asked.meta,
    )
    return [created, *engine.open(asked.options, asked.combatants, dice).events]
