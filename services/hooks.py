"""How a feature gives the worker its background work."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field

from services.core import Core
from services.encounters.history import LoadedEncounter
from services.store.jobs import Job


@dataclass(frozen=True)
class WorkerHooks:
    jobs: Mapping[str, Job] = field(default_factory=dict)
    """Run by name through `Core.jobs`. Each is given the `Core`, then its arguments."""
    follow: Callable[[Core, LoadedEncounter], Awaitable[None]] | None = None
    """Called at least once after an encounter changes, before its wake-up is acknowledged. It must be quick."""
    forget: Callable[[Core, str], Awaitable[None]] | None = None
    """Called at least once, with its id, after an encounter is deleted."""
    sweep: Callable[[Core], Awaitable[None]] | None = None
    """Called every second or so, to enqueue the jobs that the store says are owed."""
