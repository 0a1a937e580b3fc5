"""`/fight`: beginning a channel's fight, and ending it."""

import re
from typing import Literal
from urllib.parse import quote

import discord
from discord import app_commands

from integrations.discord import suggestions
from integrations.discord.api import Json, Refused
from integrations.discord.narrator import check_readable
from integrations.discord.replies import answering, reply
from integrations.discord.suggestions import tables_of
from integrations.discord.table import Table
from integrations.discord.text import escape

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    read_message_history=True,
    attach_files=True,
    pin_messages=True,
)
MAX_ROSTER = 2**20
SHUT_OUT = "I cannot read here. In a private thread, mention me to let me in. In a voice channel, I need Connect."

Dice = Literal["mixed", "server", "table"]
_OPTIONS = {
    "name": "What to call the fight",
    "dice": "Who rolls: either (mixed), only Fracas (server) or only you (table)",
}

fight = app_commands.Group(name="fight", description="Begin or end this channel's fight", guild_only=True)


@fight.command(name="example", description="Begin an example fight, as its GM")
@app_commands.describe(example="Which one", **_OPTIONS)
@app_commands.autocomplete(example=suggestions.examples)
async def from_example(interaction: discord.Interaction, example: str, name: str | None, dice: Dice | None) -> None:
    async with answering(interaction):
        examples = (await tables_of(interaction).key.get("/examples"))["examples"]
        if not (found := examples.get(example.strip().lower())):
            raise Refused(f"The examples are: {', '.join(examples)}.")
        await _begin(interaction, found["encounter"], name, dice)


@fight.command(name="sheets", description="Begin a fight between saved sheets, as its GM")
@app_commands.describe(system="The rules", sheets="Their ids, as in: kara, goblin:4", **_OPTIONS)
@app_commands.autocomplete(system=suggestions.systems, sheets=suggestions.sheets)
async def from_sheets(
    interaction: discord.Interaction, system: str, sheets: str, name: str | None, dice: Dice | None
) -> None:
    async with answering(interaction):
        await _begin(interaction, {"system": system, "combatants": _saved(sheets)}, name, dice)


@fight.command(name="roster", description="Begin a fight from a spreadsheet, as its GM")
@app_commands.describe(system="The rules", file="CSV, a workbook or JSON", **_OPTIONS)
@app_commands.autocomplete(system=suggestions.systems)
async def from_roster(
    interaction: discord.Interaction, system: str, file: discord.Attachment, name: str | None, dice: Dice | None
) -> None:
    async with answering(interaction):
        tables = tables_of(interaction)
        if system not in (systems := await tables.systems()):
            raise Refused(f"The systems are: {', '.join(systems)}.")
        if file.size > MAX_ROSTER:
            raise Refused("A roster may be up to 1 MiB.")
        read = (await tables.key.request("POST", f"/systems/{quote(system)}/roster", content=await file.read())).json()
        await _begin(interaction, {"system": system, "combatants": read["combatants"]}, name, dice)
        if read["warnings"]:
            await reply(
                interaction, "\n".join(escape(f"{each['field']} {each['detail']}") for each in read["warnings"])
            )


@fight.command(name="next", description="GM: close this fight, and take the players' combatants on to the next")
@app_commands.describe(
    sheets="Saved sheets to join them, as in: goblin:4", name=_OPTIONS["name"], rest="Heal them first"
)
async def next_fight(
    interaction: discord.Interaction, sheets: str | None, name: str | None, rest: bool = False
) -> None:
    tables = tables_of(interaction)
    async with answering(interaction), tables.beginning[interaction.channel_id]:
        table = (await tables.at(interaction)).table
        if interaction.user.id != table.gm:
            raise Refused("Only the GM can go on to the next fight.")
        view = await table.key.get()
        played = {id for seat in await table.players() for id in seat["combatants"]}
        keep = [id for id in view["state"]["combatants"] if id in played]
        body = {"keep": keep, "combatants": _saved(sheets or ""), "rest": rest, "meta": Table.meta(interaction)}
        gm = await table.seated(interaction.user)
        sequel = await gm.post("/sequels", body | ({"name": name} if name else {}), interaction.id)
        if view["state"]["status"] != "closed":
            await gm.post("/actions", {"type": "close"}, interaction.id)
        await _open(interaction, sequel)


@fight.command(name="close", description="GM or moderator: end this fight, and reveal its dice secret")
async def close(interaction: discord.Interaction) -> None:
    async with answering(interaction):
        table, person = (await tables_of(interaction).at(interaction)).table, interaction.user
        if person.id != table.gm and interaction.permissions.manage_messages:
            await table.key.post("/actions", {"type": "close", "on_behalf_of": person.name}, interaction.id)
        else:
            await (await table.seated(person)).post("/actions", {"type": "close"}, interaction.id)
        await reply(interaction, "The fight is closed.")


def _saved(typed: str) -> list[Json]:
    sheets = (re.fullmatch(r"(.*?)(?::(\d{1,9}))?", each) for each in re.findall(r"[^,\s]+", typed.lower()))
    return [{"from": each[1]} | ({"count": int(each[2])} if each[2] else {}) for each in sheets if each]


async def _begin(interaction: discord.Interaction, encounter: Json, name: str | None, dice: Dice | None) -> None:
    tables = tables_of(interaction)
    posting = "send_messages_in_threads" if isinstance(interaction.channel, discord.Thread) else "send_messages"
    needed = ("view_channel", "read_message_history", posting)
    if lacking := [each.replace("_", " ").title() for each in needed if not getattr(interaction.app_permissions, each)]:
        raise Refused(f"To hold a fight here, I need these permissions: {', '.join(lacking)}.")
    try:
        await check_readable(interaction.client.get_partial_messageable(interaction.channel_id or 0))
    except discord.Forbidden:  # The permissions above do not show either cause.
        raise Refused(SHUT_OUT) from None
    async with tables.beginning[interaction.channel_id]:
        if (held := await tables.find(interaction.channel_id)) and await held.table.is_open():
            raise Refused("This channel has a fight. End it with /fight close, or begin yours in a thread.")
        given = {"name": name, "dice": dice, "meta": Table.meta(interaction)}
        body = encounter | {field: value for field, value in given.items() if value}
        await _open(interaction, await tables.key.post("/encounters", body, interaction.id))


async def _open(interaction: discord.Interaction, view: Json) -> None:
    await tables_of(interaction).open(view["id"], view["state"]["system"], view["meta"])
    await reply(interaction, f"You are the GM of **{escape(view['name'])}**. /link opens it in the console.")
