"""Signs of life. A small job shows that the queue runs jobs, and a file shows a supervisor that this worker is well."""

import time

from services.core import Core
from services.hooks import WorkerHooks
from services.store.jobs import PULSE_SECONDS

PULSE_EVERY = PULSE_SECONDS / 3


async def _beat(core: Core) -> None:
    since = await core.jobs.since_pulse()
    if since is None or since > PULSE_EVERY:
        # The queue keeps a dead worker's job id locked for long, so the id changes.
        await core.jobs.enqueue("pulse", once=str(time.time() // PULSE_EVERY))
    if since is not None and (file := core.settings.heartbeat_file):
        await core.db.ping()
        file.touch()


async def _pulse(core: Core) -> None:
    await core.jobs.note_pulse()


HOOKS = WorkerHooks(jobs={"pulse": _pulse}, sweep=_beat)
