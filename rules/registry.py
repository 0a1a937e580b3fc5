"""The systems that Fracas plays. Nothing else outside a system's own folders knows its name."""

from typing import Any

from rules import duel, fudge, palladium
from rules.engine import Engine

ENGINES: dict[str, Engine[Any]] = {
    engine.system.name: engine
    for engine in (
        Engine(palladium.SYSTEM),
        Engine(fudge.SYSTEM),
        Engine(duel.SYSTEM),
    )
}
