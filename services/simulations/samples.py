"""Opening one run of a simulation as a fork. It is played again from its seed, and appears whole or not at all."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from events.actions import example
from events.model import Input, Label
from events.record import MAX_RECORDS
from events.timeline import Fork
from rules.refusals import Malformed
from rules.simulation.runs import Scenario, moves
from services.access.callers import Caller
from services.core import Core
from services.encounters import new_record
from services.encounters.history import LoadedEncounter
from services.encounters.new_record import PendingRecord
from services.encounters.referee import NewEncounter, WriteResult
from services.encounters.staging import Staging
from services.runtime.pacing import Pace, aside
from services.simulations.manager import SimulationManager
from services.simulations.simulation import Simulation
from services.store.log import FAMILY_BYTES, family_full
from services.store.receipts import IdempotencyKey


class Sample(Input):
    model_config = example(variation=0, run=1)
    variation: Annotated[int, Field(ge=0, strict=True)] = 0
    """Its place in the simulation's `variations`, where 0 is the fight as it stands."""
    run: Annotated[int, Field(ge=1, strict=True)] = 1
    name: Label | None = None


async def open_sample(
    core: Core, caller: Caller, parent: LoadedEncounter, id: str, sample: Sample, idempotency: IdempotencyKey
) -> WriteResult:
    async def prepare(fork_id: str) -> NewEncounter:
        simulation = await SimulationManager(core).find(parent.encounter.id, id)
        asked = Fork(at=simulation.at, name=_name(simulation, sample))
        await core.referee.check_room_for_a_fork(parent.encounter)
        at = await core.history.moment(parent, simulation.at)
        first = new_record.fork(fork_id, parent, at, caller.author, asked.model_dump(exclude_unset=True), asked)
        encounter = parent.encounter.forked(fork_id, str(asked.name), at.seq)
        fork = LoadedEncounter(encounter, first.folded.after, first.secret)
        scenario = simulation.asked.plan.scenarios(at.engine, at.state)[sample.variation]
        staging = Staging(core.log, fork_id, encounter.root)
        last = await _stage_all_but_last(staging, first, _played(fork, caller, scenario, sample.run))
        return NewEncounter(encounter, last._replace(secret=first.secret))

    return await core.referee.begin(parent, idempotency, prepare)


def _name(simulation: Simulation, sample: Sample) -> str:
    plan = simulation.asked.plan
    if sample.variation >= len(plan.names):
        raise Malformed.of([("variation", f"This simulation's variations run from 0 to {len(plan.names) - 1}.")])
    if sample.run > plan.runs:
        raise Malformed.of([("run", f"This simulation's runs are numbered from 1 to {plan.runs}.")])
    return sample.name or f"{plan.names[sample.variation][:150]}: simulated run {sample.run}"


def _played(fork: LoadedEncounter, caller: Caller, scenario: Scenario, run: int) -> Iterator[PendingRecord]:
    """Prompts are named for their record, so a `prompt` or an `expected_seq` of the parent's is left out."""
    for action, move, _ in moves(scenario, run):
        if fork.moment.seq >= MAX_RECORDS:
            raise Malformed("limit_exceeded", f"This run would take the fork past {MAX_RECORDS:,} records.")
        action = action.but(prompt=None, expected_seq=None)
        pending = new_record.action(fork, caller.author, action.declared(), action, scenario.dice(run, move))
        fork = fork._replace(moment=pending.folded.after)
        yield pending


async def _stage_all_but_last(staging: Staging, last: PendingRecord, rest: Iterator[PendingRecord]) -> PendingRecord:
    pace = Pace()
    while pending := await aside(lambda: next(rest, None), last.folded.after.bulk):
        await staging.add(last)
        if staging.family_bytes >= FAMILY_BYTES:
            raise family_full()
        last = pending
        await pace.rest()
    await staging.flush()
    return last
