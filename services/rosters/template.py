"""A system's roster template: every column of its sheet, filled in with the cast of its example fight."""

from functools import cache
from typing import Any

from rules.engine import Engine
from services.rosters.writer import write_roster
from services.runtime.example_fights import example_fights


@cache
def template(engine: Engine[Any]) -> str:
    system = engine.system
    example = example_fights().get(system.name)
    cast = example["encounter"]["combatants"] if example else system.sheet.model_json_schema().get("examples", [])
    return write_roster(system.sheet, cast)
