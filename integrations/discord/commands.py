"""The slash commands for a fight under way. Each goes through its user's seat, so Fracas decides who may do what."""

import io
import re
from contextlib import suppress
from typing import Any, Literal

import discord
from discord import app_commands

from integrations.discord import suggestions
from integrations.discord.api import Api, Json, Refused, Unreachable
from integrations.discord.board import name_of
from integrations.discord.clicks import chosen, mention_trouble, show_choices, show_status
from integrations.discord.narrator import Narrator
from integrations.discord.offers import Click
from integrations.discord.replies import answering, reply
from integrations.discord.suggestions import tables_of
from integrations.discord.table import Table
from integrations.discord.text import escape
from integrations.discord.typed import dice_in, words_in
from integrations.phrases import combatant_ids, read_phrase

_PICKED = re.compile(r"act:\w+:\d+(\.\w+)?:\w+")
"""What autocomplete sends for a choice."""
_DICE = "What your own dice showed, as in: attack=15 damage=3,4"
_EMOTE = "What it looks like, or why"


@app_commands.command(description="Play a combatant")
@app_commands.describe(combatant="Whom", player="GM: give them to this person, whoever has them")
@app_commands.autocomplete(combatant=suggestions.combatants)
async def claim(interaction: discord.Interaction, combatant: str, player: discord.Member | None) -> None:
    async with answering(interaction):
        narrator = await tables_of(interaction).at(interaction)
        table, person = narrator.table, player or interaction.user
        state, id = await _combatant(await table.seated(interaction.user), combatant)
        if not (is_gm := interaction.user.id == table.gm):
            if person.id != interaction.user.id:
                raise Refused("Only the GM can give a combatant to someone else.")
            if state["combatants"][id]["visibility"] != "open":  # Their seat would show the sheet.
                raise Refused("They are veiled, so only the GM can hand them out.")
        await table.give(id, person, overrule=is_gm)
        await reply(interaction, f"{person.mention} plays {escape(name_of(state, id))}.")
        await _redraw(narrator)


@app_commands.command(description="Give a combatant back to the GM")
@app_commands.describe(combatant="Whom")
@app_commands.autocomplete(combatant=suggestions.combatants)
async def release(interaction: discord.Interaction, combatant: str) -> None:
    async with answering(interaction):
        narrator = await tables_of(interaction).at(interaction)
        state, id = await _combatant(await narrator.table.seated(interaction.user), combatant)
        await narrator.table.release(id, interaction.user)
        await reply(interaction, f"The GM plays {escape(name_of(state, id))}.")
        await _redraw(narrator)


@app_commands.command(description="Declare any action, or see your choices")
@app_commands.describe(action="Pick one, or type it, as in: strike kara ogre weapon=sword", emote=_EMOTE, dice=_DICE)
@app_commands.autocomplete(action=suggestions.actions)
async def act(interaction: discord.Interaction, action: str | None, emote: str | None, dice: str | None) -> None:
    async with answering(interaction, emote):
        table = await _table(interaction)
        if not (words := words_in(action or "")):
            if emote or dice:
                raise Refused("Say which action the emote or the dice are for.")
            await show_choices(interaction, table)
            return
        seat = await table.acting(interaction.user)
        view = await seat.get()
        if _PICKED.fullmatch(words[0]):
            offer = await chosen(interaction, table, seat, view, Click.read(words[0]))
            declared, purposes = offer.action, list(offer.rolls)
        else:
            declared, purposes = await _typed_action(words, table.system, seat, view)
        await _write(interaction, seat, "/actions", declared, note=emote, rolls=dice_in(dice or "", purposes) or None)


@app_commands.command(description="Roll a save, a skill or any other check. It takes no turn")
@app_commands.describe(
    name="What it is for, as on the sheet",
    combatant="Who rolls, if not your own",
    against="It succeeds at this or more",
    under="For a percentile skill: it succeeds at this or less",
    dice="What your own dice showed",
    secret="GM: players see nothing of it",
)
@app_commands.autocomplete(name=suggestions.checks, combatant=suggestions.combatants)
async def check(
    interaction: discord.Interaction,
    name: str,
    combatant: str | None,
    against: int | None,
    under: int | None,
    dice: str | None,
    secret: bool | None,
) -> None:
    async with answering(interaction):
        seat = await (await _table(interaction)).acting(interaction.user)
        state = (await seat.get())["state"]
        actor = combatant_ids(combatant, state) if combatant else await _actor(seat, state)
        action, rolls = {"type": "check", "actor": actor, "name": name}, dice_in(dice or "", ["check"]) or None
        await _write(interaction, seat, "/actions", action, against=against, under=under, rolls=rolls, secret=secret)


@app_commands.command(description="See how the fight stands, with all that you may know")
async def status(interaction: discord.Interaction) -> None:
    async with answering(interaction):
        await show_status(interaction, await _table(interaction))
        await mention_trouble(interaction, tables_of(interaction))


@app_commands.command(description="GM: take back the last action")
@app_commands.describe(reason="For the log")
async def undo(interaction: discord.Interaction, reason: str | None) -> None:
    async with answering(interaction):
        await _write(interaction, await _seat(interaction), "/undo", {}, note=reason)


@app_commands.command(description="GM: bring back what was undone")
async def redo(interaction: discord.Interaction) -> None:
    async with answering(interaction):
        await _write(interaction, await _seat(interaction), "/redo", {})


@app_commands.command(description="GM: correct an old roll, and keep what came after")
@app_commands.describe(
    record="Its number in the narration", dice="The right faces, as in: damage=3,4", reason="For the log"
)
@app_commands.autocomplete(record=suggestions.rolled_records)
async def correct(interaction: discord.Interaction, record: str, dice: str, reason: str | None) -> None:
    async with answering(interaction):
        seat = await _seat(interaction)
        if not (seq := record.strip().removeprefix("#")).isdecimal():
            raise Refused("Give the record's number, which begins its line in the narration.")
        records = (await seat.get("/log", after=max(int(seq) - 1, 0), limit=1, spans=True))["records"]
        purposes = [roll["purpose"] for each in records for roll in each.get("rolls", ())]
        await _write(
            interaction, seat, "/amendments", {"record": int(seq), "rolls": dice_in(dice, purposes)}, note=reason
        )


@app_commands.command(description="Get the fight as a file, with all that you may know")
@app_commands.describe(format="Only the GM can have jsonl, which proves the dice, and csv")
async def export(
    interaction: discord.Interaction, format: Literal["markdown", "bbcode", "jsonl", "csv"] = "markdown"
) -> None:
    async with answering(interaction):
        path = "/export" if format in ("jsonl", "csv") else "/transcript"
        answer = await (await _seat(interaction)).request("GET", path, params={"format": format})
        if len(answer.content) > interaction.filesize_limit:
            raise Refused("The file is too large for Discord. Export it from the console: see /link.")
        name = "fight." + {"markdown": "md", "bbcode": "txt"}.get(format, format)
        await reply(interaction, "Here it is.", files=[discord.File(io.BytesIO(answer.content), name)])


@app_commands.command(description="Get your own link to this fight in the console")
async def link(interaction: discord.Interaction) -> None:
    async with answering(interaction):
        found = await tables_of(interaction).key.using((await _seat(interaction)).token).get("/me/link")
        caveat = "" if found["qr"] else "\nIt opens only on the computer that runs Fracas: see `FRACAS_PUBLIC_URL`."
        await reply(
            interaction, f"Whoever has this link has your seat, so keep it to yourself: <{found['url']}>{caveat}"
        )


COMMANDS: list[app_commands.Command[Any, ..., None]]
COMMANDS = [claim, release, act, check, status, undo, redo, correct, export, link]


async def _table(interaction: discord.Interaction) -> Table:
    return (await tables_of(interaction).at(interaction)).table


async def _seat(interaction: discord.Interaction) -> Api:
    return await (await _table(interaction)).seated(interaction.user)


async def _combatant(seat: Api, typed: str) -> tuple[Json, str]:
    state = (await seat.get())["state"]
    if (id := combatant_ids(typed.strip(), state)) not in state["combatants"]:
        raise Refused(f"{typed} names no one combatant here. Pick one from the list.")
    return state, id


async def _typed_action(words: list[str], system: Json, seat: Api, view: Json) -> tuple[Json, list[str]]:
    """The action, and what its dice may be for."""
    declared, state = read_phrase(words, system, view["state"]), view["state"]
    schema = system["actions"].get(declared["type"], {})
    if schema.get("x-by") == "combatant" and "actor" not in declared:
        # The actor is a guess from this record, so the action must not land on a later one.
        declared |= {"actor": await _actor(seat, state), "expected_seq": view["seq"]}
    return declared, schema.get("x-rolls") or [each["purpose"] for each in state["prompts"] if each.get("purpose")]


async def _actor(seat: Api, state: Json) -> str:
    """A player's only combatant, or else the only one of theirs who is awaited."""
    own: list[str] = (await seat.get("/me"))["combatants"]
    awaited = [prompt["combatant"] for prompt in state["prompts"]] or [state["turn"]]
    meant = own if len(own) == 1 else [id for id in awaited if id and (id in own or not own)]
    if len(meant) != 1:
        raise Refused("Say which combatant does it.")
    return meant[0]


async def _write(interaction: discord.Interaction, seat: Api, path: str, body: Json, **given: object) -> None:
    done = await seat.post(
        path, body | {name: each for name, each in given.items() if each is not None}, interaction.id
    )
    await reply(interaction, escape(done.get("amendment", done).get("text", "")) or "Done.")
    await mention_trouble(interaction, tables_of(interaction))


async def _redraw(narrator: Narrator) -> None:
    """A claim makes no record, so the stream does not announce it. If this fails, the next record redraws."""
    with suppress(Refused, Unreachable, discord.HTTPException):
        await narrator.update()
