"""The real bot on real discord.py, in simcord's offline Discord, against a real Fracas."""

import asyncio
import json
import re
import time
from contextlib import asynccontextmanager, suppress

import discord
import httpx
import simcord

from integrations.discord.api import Api
from integrations.discord.beginning import PERMISSIONS
from integrations.discord.bot import Bot
from integrations.discord.narration import place_in
from integrations.discord.offers import Click
from tests.harness import api as plain

LEAST = PERMISSIONS | discord.Permissions(manage_messages=True)
"""simcord asks for Manage Messages to pin, where Discord asks for Pin Messages."""


async def until(check, what="the condition"):
    deadline = time.monotonic() + 60  # It only stops a hang.
    while not (answer := check()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        await asyncio.sleep(0.01)
    return answer


def replies(result):
    """What one person was answered, all of which must be private."""
    found = [each for each in (result.response, *result.followups) if each and each.ephemeral]
    assert all(each.ephemeral for each in result.followups)
    return found


def said(result):
    return "\n".join(each.content for each in replies(result))


def labels(message):
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [item["label"] for row in rows for item in row["components"] if "label" in item]


class Server:
    """A Discord server with a GM, three other members, and a channel."""

    def __init__(self, env, key, api):
        self.env, self.key, self.api, self.guild = env, key, api, env.create_guild()
        self.channel = self.guild.create_text_channel("arena")
        # People get their permissions from a role and not from @everyone, so that the bot has only its own.
        self._stored = env.backend.get_guild(self.guild.id)
        people = self.guild.create_role(
            "people", permissions=discord.Permissions(self._stored.everyone_role.permissions)
        )
        self._stored.everyone_role.permissions = 0
        self.gm, self.ann, self.bob, self.sam = (
            self.guild.add_member(env.create_user(name), roles=[people]) for name in ("gil", "ann", "bob", "sam")
        )
        self.permit(LEAST)
        self.narrate()

    def permit(self, permissions):
        [role] = self._stored.members[self.env.bot.user.id].role_ids
        self._stored.roles[role].permissions = permissions.value

    async def move_to_a_thread(self):
        self.permit(discord.Permissions.all())
        await self.env.bot.get_channel(self.channel.id).create_thread(
            name="ford", type=discord.ChannelType.public_thread
        )
        self.permit(LEAST)
        [self.channel] = self.channel.threads

    def narrate(self):
        """Started here, since simcord would wait for a task of the bot's to finish."""
        self._narrating = asyncio.create_task(self.env.bot.tables.run())

    async def stop(self):
        self._narrating.cancel()
        with suppress(asyncio.CancelledError):
            await self._narrating

    @asynccontextmanager
    async def bot_away(self):
        await self.stop()
        yield
        await self.env.restart_bot(Bot(self.key))
        self.narrate()

    async def slash(self, person, command, /, **options):
        return await person.slash(self.channel, command, **options)

    async def begin(self, system, sheets, **options):
        roster = ("roster.json", json.dumps(sheets).encode())
        assert "You are the GM" in said(
            await self.slash(self.gm, "fight roster", system=system, file=roster, **options)
        )
        return await self.caught_up()

    @property
    def fight(self):
        """The channel's fight, as another client with the bot's key has it."""
        id = self.env.bot.tables._narrators[self.channel.id].table.id
        return plain.Fight(self.api, plain.ok(self.api.get(f"/encounters/{id}")))

    @property
    def public(self):
        return [message for message in self.channel.history() if not message.flags.ephemeral]

    async def caught_up(self):
        """Waits for the pinned board to show the last record, and gives the call."""
        await until(lambda: self.channel.id in self.env.bot.tables._narrators, "the fight to be found")
        fight = self.fight
        shown = str(Click.at("status", fight.view))
        await until(lambda: shown in map(first_id, self.channel.pinned_messages()), "the board")
        return self.call

    @property
    def call(self):
        calls = [message for message in self.public if first_id(message) and not message.pinned]
        calls = [message for message in calls if not first_id(message).startswith("status")]
        assert len(calls) <= 1
        return calls[0] if calls else None

    def narration(self, fight):
        """Each record that the channel was told, in order, without Markdown's escapes or any spaces."""
        posts = (each.content.rpartition("\n")[0] for each in self.public if place_in(fight.id, each.content))
        found = re.findall(r"^`(\d+)` (.*(?:\n> .*)*)", "\n".join(posts), re.MULTILINE)
        return [(int(seq), re.sub(r"\\(.)|\n> |\s", r"\1", text)) for seq, text in found]

    def assert_told_once(self):
        fight = self.fight
        records = fight.seat("spectator").log()
        assert self.narration(fight) == [(r["seq"], "".join(r["text"].split())) for r in records if r.get("text")]

    def posts(self):
        """The body of everything that the bot ever sent to the channel for all to see, deleted or not."""
        return [each.json for each in self.env.http_requests if each.path.startswith("/channels/") and each.json]


def first_id(message):
    return message.components[0].children[0].custom_id if message.components else None


@asynccontextmanager
async def discord_server(service):
    with service.client() as http:
        api = plain.Api(http, service.token).new_key()
        async with httpx.AsyncClient(base_url=service.url, trust_env=False) as connection:
            key = Api(connection, api.token, patience=0)
            async with simcord.run(Bot(key), settle_timeout=60) as env:
                server = Server(env, key, api)
                try:
                    yield server
                finally:
                    await server.stop()
