"""A worker has no port, so it shows a supervisor that it is well by touching a file."""

from services.core import Core
from services.hooks import WorkerHooks
from services.store import keys


async def _beat(core: Core) -> None:
    if file := core.settings.heartbeat_file:
        await core.db.call("EXISTS", keys.LAYOUT)
        file.touch()


HOOKS = WorkerHooks(sweep=_beat)
