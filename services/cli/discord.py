"""`fracas discord`."""

from contextlib import suppress
from importlib.util import find_spec

from services.cli.run import DataDir
from services.launch.folder import find_url
from services.runtime.settings import CannotStart, load_settings


def discord(data_dir: DataDir = None) -> None:
    """Run the Discord bot. Needs FRACAS_DISCORD_TOKEN, and an API key in FRACAS_TOKEN."""
    if not (find_spec("discord") and find_spec("httpx_sse")):
        raise CannotStart("The bot needs an extra. Install Fracas with it: pip install 'fracas[discord]'")
    settings = load_settings(data_dir=data_dir)
    if not settings.discord_token:
        raise CannotStart(
            "Set FRACAS_DISCORD_TOKEN to the token on your app's Bot page, in Discord's developer portal."
        )
    if not settings.token:
        raise CannotStart("Set FRACAS_TOKEN to an API key for the bot. `fracas keys add Discord` makes one.")
    url = find_url(settings)

    import asyncio

    from integrations.discord import bot
    from services.runtime.logs import configure_logs

    configure_logs(settings, "discord")
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(bot.run(settings.discord_token.get_secret_value(), url, settings.token.get_secret_value()))
    except bot.CannotRun as error:
        raise CannotStart(str(error)) from None
