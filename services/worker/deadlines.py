"""The clock, which answers or passes for a player who stays silent past the encounter's deadlines."""

import asyncio
import logging

from events.actions import Action
from projections.fold.deadlines import Due, due
from projections.fold.moment import Moment
from rules.absence import answer_for, move_on, unanswered
from rules.refusals import Refusal
from rules.registry import SystemMissing
from services.access.callers import CLOCK
from services.core import Core
from services.encounters.history import LoadedEncounter
from services.hooks import WorkerHooks
from services.runtime import clock
from services.store.errors import Gone

log = logging.getLogger(__name__)

MISSING_SYSTEM_WAIT_MS = 60_000


async def follow(core: Core, latest: LoadedEncounter) -> None:
    if latest.moment.setting.answer_deadline:
        await _schedule(core, latest)


async def _schedule(core: Core, latest: LoadedEncounter) -> None:
    soonest = next((clock.milliseconds(each.time) for each in due(latest.moment)), None)
    await core.deadlines.set(latest.encounter.id, latest.moment.hash, soonest)


async def sweep(core: Core) -> None:
    for id, time in await core.deadlines.passed(clock.milliseconds(clock.now())):
        await core.jobs.enqueue("deadline", id, once=f"{id}:{time}")


async def _deadline(core: Core, id: str) -> None:
    """Works out from the log what is overdue, so a job that is out of date does nothing."""
    try:
        latest = await core.history.latest(id)
        if overdue := [each for each in due(latest.moment) if each.time <= clock.now()]:
            await answer(core, latest, overdue[0])
        else:
            await _schedule(core, latest)
    except Gone:
        await core.deadlines.set(id, "", None)
    except SystemMissing as missing:  # Left overdue, enough of these would fill each sweep and stop all other clocks.
        log.warning("The clock must wait", extra={"encounter": id, "error": missing.detail})
        later = clock.milliseconds(clock.now()) + MISSING_SYSTEM_WAIT_MS
        await core.deadlines.set(id, (await core.log.head(id)).hash, later)


async def answer(core: Core, latest: LoadedEncounter, overdue: Due) -> None:
    id, moment = latest.encounter.id, latest.moment
    try:
        if action := await asyncio.to_thread(_action_for, moment, overdue):
            await core.referee.act(CLOCK, id, action.but(prompt=overdue.prompt, expected_seq=moment.seq).declared())
    except Refusal as refusal:
        if refusal.code != "stale_seq":
            log.warning("The clock's answer was refused", extra={"encounter": id, "error": refusal.detail})
    # Either the log has moved on, and `follow` sets the next time, or the clock can do nothing until it does.
    await core.deadlines.set(id, moment.hash, None)


def _action_for(moment: Moment, overdue: Due) -> Action | None:
    engine, state = moment.engine, moment.state
    if overdue.combatant and unanswered(engine.system, state):
        return answer_for(engine, state, overdue.combatant)
    return move_on(engine, state)


HOOKS = WorkerHooks(jobs={"deadline": _deadline}, follow=follow, sweep=sweep)
