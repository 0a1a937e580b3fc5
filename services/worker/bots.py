"""The combatants whose sheets say `bot`.

Each wake-up makes one move, whose record is the next wake-up. So tables take turns, and whoever takes over a dead
worker's entry makes the move that it owed.
"""

import logging

from projections.fold.bots import bot_owed
from rules.refusals import Refusal
from services.access.callers import BOT
from services.core import Core
from services.encounters.history import LoadedEncounter
from services.hooks import WorkerHooks
from services.runtime.pacing import Asker, asker

log = logging.getLogger(__name__)


async def follow(core: Core, latest: LoadedEncounter) -> None:
    if not (id := bot_owed(latest.moment)) or await core.db.is_restoring():  # A restore ends by waking every fight.
        return
    asker.set(Asker(latest.encounter.owner, latest.encounter.id))
    try:
        await core.bots.move(latest, BOT, id)
    except Refusal as refusal:
        log.warning("A bot's move was refused", extra={"encounter": latest.encounter.id, "error": refusal.detail})


HOOKS = WorkerHooks(follow=follow)
