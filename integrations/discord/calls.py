"""The message that calls on whoever is awaited. Everyone reads it, so it holds only what a spectator may know."""

from typing import NamedTuple

import discord

from integrations.discord.api import Json
from integrations.discord.board import name_of, winners
from integrations.discord.offers import Offer, buttons, offers_to
from integrations.discord.table import Table, holder_of
from integrations.discord.text import clip, escape

MOST_NAMED, MOST_PINGED = 5, 50
CLOSE = Offer({"type": "close"}, "Close the fight", {})


class Call(NamedTuple):
    content: str
    pings: list[int]
    buttons: discord.ui.View


async def call_for(table: Table, view: Json, players: list[Json]) -> Call:
    """`view` is the channel's."""
    state = view["state"]
    if state["status"] == "setup" and not state["prompts"]:
        content = f"Take a combatant with /claim. <@{table.gm}> plays the rest, and starts the fight."
        offers = await _for_the_gm(table)
        return Call(content, [], buttons(view, offers, more=not offers))
    if state["decided"]:
        content = f"The fight is decided. Still standing: {escape(clip(winners(state), 500)) or 'nobody'}."
        return Call(content, [], buttons(view, [CLOSE], more=True))
    asked = [prompt["combatant"] for prompt in state["prompts"]] or [state["turn"]]
    if view["to_carry"] or not (awaited := [id for id in asked if id in state["combatants"]]):
        offers = [] if state["waiting_on_gm"] or view["to_carry"] else await _for_the_gm(table)
        content = f"Round {state['round']}: waiting for the GM. <@{table.gm}>"
        return Call(content, [table.gm], buttons(view, offers, more=not offers))

    seats = [seat for seat in players if not set(seat["combatants"]).isdisjoint(awaited)]
    unclaimed = set(awaited).difference(*(seat["combatants"] for seat in seats))
    people = [*filter(None, map(holder_of, seats)), *([table.gm] if unclaimed or state["waiting_on_gm"] else [])]
    pings = list(dict.fromkeys(people))[:MOST_PINGED]
    names = ", ".join(escape(name_of(state, id)) for id in awaited[:MOST_NAMED])
    names += f" and {len(awaited) - MOST_NAMED} more" if awaited[MOST_NAMED:] else ""
    doing = f"waiting for {names} to answer" if state["prompts"] else f"it is {names}'s turn"
    content = " ".join([f"Round {state['round']}: {doing}.", *(f"<@{id}>" for id in pings)])
    offers = await _in_the_open(table, seats[0], view) if len(seats) == 1 and not unclaimed else []
    return Call(content, pings, buttons(view, offers, more=not offers))


async def _in_the_open(table: Table, seat: Json, view: Json) -> list[Offer]:
    """A player's choices, if they play nobody concealed, and so know no more of the fight than the channel does."""
    seen = view["state"]["combatants"]
    if not holder_of(seat) or any(seen.get(id, {}).get("visibility") != "open" for id in seat["combatants"]):
        return []
    return await offers_to(await table.through(seat), view)


async def _for_the_gm(table: Table) -> list[Offer]:
    """Those of the GM's choices that name nobody, such as `start`."""
    answer = await table.key.get("/choices")
    choices = zip(answer["choices"], answer["labels"], strict=True)
    return [Offer(choice, label["action"], {}) for choice, label in choices if choice.keys() == {"type"}]
