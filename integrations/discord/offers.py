"""A seat's choices as buttons. A button says all that a click needs, so it outlives the bot that posted it."""

import asyncio
import json
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple, Self

import discord

from integrations.discord.api import Api, Json, Refused
from integrations.discord.board import name_of
from integrations.discord.positions import mark_of
from integrations.discord.text import clip, digest, one_line

MAX_BUTTONS, MAX_OPTIONS, MAX_LABEL = 20, 25, 80
MAX_ROLLS, MAX_REFERENCE = 3, 63
"""A form has five fields, and a `custom_id` 100 characters."""


class Offer(NamedTuple):
    action: Json
    text: str
    rolls: dict[str, str]
    """The dice that a person may give, by purpose."""
    odds: str = ""

    @property
    def id(self) -> str:
        return digest(json.dumps(self.action, sort_keys=True))

    @property
    def reference(self) -> str:
        """Its id and its dice, so that its form opens without waiting for Fracas."""
        words = [self.id, *(f"{purpose}={clip(dice.replace(' ', ''), 14)}" for purpose, dice in self.rolls.items())]
        return " ".join(words[: 1 + MAX_ROLLS])[:MAX_REFERENCE]


class Click(NamedTuple):
    """What a `custom_id` holds."""

    verb: str
    """`act`; `form`, to open one; `mine`, for one's own choices; or `status`."""
    fight: str
    seq: int
    mark: str
    """Tells this record from another that took its seq. A button of an earlier release has none."""
    reference: str = ""

    @classmethod
    def at(cls, verb: str, view: Json, reference: str = "") -> Self:
        return cls(verb, view["id"], view["seq"], mark_of(view), reference)

    @classmethod
    def read(cls, custom_id: str) -> Self:
        verb, fight, position, reference = custom_id.split(":", 3)
        seq, _, mark = position.partition(".")
        return cls(verb, fight, int(seq), mark, reference)

    def __str__(self) -> str:
        return f"{self.verb}:{self.fight}:{self.seq}{self.mark and '.'}{self.mark}:{self.reference}"


async def offers_to(seat: Api, view: Json) -> list[Offer]:
    """Refused as stale if the fight has moved on from `view`, which is the same seat's."""
    state = view["state"]
    answer, odds = await asyncio.gather(seat.get("/choices"), _odds(seat))
    if answer["seq"] != view["seq"]:
        raise Refused("", "stale_seq")
    actors = {choice.get("actor") for choice in answer["choices"]}
    offers = []
    for choice, label in zip(answer["choices"], answer["labels"], strict=True):
        who = f"{clip(name_of(state, choice['actor']), 20)}: " if len(actors) > 1 and "actor" in choice else ""
        # The dice of an action with no actor are everyone's, and would name whoever is hidden.
        rolls = label["rolls"] if "actor" in choice and view["dice"]["mode"] != "server" else {}
        chance = next((each for each in odds if _bare(each["action"]) == _bare(choice)), None)
        offers.append(Offer(choice, who + label["text"], rolls, _said(chance) if chance else ""))
    for prompt in state["prompts"]:
        if prompt["kind"] == "roll" and prompt.get("formula"):
            action = {"type": "roll", "actor": prompt["combatant"], "prompt": prompt["id"]}
            text = f"Roll {prompt['purpose']} ({prompt['formula']})"
            offers.append(Offer(action, text, {prompt["purpose"]: prompt["formula"]}))
    return offers


def buttons(shown: Json, offers: Sequence[Offer], *, more: bool = False) -> discord.ui.View:
    """For the view that is `shown`. A button acts at once, and the menu opens a form. `more` adds "My choices"."""
    view = discord.ui.View(timeout=None)
    for offer in _varied(offers, MAX_BUTTONS):
        asks = offer.action["type"] == "roll"
        click = Click.at("form", shown, offer.reference) if asks else Click.at("act", shown, offer.id)
        view.add_item(discord.ui.Button(label=_label(offer), custom_id=str(click), style=discord.ButtonStyle.primary))
    if more:
        view.add_item(discord.ui.Button(label="My choices", custom_id=str(Click.at("mine", shown))))
    if offers:
        options = [
            discord.SelectOption(label=_label(each), value=each.reference) for each in _varied(offers, MAX_OPTIONS)
        ]
        hint = "With an emote or my own dice" + (" (/act has more)" if offers[MAX_OPTIONS:] else "")
        view.add_item(discord.ui.Select(custom_id=str(Click.at("form", shown)), placeholder=hint, options=options))
    view.stop()  # So that discord.py does not keep it: every click goes to `on_interaction`.
    return view


def form(click: Click) -> discord.ui.Modal:
    id, *rolls = click.reference.split()
    modal = discord.ui.Modal(title="Your action", custom_id=str(click._replace(verb="act", reference=id)))
    fields: list[tuple[str, str, str | None]] = [("note", "Emote", None)]
    for purpose, _, dice in (roll.partition("=") for roll in rolls if "=" in roll):
        fields.append((f"rolls.{purpose}", f"Dice for {purpose} ({dice})", "What they showed, as in 15 or 3,4"))
    fields.append(("fields", "Anything else", "As in modifier=2 or range=long"))
    for name, text, hint in fields:
        style = discord.TextStyle.paragraph if name == "note" else discord.TextStyle.short
        box: discord.ui.TextInput[discord.ui.Modal]
        box = discord.ui.TextInput(custom_id=name, placeholder=hint, style=style, required=False)
        modal.add_item(discord.ui.Label(text=clip(text, 45), component=box))
    modal.stop()
    return modal


def _varied(offers: Sequence[Offer], most: int) -> list[Offer]:
    """Where not all fit, every kind of action gets a place before any gets a second. They keep their order."""
    seen: Counter[tuple[str, str]] = Counter()
    ranks = []
    for offer in offers:
        seen[kind := (offer.action.get("actor", ""), offer.action["type"])] += 1
        ranks.append(seen[kind])
    return [offers[at] for at in sorted(sorted(range(len(offers)), key=ranks.__getitem__)[:most])]


async def _odds(seat: Api) -> list[Json]:
    with suppress(Refused):  # They may be too many to work out.
        return list((await seat.get("/odds"))["odds"])
    return []


def _bare(action: Json) -> Json:
    return action | {"prompt": None}


def _said(odds: Json) -> str:
    figures = ((odds["success"], ""), (odds["down"], " down"))
    return "".join(f" · {_percent(chance)}{what}" for chance, what in figures if chance)


def _percent(chance: float) -> str:
    """Only a certainty is 100%."""
    return f"{chance if chance == 1 else min(max(chance, 0.01), 0.99):.0%}"


def _label(offer: Offer) -> str:
    return clip(one_line(offer.text), MAX_LABEL - len(offer.odds)) + offer.odds
