"""Mirror matches: the same sheet on both sides, played by two bots, or by a bot and by chance."""

import random
from collections.abc import Iterable
from dataclasses import replace

from events.actions import Deed
from events.model import Json
from rules.engine import Engine
from rules.registry import ENGINES
from rules.simulation.progress import Progress, advance
from rules.simulation.report import Result, result
from rules.simulation.runs import Scenario
from rules.state import AnyState

SHEETS: dict[str, Json] = {
    "palladium": {"hp": 20, "sdc": 10, "hand_to_hand": True, "weapons": [{"id": "sword", "damage": "2D6"}]},
    "fudge": {"skills": {"sword": "Fair", "dodge": "Fair"}, "weapons": [{"id": "sword", "damage": 2}]},
    "duel": {"weapons": [{"id": "saber"}]},
}


def mirror(name: str, **changes: object) -> Scenario:
    """`changes` are to both sheets."""
    engine = ENGINES[name]
    sheets = [engine.system.sheet.model_validate({"name": id, **SHEETS[name], **changes}) for id in "ab"]
    return Scenario(engine, engine.open(engine.system.options(), sheets).state, seed=1)


def against_chance(name: str) -> Scenario:
    """`b` picks any one of its choices."""
    engine, rng = ENGINES[name], random.Random(1)
    tactics = engine.system.tactics

    def bot(state: AnyState, id: str) -> Iterable[Deed]:
        return tactics.bot(state, id) if id == "a" else [rng.choice(list(engine.deeds(state, id)))]

    return mirror(name)._replace(engine=Engine(replace(engine.system, tactics=replace(tactics, bot=bot))))


def played(scenario: Scenario, runs: int) -> Progress:
    return advance([scenario], runs, Progress.fresh(1), lambda: False)


def figures(scenario: Scenario, runs: int) -> Result:
    return result("", played(scenario, runs).tallies[0])
