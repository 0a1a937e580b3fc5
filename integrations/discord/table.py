"""A fight in a channel, and who sits at it. All of this is read from Fracas, so a restart forgets nothing."""

import asyncio
import re
from dataclasses import dataclass, field
from typing import Self

import discord

from integrations.discord.api import Api, Json, Refused
from integrations.discord.text import clip, one_line

Person = discord.User | discord.Member

_HOLDER = re.compile(r"\(Discord (\d+)\)$")


def holder_of(seat: Json) -> int | None:
    """The Discord id that a seat's label ends with. A seat that the bot did not grant has none."""
    found = _HOLDER.search(seat["label"] or "")
    return int(found[1]) if found else None


@dataclass(eq=False)
class Table:
    key: Api
    """The bot's own key, for granting seats. What people read and do goes through a seat."""
    id: str
    channel: int
    gm: int
    since: int
    """The Discord id of the command that began it. None of its messages is older."""
    system: Json
    _tokens: dict[str, str] = field(default_factory=dict, repr=False)
    _claiming: asyncio.Lock = field(default_factory=asyncio.Lock)

    @classmethod
    def of(cls, key: Api, id: str, meta: Json, system: Json) -> Self:
        channel, gm, since = (int(meta[f"discord_{name}"]) for name in ("channel", "gm", "since"))
        return cls(key.at(id), id, channel, gm, since, system)

    @staticmethod
    def meta(interaction: discord.Interaction) -> Json:
        """What an encounter keeps, so that its table can be found again."""
        ids = {"channel": interaction.channel_id, "gm": interaction.user.id, "since": interaction.id}
        return {f"discord_{name}": str(id) for name, id in ids.items()}

    async def is_open(self) -> bool:
        """Neither closed nor deleted."""
        try:
            return bool((await self.key.get())["state"]["status"] != "closed")
        except Refused as refusal:
            if refusal.code != "not_found":
                raise
            return False

    async def public(self) -> Api:
        """A spectator's seat. Whatever it is told may be said in the channel."""
        return await self.through(await self._seat("spectator", self.channel, "The channel"))

    async def seated(self, person: Person) -> Api:
        """The GM's seat, a player's, or for anyone else the channel's."""
        if person.id == self.gm:
            return await self.through(await self._seat("gm", person.id, person.name))
        seat = next((seat for seat in await self.players() if holder_of(seat) == person.id), None)
        return await (self.through(seat) if seat else self.public())

    async def acting(self, person: Person) -> Api:
        playing = (holder_of(seat) for seat in await self.players() if seat["combatants"])
        if person.id != self.gm and person.id not in playing:
            raise Refused("You play nobody in this fight. Take a combatant with /claim.")
        return await self.seated(person)

    async def players(self) -> list[Json]:
        """Those who play from the console too."""
        return [seat for seat in await _seats(self.key) if seat["role"] == "player" and not seat["revoked_at"]]

    async def give(self, combatant: str, person: Person, *, overrule: bool) -> None:
        async with self._claiming:
            others = [seat for seat in await self._playing(combatant) if holder_of(seat) != person.id]
            if others and not overrule:
                raise Refused("Someone else plays them. The GM can hand them over, with /claim and your name.")
            for seat in others:
                await self._take(combatant, seat)
            seat = await self._seat("player", person.id, person.name)
            await self._change(seat, combatants=[*dict.fromkeys([*seat["combatants"], combatant])])

    async def release(self, combatant: str, person: Person) -> None:
        async with self._claiming:
            seats = [seat for seat in await self._playing(combatant) if person.id in (self.gm, holder_of(seat))]
            if not seats:
                raise Refused("Nobody has claimed them." if person.id == self.gm else "They are not yours to give up.")
            for seat in seats:
                await self._take(combatant, seat)

    async def through(self, seat: Json) -> Api:
        """Fracas shows a token only to whoever grants it, and shows it again to a retry. So this grants it again."""
        if seat["id"] not in self._tokens:
            home = self.key.at(seat["encounter"])  # An earlier fight, if this is a sequel.
            alike = _alike(await _seats(home), seat["encounter"], seat["role"], holder_of(seat))
            number = [each["id"] for each in alike].index(seat["id"])
            await self._grant(home, seat["role"], holder_of(seat), number)
        if seat["id"] not in self._tokens:
            raise Refused("That seat has a Discord id in its label, but the bot did not grant it. Revoke it.")
        return self.key.using(self._tokens[seat["id"]])

    async def _seat(self, role: str, holder: int, name: str) -> Json:
        seats = await _seats(self.key)
        for seat in seats:
            if (seat["role"], holder_of(seat), seat["revoked_at"]) == (role, holder, None):
                return seat
        seat = await self._grant(self.key, role, holder, len(_alike(seats, self.id, role, holder)))
        return await self._change(seat, label=f"{clip(one_line(name), 100)} (Discord {holder})")

    async def _grant(self, fight: Api, role: str, holder: int | None, number: int) -> Json:
        """`number` counts the holder's revoked seats. A retry must have the same body, so the label comes after."""
        seat: Json = await fight.post("/seats", {"role": role}, f"discord-{role}-{holder}-{number}")
        self._tokens[seat["id"]] = seat["token"]
        return seat

    async def _playing(self, combatant: str) -> list[Json]:
        return [seat for seat in await self.players() if combatant in seat["combatants"]]

    async def _take(self, combatant: str, seat: Json) -> None:
        await self._change(seat, combatants=[id for id in seat["combatants"] if id != combatant])

    async def _change(self, seat: Json, **changes: object) -> Json:
        changed: Json = (await self.key.request("PATCH", f"/seats/{seat['id']}", json=changes)).json()
        return changed


async def _seats(fight: Api) -> list[Json]:
    seats: list[Json] = (await fight.get("/seats"))["seats"]
    return seats


def _alike(seats: list[Json], fight: str, role: str, holder: int | None) -> list[Json]:
    """The seats in this role that the holder was granted at this fight, oldest first."""
    return [seat for seat in seats if (seat["encounter"], seat["role"], holder_of(seat)) == (fight, role, holder)]
