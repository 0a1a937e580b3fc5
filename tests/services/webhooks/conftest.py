import pytest

from services.access.callers import ADMIN
from services.store.receipts import NO_KEY
from services.store.webhooks import WebhookRef
from services.webhooks import hooks
from services.webhooks.manager import NewEncounterWebhook, NewOwnerWebhook, WebhookManager
from tests.harness.api import FIGHTER
from tests.harness.receiver import Receiver


@pytest.fixture
def receiver():
    with Receiver() as started:
        yield started


class Bench:
    """The parts in this process, where the test plays the worker one step at a time."""

    def __init__(self, core):
        self.core = core

    async def fight(self, **fields):
        combatants = [{"id": id, "name": id.title(), **FIGHTER} for id in "ab"]
        written = await self.core.referee.create(ADMIN, {"system": "palladium", "combatants": combatants, **fields})
        return written.encounter.id

    async def write(self, id, times=1, **fields):
        for _ in range(times):
            hp = (await self.core.history.latest(id)).moment.seq + 100
            await self.core.referee.act(ADMIN, id, {"type": "adjust", "actor": "a", "set": {"hp": hp}, **fields})

    async def manager(self, id=None):
        return WebhookManager(self.core, ADMIN, id and await self.core.history.latest(id))

    async def hook(self, id, url, **fields):
        """For one encounter, or for all if `id` is None."""
        asked = (NewEncounterWebhook if id else NewOwnerWebhook)(url=url, **fields)
        made, _ = await (await self.manager(id)).create(asked, NO_KEY)
        return self.core.outboxes.of(WebhookRef(id or ADMIN.id, made.id))

    async def follow(self, *ids):
        for id in ids:
            await hooks.follow(self.core, await self.core.history.latest(id))

    async def work(self, *ids):
        """Follows the encounters, then runs a job for each webhook that is due."""
        await self.follow(*ids)
        for ref in await self.core.outboxes.due():
            await hooks.deliver(self.core, *ref)

    async def shown(self, id=None):
        (view,) = (await (await self.manager(id)).listed())["webhooks"]
        return view.dump()

    async def keys(self):
        return {key.decode() async for key in self.core.db.client.scan_iter("fracas:{*")}


@pytest.fixture
def bench(core):
    core.settings.webhooks_allow_private = True
    return Bench(core)
