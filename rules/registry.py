"""The systems that Fracas plays: its own, and those of installed packages. Nothing else knows a system's name."""

import logging
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from rules import duel, fudge, palladium
from rules.engine import Engine
from rules.refusals import Refusal
from rules.system import System

log = logging.getLogger(__name__)

ENTRY_POINT_GROUP = "fracas.systems"
BUILT_IN = {system.name: system for system in (palladium.SYSTEM, fudge.SYSTEM, duel.SYSTEM)}


class SystemMissing(Refusal):
    """A fight was played with a system that this process does not have."""

    def __init__(self, name: str) -> None:
        detail = f"This Fracas does not play {name[:40]!r}, the fight's rule system."
        super().__init__(
            "system_missing", f"{detail} Install or mend the package that adds it, and start Fracas again."
        )


def engine_of(name: str) -> Engine[Any]:
    """For a name that comes from a record."""
    if name not in ENGINES:
        raise SystemMissing(name)
    return ENGINES[name]


def _engines() -> dict[str, Engine[Any]]:
    engines: dict[str, Engine[Any]] = {name: Engine(system) for name, system in BUILT_IN.items()}
    for offer in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda offer: (offer.name, offer.value)):
        try:
            if offer.name in engines:
                raise ValueError("another system has that name")
            engines[offer.name] = _load(offer)
        except Exception as error:  # One broken package must not stop the fights of every other system.
            log.warning(f"Left out the rule system {offer.name!r} ({offer.value}): {type(error).__name__}: {error}")
    return engines


def _load(offer: EntryPoint) -> Engine[Any]:
    system = offer.load()
    if not isinstance(system, System) or system.name != offer.name:
        raise ValueError(f"the entry point must be a `System` with the name {offer.name!r}")
    if "json_schema_extra" not in system.sheet.model_config:
        raise ValueError("its sheet needs a `model_config = example(...)`")
    engine = Engine(system)
    for model in (system.state, *engine.actions.values(), *engine.events.values()):
        model.model_json_schema()  # All systems are described in one answer, so one that cannot be would spoil it.
    return engine


ENGINES = _engines()
