"""A worker has no port, so it shows a supervisor that it is well by touching a file."""

from services.core import Core
from services.hooks import WorkerHooks


async def _beat(core: Core) -> None:
    if file := core.settings.heartbeat_file:
        await core.db.ping()
        file.touch()


HOOKS = WorkerHooks(sweep=_beat)
