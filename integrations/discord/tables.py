"""Which fight each channel holds."""

import asyncio
import logging
from collections import defaultdict
from contextlib import suppress

import discord

from integrations.discord.api import Api, Json, Refused, Unreachable
from integrations.discord.narrator import Narrator
from integrations.discord.table import Table

log = logging.getLogger(__name__)

LOOK_SECONDS = 30
"""How soon a channel finds a sequel that was made elsewhere, or its fight after Fracas was down at the start."""


class Tables:
    def __init__(self, client: discord.Client, key: Api) -> None:
        self._client, self.key = client, key
        self._narrators: dict[int, Narrator] = {}
        self._opened: set[str] = set()
        """The list of encounters is a moment behind, and must not bring back a fight that has been replaced."""
        self._new: asyncio.Queue[Narrator] = asyncio.Queue()
        self._systems: dict[str, Json] = {}
        self.beginning: defaultdict[int | None, asyncio.Lock] = defaultdict(asyncio.Lock)
        """Held while a channel is given a new fight."""

    async def run(self) -> None:
        """Narrates every channel's fight, until it is cancelled."""
        await self._client.wait_until_ready()
        following: dict[int, asyncio.Task[None]] = {}
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._keep_looking())
            while True:
                narrator = await self._new.get()
                channel = narrator.table.channel
                following[channel] = tasks.create_task(self._follow(narrator, following.get(channel)))

    async def find(self, channel: int | None) -> Narrator | None:
        if channel not in self._narrators:
            await self._look(meta=f"discord_channel={channel}")
        return self._narrators.get(channel or 0)

    async def at(self, interaction: discord.Interaction) -> Narrator:
        if not (narrator := await self.find(interaction.channel_id)):
            raise Refused("This channel has no fight. Begin one with /fight.")
        return narrator

    def trouble(self, channel: int | None) -> str | None:
        narrator = self._narrators.get(channel or 0)
        return narrator.trouble if narrator else None

    async def open(self, id: str, system: str, meta: Json) -> None:
        if (described := (await self.systems()).get(system)) and id not in self._opened:
            table = Table.of(self.key, id, meta, described)
            self._opened.add(id)
            self._narrators[table.channel] = Narrator(self._client, table)
            self._new.put_nowait(self._narrators[table.channel])

    async def systems(self) -> dict[str, Json]:
        self._systems = self._systems or {each["name"]: each for each in (await self.key.get("/systems"))["systems"]}
        return self._systems

    async def _follow(self, narrator: Narrator, earlier: asyncio.Task[None] | None) -> None:
        if earlier:
            await earlier  # A fight is replaced only when it is closed, and its last words come first.
        if not await narrator.follow() and self._narrators[narrator.table.channel] is narrator:
            del self._narrators[narrator.table.channel]
            self._opened.remove(narrator.table.id)  # It may come back from the trash.

    async def _keep_looking(self) -> None:
        while True:
            try:
                await self._look()
            except (Refused, Unreachable) as error:
                log.warning("Could not list the fights", extra={"error": repr(error)})
            await asyncio.sleep(LOOK_SECONDS)

    async def _look(self, **filters: str) -> None:
        """A channel holds the newest fight that was begun in it or, once that is closed, its sequel."""
        fights = {each["id"]: each for each in await self._listed(filters)}
        newest: dict[str, Json] = {}
        for fight in fights.values():
            if "discord_channel" in fight["meta"] and not fight["imported"]:
                newest.setdefault(fight["meta"]["discord_channel"], fight)
        for fight in newest.values():
            meta = fight["meta"]
            with suppress(KeyError, ValueError):  # Another program with this key has a `meta` of its own.
                await self.open(fight["id"], fight["system"], meta)
                while fight["status"] == "closed" and fight["next"]:
                    fight = fights.get(fight["next"][-1]) or await self._sequel(fight)
                    await self.open(fight["id"], fight["system"], meta)

    async def _sequel(self, fight: Json) -> Json:
        try:
            view = await self.key.at(fight["next"][-1]).get()
        except Refused:  # It has been deleted.
            return fight | {"next": fight["next"][:-1]}
        return {"id": view["id"], "next": view["next"], **view["state"]}

    async def _listed(self, filters: dict[str, str]) -> list[Json]:
        page = await self.key.get("/encounters", forks=False, archived=True, limit=200, **filters)
        rest = await self._listed(filters | {"cursor": page["next"]}) if page["next"] else []
        return [*page["encounters"], *rest]
