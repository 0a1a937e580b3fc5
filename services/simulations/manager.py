"""Starting, reading and cancelling simulations."""

import secrets
from contextlib import suppress

from projections.fold.moment import Moment
from rules.permissions import check_given_rolls
from rules.refusals import Refusal
from rules.simulation.plans import Plan
from services.access.callers import Caller
from services.core import Core
from services.encounters.history import LoadedEncounter
from services.encounters.referee import with_current_seq
from services.runtime import clock
from services.runtime.pacing import aside
from services.runtime.problems import Problem
from services.simulations.simulation import Asked, Simulation, Standing
from services.store import keys
from services.store.errors import RedisError
from services.store.receipts import IdempotencyKey
from services.store.simulations import Stored

JOB = "simulate"
MAX_WAITING, KEPT = 5, 20
"""The most unfinished simulations that a token may have, and the most finished ones that an encounter keeps."""


class SimulationManager:
    def __init__(self, core: Core) -> None:
        self._core, self._store = core, core.simulations

    async def ask(
        self, caller: Caller, latest: LoadedEncounter, plan: Plan, idempotency: IdempotencyKey
    ) -> tuple[Simulation, bool]:
        """The simulation, and whether it is the answer to an earlier request."""
        encounter = latest.encounter.id
        async with self._core.receipts.once(idempotency, encounter) as once:
            await once.check()
            plan = await self._settled(caller, latest, plan)
            id = keys.new_id(keys.partition_of(encounter))
            asked = Asked(id=id, encounter=encounter, time=clock.now(), by=caller.author, plan=plan)
            stored = Stored(asked.model_dump_json().encode(), b"")
            simulation = Simulation.read(stored)
            if not await self._store.add(simulation.queue_entry, stored.asked, idempotency, MAX_WAITING):
                detail = f"A token may have {MAX_WAITING} simulations under way. Wait for one, or cancel it."
                raise Problem("too_many_simulations", detail, retry_after=30)
        if once.repeated:
            return await self.find(encounter, once.result), True
        for old in [each for each in await self.all(encounter) if each.over][KEPT - 1 :]:
            await self._store.forget(encounter, old.asked.id)
        with suppress(RedisError):  # A worker's sweep finds it anyway, a second later.
            await self._core.jobs.enqueue(JOB)
        return simulation, False

    async def find(self, encounter: str, id: str) -> Simulation:
        if stored := await self._store.get(encounter, id):
            return Simulation.read(stored)
        raise Problem("not_found", f"This encounter has no such simulation. It keeps only its last {KEPT}.")

    async def all(self, encounter: str) -> list[Simulation]:
        """Newest first."""
        found = map(Simulation.read, await self._store.all(encounter))
        return sorted(found, key=lambda each: each.asked.time, reverse=True)

    async def cancel(self, encounter: str, id: str) -> None:
        """Keeps the figures so far."""
        while not (simulation := await self.find(encounter, id)).over:
            await self.record(simulation, Standing(status="cancelled", progress=simulation.standing.progress))
        await self._store.dequeue(simulation.queue_entry)

    async def resume(self, encounter: str) -> None:
        """Queues each unfinished simulation. A backup reads the queue first, so it may hold one that is not queued."""
        for simulation in await self.all(encounter):
            if not simulation.over:
                await self._store.enqueue(simulation.queue_entry)

    async def record(self, simulation: Simulation, standing: Standing) -> None:
        """Does nothing if the simulation has moved on since it was read."""
        asked, text = simulation.asked, standing.model_dump_json().encode()
        if await self._store.advance(asked.encounter, asked.id, simulation.stored, text):
            settle = self._store.requeue if standing.status == "running" else self._store.dequeue
            await settle(simulation.queue_entry)

    async def _settled(self, caller: Caller, latest: LoadedEncounter, plan: Plan) -> Plan:
        moment = await self._core.history.moment(latest, plan.at or latest.moment.seq)
        try:
            await aside(lambda: _check(plan, moment))
        except Refusal as refusal:
            raise with_current_seq(refusal, latest.moment) from None
        return plan.but(at=moment.seq, seed=secrets.randbelow(2**32) if plan.seed is None else plan.seed)


def _check(plan: Plan, moment: Moment) -> None:
    """Checks the plan, and that each of its runs could be opened as a fork."""
    plan.check(moment.engine, moment.state)
    for variation in plan.variations:
        for action in variation.actions:
            check_given_rolls(moment.setting.dice, action.get("rolls"))
