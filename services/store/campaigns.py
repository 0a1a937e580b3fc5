"""Which fights make up a campaign. `Log.begin` adds to it, and `Trash.purge` takes from it."""

from services.store import keys
from services.store.database import Database


class Campaigns:
    def __init__(self, db: Database) -> None:
        self.db = db

    async def fights(self, campaign: str) -> list[str]:
        """The root of each family, oldest first, in the trash or not. Empty for a fight that has had no sequel."""
        return [id.decode() for id in await self.db.call("LRANGE", keys.fights(campaign), 0, -1)]

    async def hosted_by(self, encounter: str) -> list[str]:
        """The fights to which a seat that was granted there may have been carried."""
        campaign = await self.db.call("GET", keys.campaign_of(encounter))
        return await self.fights(campaign.decode()) if campaign else []
