"""A full replay from storage, with no snapshots, beside the `eventsourcing` package on SQLite."""

import tempfile
import time
from statistics import median
from typing import Any

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from benchmarks.fights import played
from benchmarks.rig import Result, serving
from services.core import connected
from services.runtime.settings import Settings

RECORDS, ROUNDS = 5000, 7


class Fighter(Aggregate):
    """The baseline's events are as small, and its reducer as simple, as they could be."""

    def __init__(self) -> None:
        self.hp = 0

    @event("Hurt")
    def hurt(self, by: str, amount: int) -> None:
        self.hp -= amount


async def measure() -> list[Result]:
    with serving() as service, tempfile.TemporaryDirectory() as folder:
        async with connected(Settings(redis_url=service.redis_url)) as core:
            encounter = (await core.log.head(await played(core, RECORDS))).encounter

            async def replay() -> int:
                events = 0
                async for folded in core.history.walk(encounter, None, RECORDS):
                    events += len(folded.events)
                return events

            events = await replay()
            stored = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": f"{folder}/events.db"}
            baseline: Any = Application(env=stored)
            fighter = Fighter()
            for _ in range(events - 1):
                fighter.hurt("ogre", 7)
            baseline.save(fighter)
            ours, theirs = [], []
            for _ in range(ROUNDS):
                began = time.perf_counter()
                await replay()
                between = time.perf_counter()
                baseline.repository.get(fighter.id)
                ours.append(events / (between - began))
                theirs.append(events / (time.perf_counter() - between))
    ratio = median(ours) / median(theirs)
    figures = f"{median(ours):,.0f} against {median(theirs):,.0f}: {ratio:.2f}"
    return [Result("events replayed a second", figures, ">= 2", ratio >= 2)]
