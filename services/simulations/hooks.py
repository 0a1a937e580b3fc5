"""The worker's job: a slice of each simulation in turn, played in a child process and recorded in Redis."""

import asyncio
import logging
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from weakref import WeakSet

from rules.registry import SystemMissing
from rules.simulation.progress import Progress
from services.core import Core
from services.hooks import WorkerHooks
from services.runtime import clock
from services.simulations import child
from services.simulations.manager import JOB, SimulationManager
from services.simulations.simulation import Simulation, Standing
from services.store.errors import Gone
from services.store.jobs import WORK_SECONDS
from services.store.simulations import QueueEntry

log = logging.getLogger(__name__)

SLICE_SECONDS = 0.5
LONGEST_LINE = 2**27

_busy: WeakSet[Core] = WeakSet()
"""Each worker has one child at most."""


class ChildLost(Exception):
    """The child process was killed. That is not the simulation's fault, and the slice is played again."""


async def sweep(core: Core) -> None:
    if core not in _busy and await core.simulations.any_owed():
        await core.jobs.enqueue(JOB)


async def _simulate(core: Core) -> None:
    store, time_is_up = core.simulations, clock.timer(WORK_SECONDS)
    if not await store.any_owed() or core in _busy:
        return
    _busy.add(core)
    try:
        async with _child() as process:
            while process.returncode is None and not time_is_up() and (queue_entry := await store.take()):
                await _play_slice(core, process, queue_entry)
    finally:
        _busy.discard(core)


async def _play_slice(core: Core, process: Process, queue_entry: QueueEntry) -> None:
    store = core.simulations
    stored = await store.get(queue_entry.encounter, queue_entry.simulation)
    if not stored or (simulation := Simulation.read(stored)).over:
        await store.dequeue(queue_entry)
        return
    with suppress(Gone):  # Then the simulation has gone too, which the next look will find.
        if progress := await _advance(core, process, simulation):
            standing = Standing(status="done" if progress.done == simulation.total else "running", progress=progress)
        else:
            log.error(
                "A simulation failed", extra={"encounter": queue_entry.encounter, "simulation": queue_entry.simulation}
            )
            standing = Standing(status="failed", progress=simulation.standing.progress)
        await SimulationManager(core).record(simulation, standing)


async def _advance(core: Core, process: Process, simulation: Simulation) -> Progress | None:
    """None if it cannot be played, and the log says why."""
    asked, so_far = simulation.asked, simulation.standing.progress
    try:
        moment = await core.history.moment(await core.history.latest(asked.encounter), simulation.at)
    except SystemMissing as missing:
        log.warning(missing.detail, extra={"encounter": asked.encounter})
        return None
    slice = child.Slice(plan=asked.plan, state=moment.state.dump(), progress=so_far, seconds=SLICE_SECONDS)
    return await _exchange(process, slice)


async def _exchange(process: Process, slice: child.Slice) -> Progress | None:
    """None if the slice raised an error. The child has then written it to the log, and ended."""
    assert process.stdin and process.stdout
    process.stdin.write(slice.model_dump_json().encode() + b"\n")
    if (line := await process.stdout.readline()).endswith(b"\n"):
        return Progress.model_validate_json(line)
    if await process.wait() < 0:
        raise ChildLost
    return None


@asynccontextmanager
async def _child() -> AsyncIterator[Process]:
    command = (sys.executable, "-P", "-m", child.__name__)  # With -P, nothing is imported from the current folder.
    process = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, limit=LONGEST_LINE)
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()


HOOKS = WorkerHooks(jobs={JOB: _simulate}, sweep=sweep)
