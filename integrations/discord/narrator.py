"""Keeps a channel up to date with its fight: the narration, the pinned board, and the call on whoever is awaited."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import aclosing, suppress
from typing import Any

import discord

from integrations.discord.api import Api, Json, Refused, Unreachable
from integrations.discord.board import in_one_message, standing
from integrations.discord.calls import call_for
from integrations.discord.narration import Line, Place, fitting, lines_after, place_in, post
from integrations.discord.offers import Click, buttons
from integrations.discord.positions import is_in_log, mark_of
from integrations.discord.table import Table
from integrations.discord.text import BLOCKED, digest, escape

log = logging.getLogger(__name__)

FIRST_WAIT, LONGEST_WAIT = 0.25, 30
PAGE = 100
UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, EDITED_TOO_OFTEN = 10003, 10008, 30046
OUTAGE = "Fracas is not answering. Nothing that it accepted is lost, and the fight goes on here when it is back."
LOST = "**Fracas has lost its last records.** Of what was told after record {}, only what is told again counts."
CENSORED = "*Discord would not post these words. They are in the log.*"


class Narrator:
    def __init__(self, client: discord.Client, table: Table) -> None:
        self.table, self._client = table, client
        self.trouble: str | None = None
        """Why the channel is behind, for private replies, which need no permission."""
        self._channel = client.get_partial_messageable(table.channel)
        self._told: Place | None = None
        """None while only the channel knows: at first, and after a post that may or may not have arrived."""
        self._board: discord.Message | None = None
        self._call: discord.Message | None = None
        self._notice: discord.Message | None = None
        self._pinned: int | None = None
        """The board that it last tried to pin."""
        self._updating = asyncio.Lock()

    async def follow(self) -> bool:
        """Until the fight is closed and told, or it or its channel is gone. Gives whether the fight still exists."""
        wait = FIRST_WAIT
        while True:
            try:
                view = await self.update()
                wait = FIRST_WAIT
                if view["state"]["status"] == "closed":
                    return True
                await self._listen(view)
            except Exception as error:
                facts = {"encounter": self.table.id, "error": repr(error)}
                log.warning("A channel is behind its fight", extra=facts, exc_info=not _is_foreseen(error))
                if isinstance(error, discord.NotFound) and error.code == UNKNOWN_CHANNEL:
                    return True
                if isinstance(error, Refused) and error.code == "not_found":
                    await self._announce("This fight has been deleted. Begin another with /fight.")
                    return False
                if isinstance(error, Refused | Unreachable) and wait > FIRST_WAIT and not self._notice:
                    await self._announce(OUTAGE)
            await asyncio.sleep(wait)
            wait = min(2 * wait, LONGEST_WAIT)

    async def update(self) -> Json:
        """Does whatever the channel lacks, so it is safe at any time. Gives the view that it showed."""
        async with self._updating:
            try:
                view = await self._update()
            except Exception as error:
                self._told = None
                if isinstance(error, discord.HTTPException):
                    self.trouble = f"Discord refuses my posts here ({error.text}). They will follow when it takes them."
                raise
            self.trouble = None
            return view

    async def _listen(self, shown: Json) -> None:
        """Records that come during one update share the next."""
        async with aclosing((await self.table.public()).records_after(shown)) as records:
            async for record in records:
                if record["seq"] >= shown["seq"] and record["hash"] != shown["hash"]:
                    shown = await self.update()

    async def _update(self) -> Json:
        public = await self.table.public()
        view: Json = await public.get()
        players = await self.table.players()
        told = self._told or await self._recall(public, view)
        await _remove(self._notice)
        self._notice = None
        self._told = await self._narrate(public, told, view)
        try:
            await self._call_on(view, players)
        except Refused as refusal:
            if refusal.code != "stale_seq":  # If it is, the next record brings another update.
                raise
        await self._show_board(view, players)
        return view

    async def _recall(self, public: Api, view: Json) -> Place:
        """Finds the bot's own messages. The board's seq counts too, in case the last post has been deleted."""
        await check_readable(self._channel)
        told = None
        async for pinned in self._channel.pins(limit=None):
            self._board = pinned if self._click(pinned, "status") else self._board
        async for message in self._channel.history(limit=None):
            if message.id < self.table.since or (told and self._board):
                break
            if self._click(message, "status"):
                self._board = self._board or message
            elif message.author == self._client.user and not told:
                told = place_in(self.table.id, message.content)
                self._notice = message if message.content == OUTAGE else self._notice
                if self._click(message) and not (self._call and self._call.id > message.id):
                    self._call = message
        shown = self._board and self._click(self._board)
        told = told or Place(0)
        if shown and shown.seq > told.whole and await is_in_log(public, view, shown.seq, shown.mark):
            return Place(shown.seq, mark=shown.mark)
        return told

    async def _narrate(self, public: Api, told: Place, view: Json) -> Place:
        while True:
            limit = min(PAGE, view["seq"] - told.whole)
            page = await public.get("/log", after=told.whole, limit=limit, spans=True) if limit > 0 else {"records": []}
            if not await is_in_log(public, view, told.seq, told.mark):  # Asked last, so that the page goes on from it.
                told = await self._go_back(public, view, told)
                continue
            if not (records := page["records"]):
                return told
            lines = lines_after(told, records)
            while lines:
                told = await self._post(fitting(self.table.id, lines))
                lines = [line for line in lines if line.place > told]
            told = Place(records[-1]["seq"], mark=mark_of(records[-1]))
            if told.seq == view["seq"]:
                return told

    async def _go_back(self, public: Api, view: Json, lost: Place) -> Place:
        """Says that records were lost. That post repeats the last footer that is still true, so it is said once."""
        sound = Place(0)
        async for message in self._channel.history(limit=None):
            if message.id < self.table.since:
                break
            place = message.author == self._client.user and place_in(self.table.id, message.content)
            if place and await is_in_log(public, view, place.seq, place.mark):
                sound = place
                break
        return await self._post([Line(sound, LOST.format(sound.seq))], occasion=lost.mark)

    async def _post(self, lines: Sequence[Line], occasion: str = "") -> Place:
        """Posts these lines, or some of the first, and gives how far that got."""
        content = post(self.table.id, lines)
        nonce = digest(content + occasion)  # Discord drops a repeat.
        try:
            await self._channel.send(content, suppress_embeds=True, nonce=nonce)
        except discord.HTTPException as error:
            if error.code not in BLOCKED or lines[0].text.endswith(CENSORED):
                raise
            place = lines[0].place
            return await self._post(lines[: len(lines) // 2] or [Line(place, f"`{place.seq}` {CENSORED}")])
        return lines[-1].place

    async def _call_on(self, view: Json, players: list[Json]) -> None:
        """The call is always below the narration. One that asks the same as the last makes no sound."""
        last = self._call
        if view["state"]["status"] == "closed":
            self._call = None
        else:
            call = await call_for(self.table, view, players)
            is_same = last is not None and last.content == call.content
            if last and is_same and _ids(last) == [getattr(item, "custom_id", "") for item in call.buttons.children]:
                return
            mentions = discord.AllowedMentions(users=[discord.Object(id) for id in call.pings])
            options: Json = {"allowed_mentions": mentions, "silent": is_same, "suppress_embeds": True}
            nameless = " ".join(["Waiting.", *(f"<@{id}>" for id in call.pings)])
            try:
                self._call = await self._channel.send(call.content, view=call.buttons, **options)
            except discord.HTTPException as error:
                if error.code not in BLOCKED:
                    raise
                bare = buttons(view, [], more=True)
                self._call = await self._channel.send(nameless, view=bare, **options)
        await _remove(last)

    async def _show_board(self, view: Json, players: list[Json]) -> None:
        content = in_one_message(standing(self.table, view, players))
        click = Click.at("status", view)
        try:
            board = await self._put_board(content, click)
        except discord.HTTPException as error:
            if error.code not in BLOCKED:
                raise
            board = await self._put_board(CENSORED, click)
        if not board.pinned and self._pinned != board.id and view["state"]["status"] != "closed":
            await self._pin(board)
            self._pinned = board.id

    async def _put_board(self, content: str, click: Click) -> discord.Message:
        if self._board and (self._board.content, self._click(self._board)) == (content, click):
            return self._board
        button = discord.ui.View(timeout=None).add_item(discord.ui.Button(label="My view", custom_id=str(click)))
        button.stop()
        if self._board:
            try:
                self._board = await self._board.edit(content=content, view=button, suppress=True)
                return self._board
            except discord.HTTPException as error:
                if error.code not in (UNKNOWN_MESSAGE, EDITED_TOO_OFTEN):
                    raise
            await _remove(self._board)
        self._board = None
        self._board = await self._channel.send(content, view=button, suppress_embeds=True)
        return self._board

    async def _pin(self, board: discord.Message) -> None:
        """In place of an earlier fight's. Without the permission, or room for a pin, the fight goes on."""
        try:
            for earlier in [each async for each in self._channel.pins() if each.author == self._client.user]:
                if any(id.startswith("status:") for id in _ids(earlier)):
                    await earlier.unpin()
            await board.pin()
        except discord.HTTPException as error:
            if error.status >= 500:
                raise
            await self._channel.send(f"I could not pin the board ({escape(error.text)}). /status shows the same.")

    async def _announce(self, notice: str) -> None:
        try:
            self._notice = await self._channel.send(notice)
        except Exception as error:  # Discord may be out of reach too.
            log.warning("Could not tell a channel", extra={"encounter": self.table.id, "error": repr(error)})

    def _click(self, message: discord.Message, verb: str | None = None) -> Click | None:
        """What its first button holds, if the bot posted it for this fight."""
        if message.author != self._client.user or not (ids := _ids(message)):
            return None
        click = Click.read(ids[0])
        return click if click.fight == self.table.id and verb in (None, click.verb) else None


async def check_readable(channel: discord.PartialMessageable) -> None:
    """Discord lists no messages to a bot that may not read them, as if there were none. Asked for one, it refuses."""
    with suppress(discord.NotFound):
        await channel.fetch_message(channel.id)


def _ids(message: discord.Message) -> list[str]:
    rows: list[Any] = message.components
    return [item.custom_id for row in rows for item in row.children]


def _is_foreseen(error: Exception) -> bool:
    return isinstance(error, Refused | Unreachable | discord.HTTPException | OSError)


async def _remove(message: discord.Message | None) -> None:
    if message:
        with suppress(discord.NotFound):
            await message.delete()
