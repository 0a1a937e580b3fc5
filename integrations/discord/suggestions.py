"""Autocomplete. Each list comes through the typist's own seat, so it names nobody who is hidden from them."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import suppress
from typing import Any

import discord
from discord.app_commands import Choice

from integrations.discord.api import Api, Json, Refused, Unreachable
from integrations.discord.board import name_of
from integrations.discord.clicks import own_offers
from integrations.discord.offers import MAX_OPTIONS, Click
from integrations.discord.table import Table
from integrations.discord.tables import Tables
from integrations.discord.text import clip, one_line

SECONDS = 2.5
"""Discord waits for three, and an autocomplete cannot be deferred."""
MAX_TEXT, RECENT = 100, 200

Pairs = Iterable[tuple[str, str]]
"""What is shown, and what is then sent."""
Suggest = Callable[[discord.Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]


def tables_of(interaction: discord.Interaction[Any]) -> Tables:
    tables: Tables = interaction.client.tables
    return tables


def _suggesting(source: Callable[[discord.Interaction, str], Awaitable[Pairs]]) -> Suggest:
    async def suggest(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        with suppress(Refused, Unreachable, TimeoutError):
            async with asyncio.timeout(SECONDS):
                pairs = await source(interaction, typed)
            return [
                Choice(name=clip(one_line(name), MAX_TEXT), value=value)
                for name, value in pairs
                if len(value) <= MAX_TEXT and all(word in name.lower() for word in typed.lower().split())
            ][:MAX_OPTIONS]
        return []

    return suggest


async def _seated(interaction: discord.Interaction) -> tuple[Table, Api, Json]:
    table = (await tables_of(interaction).at(interaction)).table
    seat = await table.seated(interaction.user)
    return table, seat, await seat.get()


@_suggesting
async def combatants(interaction: discord.Interaction, typed: str) -> Pairs:
    *_, view = await _seated(interaction)
    return [(name_of(view["state"], id), id) for id in view["state"]["combatants"]]


@_suggesting
async def actions(interaction: discord.Interaction, typed: str) -> Pairs:
    """What could be posted as it is, and then the bare name of every action."""
    table, seat, view = await _seated(interaction)
    offers = await own_offers(interaction, table, seat, view)
    ready = [(offer.text + offer.odds, str(Click.at("act", view, offer.id))) for offer in offers]
    is_gm = interaction.user.id == table.gm
    return [*ready, *((name, name) for name, each in table.system["actions"].items() if is_gm or each["x-by"] != "gm")]


@_suggesting
async def checks(interaction: discord.Interaction, typed: str) -> Pairs:
    table, seat, view = await _seated(interaction)
    seen = view["state"]["combatants"]
    own = seen if interaction.user.id == table.gm else (await seat.get("/me"))["combatants"]
    names = [name for id in own for name in seen.get(id, {}).get("sheet", {}).get("checks", ())]
    return [
        (name, name) for name in dict.fromkeys([*names, *(save["name"] for save in table.system["stock"]["saves"])])
    ]


@_suggesting
async def rolled_records(interaction: discord.Interaction, typed: str) -> Pairs:
    _, seat, view = await _seated(interaction)
    records = (await seat.get("/log", after=max(0, view["seq"] - RECENT), limit=RECENT, spans=True))["records"]
    rolled = (record for record in reversed(records) if record.get("rolls") and not record.get("undone"))
    return [(f"{record['seq']}: {record['text']}", str(record["seq"])) for record in rolled]


@_suggesting
async def examples(interaction: discord.Interaction, typed: str) -> Pairs:
    found = (await tables_of(interaction).key.get("/examples"))["examples"]
    return [(f"{each['encounter']['name']} ({name})", name) for name, each in found.items()]


@_suggesting
async def systems(interaction: discord.Interaction, typed: str) -> Pairs:
    return [(f"{each['title']} ({name})", name) for name, each in (await tables_of(interaction).systems()).items()]


@_suggesting
async def sheets(interaction: discord.Interaction, typed: str) -> Pairs:
    """Completes the last of a list."""
    *before, last = [each.strip() for each in typed.split(",")]
    found = await tables_of(interaction).key.get("/sheets", system=interaction.namespace.system, q=last)
    return [(listed, listed) for listed in (", ".join([*before, each["id"]]) for each in found["sheets"])]
