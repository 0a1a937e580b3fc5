"""One simulation, as it is stored and as it is shown."""

from typing import Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict

from events.record import Author
from rules.simulation.plans import Plan
from rules.simulation.progress import Progress
from rules.simulation.report import Result, result
from services.store.simulations import QueueEntry, Stored

Status = Literal["waiting", "running", "done", "cancelled", "failed"]


class Asked(BaseModel):
    id: str
    encounter: str
    time: str
    by: Author
    plan: Plan
    """With its `at` and its `seed` filled in."""


class Standing(BaseModel):
    status: Status
    progress: Progress


class SimulationView(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    id: str
    time: str
    by: Author
    status: Status
    at: int
    runs: int
    """For each variation."""
    seed: int
    done: int
    """The runs played so far, out of `total`."""
    total: int
    variations: list[Result]
    """The first is the fight as it stands. Each has the figures so far."""


class Simulation(NamedTuple):
    asked: Asked
    standing: Standing
    stored: bytes = b""
    """`standing` as it was read, for compare-and-set."""

    @classmethod
    def read(cls, stored: Stored) -> Self:
        asked = Asked.model_validate_json(stored.asked)
        if stored.progress:
            return cls(asked, Standing.model_validate_json(stored.progress), stored.progress)
        return cls(asked, Standing(status="waiting", progress=Progress.fresh(len(asked.plan.names))))

    @property
    def at(self) -> int:
        assert self.asked.plan.at
        return self.asked.plan.at

    @property
    def total(self) -> int:
        return self.asked.plan.runs * len(self.asked.plan.names)

    @property
    def over(self) -> bool:
        return self.standing.status not in ("waiting", "running")

    @property
    def queue_entry(self) -> QueueEntry:
        return QueueEntry(self.asked.by["seat"], self.asked.encounter, self.asked.id)

    def view(self) -> SimulationView:
        asked, plan, progress = self.asked, self.asked.plan, self.standing.progress
        return SimulationView(
            id=asked.id,
            time=asked.time,
            by=asked.by,
            status=self.standing.status,
            at=self.at,
            runs=plan.runs,
            seed=plan.seed or 0,
            done=progress.done,
            total=self.total,
            variations=list(map(result, plan.names, progress.tallies)),
        )
