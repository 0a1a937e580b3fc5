"""Buttons, menus and forms."""

from typing import Any, cast

import discord

from integrations.discord.api import Api, Json, Refused
from integrations.discord.board import standing
from integrations.discord.calls import CLOSE
from integrations.discord.offers import Click, Offer, buttons, form, offers_to
from integrations.discord.positions import is_in_log
from integrations.discord.replies import answering, is_form, reply
from integrations.discord.table import Table
from integrations.discord.tables import Tables
from integrations.discord.text import escape
from integrations.discord.typed import dice_in, words_in
from integrations.phrases import read_phrase

LOST_CHOICE = "That choice was for a record that Fracas has lost, so nothing was done. Choose again."


async def on_click(tables: Tables, interaction: discord.Interaction) -> None:
    data = cast(dict[str, Any], interaction.data)
    click = Click.read(data["custom_id"])
    if click.verb == "form":
        await interaction.response.send_modal(form(click._replace(reference=click.reference or data["values"][0])))
        return
    boxes = (label["component"] for label in data.get("components", ()))
    typed = {box["custom_id"]: box["value"] for box in boxes if (box.get("value") or "").strip()}
    async with answering(interaction, typed.get("note")):
        table = (await tables.at(interaction)).table
        if click.fight != table.id:
            raise Refused("That belongs to an earlier fight.")
        if click.verb == "status":
            await show_status(interaction, table)
        elif click.verb == "mine":
            await show_choices(interaction, table)
        else:
            await _act(interaction, table, click, typed)
        await mention_trouble(interaction, tables)


async def show_status(interaction: discord.Interaction, table: Table) -> None:
    view = await (await table.seated(interaction.user)).get()
    await reply(interaction, "\n".join(standing(table, view, await table.players())))


async def show_choices(interaction: discord.Interaction, table: Table) -> None:
    seat = await table.acting(interaction.user)
    view = await seat.get()
    if not (offers := await own_offers(interaction, table, seat, view)):
        raise Refused("Play is not waiting for you.")
    await reply(interaction, "Your choices:", view=buttons(view, offers))


async def own_offers(interaction: discord.Interaction, table: Table, seat: Api, view: Json) -> list[Offer]:
    offers = await offers_to(seat, view)
    if interaction.user.id == table.gm:
        return (
            offers if CLOSE.id in (offer.id for offer in offers) or not view["state"]["decided"] else [*offers, CLOSE]
        )
    own = (await seat.get("/me"))["combatants"]
    return [offer for offer in offers if offer.action.get("actor") in own]


async def chosen(interaction: discord.Interaction, table: Table, seat: Api, view: Json, click: Click) -> Offer:
    """The offer that was picked, if it is this person's and still stands. Its action can land only once."""
    if click.fight == table.id and not await is_in_log(seat, view, click.seq, click.mark):
        raise Refused(LOST_CHOICE)
    is_current = click.seq == view["seq"]
    for offer in await own_offers(interaction, table, seat, view) if click.fight == table.id else ():
        if offer.id == click.reference and offer.action.get("prompt"):
            return offer  # An answer stays good while its prompt is open, whatever else is recorded.
        if offer.id == click.reference and is_current:
            return offer._replace(action=offer.action | {"expected_seq": click.seq})
    raise Refused("That choice is someone else's.", None if is_current else "stale_seq")


async def mention_trouble(interaction: discord.Interaction, tables: Tables) -> None:
    if trouble := tables.trouble(interaction.channel_id):
        await reply(interaction, escape(trouble))


async def _act(interaction: discord.Interaction, table: Table, click: Click, typed: dict[str, str]) -> None:
    seat = await table.acting(interaction.user)
    view = await seat.get()
    offer = await chosen(interaction, table, seat, view, click)
    action = offer.action | read_phrase(
        [offer.action["type"], *words_in(typed.get("fields", ""))], table.system, view["state"]
    )
    for name, text in typed.items():
        if name.startswith("rolls."):
            action["rolls"] = action.get("rolls", {}) | dice_in(text, [name.removeprefix("rolls.")])
    if "note" in typed:
        action["note"] = typed["note"]
    done = await seat.post("/actions", action, interaction.id)
    is_private = interaction.message and interaction.message.flags.ephemeral  # The channel may be told less.
    if is_private or is_form(interaction):
        await reply(interaction, escape(done["text"]) or "Done.")
