"""The one place that wires the parts together. The API and the worker each hold one `Core`."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cached_property
from weakref import WeakValueDictionary

from services.access.callers import Access
from services.access.seating import Seating
from services.access.throttle import Throttle
from services.access.tickets import Tickets
from services.encounters.amending import Amender
from services.encounters.bots import Bots
from services.encounters.history import History
from services.encounters.referee import Referee
from services.encounters.sequels import Sequels
from services.runtime.settings import CannotStart, Settings
from services.store.campaigns import Campaigns
from services.store.database import Database, UnknownLayout
from services.store.deadlines import Deadlines
from services.store.derived import Derived
from services.store.errors import RedisClusterException, RedisError
from services.store.feeds import Feeds
from services.store.grants import Grants
from services.store.jobs import Jobs
from services.store.log import Log
from services.store.outbox import Outboxes
from services.store.preflight import with_advice
from services.store.rebuilds import Rebuilds
from services.store.receipts import Receipts
from services.store.sheets import SavedSheets
from services.store.simulations import Simulations
from services.store.trash import Trash
from services.store.webhooks import Webhooks


class Core:
    def __init__(self, settings: Settings, db: Database, jobs: Jobs) -> None:
        self.settings, self.db, self.jobs = settings, db, jobs
        self.log, self.derived, self.feeds = Log(db), Derived(db), Feeds(db)
        self.grants, self.receipts, self.sheets = Grants(db), Receipts(db), SavedSheets(db)
        self.deadlines, self.rebuilds, self.simulations = Deadlines(db), Rebuilds(db), Simulations(db)
        self.webhooks = Webhooks(db, self.feeds)
        self.outboxes = Outboxes(db, self.webhooks)
        self.campaigns, self.trash = Campaigns(db), Trash(db)

        self.seating = Seating(self.grants, self.log)
        self.history = History(self.log, self.derived)
        self.referee = Referee(self.log, self.history, self.seating, self.receipts, self.sheets)
        self.amender = Amender(self.referee, self.history)
        self.bots = Bots(self.referee, self.history, self.receipts)
        self.sequels = Sequels(self.referee, self.seating, self.campaigns, self.webhooks, self.outboxes)
        self.throttle = Throttle(settings.rate_limit, settings.rate_burst)
        self.projecting: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        """A lock for each encounter that this process is projecting."""

    @cached_property
    def access(self) -> Access:
        return Access(self.grants, self._admin_token)

    @cached_property
    def tickets(self) -> Tickets:
        return Tickets(self.grants, self._admin_token)

    @property
    def _admin_token(self) -> str:
        assert self.settings.admin_token, "Only the API checks tokens, and it does not start without this one."
        return self.settings.admin_token.get_secret_value()


@asynccontextmanager
async def connected(settings: Settings) -> AsyncIterator[Core]:
    if not settings.redis_url or not settings.queue:
        raise CannotStart("Set FRACAS_REDIS_URL, or use `fracas serve`, which runs a Redis of its own.")
    try:
        db = await Database.connect(settings.redis_url, cluster=settings.redis_cluster)
        await db.raise_format()
    except UnknownLayout as error:
        raise CannotStart(str(error)) from None
    except (RedisError, RedisClusterException) as error:
        raise CannotStart(f"Cannot use the Redis of FRACAS_REDIS_URL: {with_advice(error)}") from None
    jobs = Jobs(settings.queue)
    try:
        yield Core(settings, db, jobs)
    finally:
        await jobs.close()
        await db.close()
