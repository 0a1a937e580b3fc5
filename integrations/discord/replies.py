"""Answers to the one person who asked. All are ephemeral: only the narrator speaks to the channel."""

import io
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import discord

from integrations.discord.api import Refused, Unreachable
from integrations.discord.text import MAX_MESSAGE, clip, escape, length
from integrations.phrases import BadPhrase

STALE = ("stale_seq", "stale_prompt")
MOVED_ON = "The fight has moved on since those choices, so nothing more was done."
NO_ANSWER = "Fracas is not answering. If this reached it, it will be narrated once; if it is not narrated, try again."


@asynccontextmanager
async def answering(interaction: discord.Interaction, emote: str | None = None) -> AsyncIterator[None]:
    """Answers Discord within its three seconds. If the block fails, says why and hands the emote back."""
    await interaction.response.defer(ephemeral=True, thinking=is_form(interaction))
    try:
        yield
    except Refused as refusal:
        why = MOVED_ON if refusal.code in STALE else "\n".join(map(escape, str(refusal).splitlines()))
    except BadPhrase as error:
        why = escape(str(error))
    except Unreachable:
        why = NO_ANSWER
    except Exception:
        await reply(interaction, "Something went wrong in the bot. Its log has the cause.", **_returned(emote))
        raise
    else:
        return
    await reply(interaction, why, **_returned(emote))


def is_form(interaction: discord.Interaction) -> bool:
    """A form needs an answer of its own: the message that opened it may have been deleted while it was filled in."""
    return interaction.type is discord.InteractionType.modal_submit


async def reply(interaction: discord.Interaction, content: str, **options: Any) -> None:
    """What is too long for a message comes whole as a file."""
    if length(content) > MAX_MESSAGE:
        options["files"] = [*options.get("files", ()), _file(content, "reply.md")]
    await interaction.followup.send(clip(content, MAX_MESSAGE), ephemeral=True, suppress_embeds=True, **options)


def _returned(emote: str | None) -> dict[str, Any]:
    return {"files": [_file(emote, "your-emote.txt")]} if emote else {}


def _file(text: str, name: str) -> discord.File:
    return discord.File(io.BytesIO(text.encode()), name)
