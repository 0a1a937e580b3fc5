"""The bot, and running it."""

import asyncio
import logging

import discord
import httpx

from integrations.discord.api import Api, Refused, Unreachable
from integrations.discord.beginning import PERMISSIONS, fight
from integrations.discord.clicks import on_click
from integrations.discord.commands import COMMANDS
from integrations.discord.tables import Tables

log = logging.getLogger(__name__)


class CannotRun(Exception):
    """The message says what whoever runs the bot must put right."""


class Bot(discord.Client):
    """It answers people by itself, and narrates while `tables.run()` does."""

    def __init__(self, key: Api) -> None:
        super().__init__(intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none())
        self.tables = Tables(self, key)
        self.tree = discord.app_commands.CommandTree(
            self, allowed_contexts=discord.app_commands.AppCommandContext(guild=True)
        )
        self.tree.add_command(fight)
        for command in COMMANDS:
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        await self.tree.sync()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await on_click(self.tables, interaction)


async def run(discord_token: str, url: str, key: str) -> None:
    """Until it is cancelled."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # It has no use for voice.
    async with httpx.AsyncClient(
        base_url=url, limits=httpx.Limits(max_connections=None)
    ) as http:  # One for each fight.
        api = Api(http, key)
        await _check_key(api)
        async with Bot(api) as bot:
            try:
                await bot.login(discord_token)
            except discord.LoginFailure:
                raise CannotRun(
                    "Discord does not know FRACAS_DISCORD_TOKEN. Copy it from the app's Bot page."
                ) from None
            except (OSError, discord.HTTPException) as error:
                raise CannotRun(f"Could not sign in to Discord: {error}") from None
            invitation = discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS)
            print(f"To add the bot to a server, open {invitation}", flush=True)
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(bot.connect())
                tasks.create_task(bot.tables.run())


async def _check_key(api: Api) -> None:
    try:
        if (await api.get("/me"))["kind"] == "seat":
            raise CannotRun("FRACAS_TOKEN is a seat at one fight. The bot needs an API key.")
    except Refused as refusal:
        raise CannotRun(f"Fracas refuses FRACAS_TOKEN: {refusal}") from None
    except Unreachable:
        log.warning("Fracas is not answering at %s. The bot will keep trying.", api.http.base_url)
