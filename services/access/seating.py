"""A seat across a campaign. Each sequel holds a copy with its own combatants; the label and a revocation are shared."""

import asyncio
from collections.abc import AsyncIterator, Collection, Iterable
from contextlib import suppress

from events.record import Author
from services.access.callers import SEE_EVERYTHING
from services.store.encounter import Encounter
from services.store.errors import Gone
from services.store.grants import Grants, Seat
from services.store.log import Log


class Seating:
    def __init__(self, grants: Grants, log: Log) -> None:
        self._grants, self._log = grants, log

    async def listed(self, encounter: str) -> list[Seat]:
        """The seats that the encounter holds, each revoked if it is so anywhere that counts."""
        return await asyncio.gather(*(self.standing(encounter, seat) for seat in await self._grants.seats(encounter)))

    async def for_fork(self, parent: Encounter) -> dict[str, bytes]:
        guests = (seat for seat in await self.listed(parent.id) if seat.role not in SEE_EVERYTHING)
        return _stored(seat.but(carried_from=None) for seat in guests)

    async def for_sequel(self, earlier: Encounter, sequel: str, kept: Collection[str]) -> dict[str, bytes]:
        """Only the seats that reach `earlier`, so that the sequel of a what-if is as private as the what-if."""
        own = [_carried(seat, earlier.id, kept) for seat in await self.listed(earlier.id)]
        above = [seat for segment in earlier.ancestors for seat in await self.listed(segment.encounter)]
        # A fork's GM may not revoke the seats above the fork, and gains no such right through its sequel.
        return _stored([*(seat.but(carried_from=sequel) for seat in above if seat.role in SEE_EVERYTHING), *own])

    async def pass_on(self, encounter: str, seat: Seat) -> None:
        """Gives a new seat to the sequels that there are already."""
        async for sequel, kept in self._onward(encounter, seat.combatants):
            await self._grants.carry_seat(sequel, _carried(seat, encounter, kept))

    async def revoke(self, encounter: str, seat: Seat, by: Author, time: str) -> None:
        await self._grants.revoke_seat(seat.carried_from or encounter, seat.id, by, time)

    async def relabel(self, encounter: str, seat: Seat, label: str | None) -> None:
        await self._grants.change_seat(seat.carried_from or encounter, seat.id, lambda held: held.but(label=label))

    async def reassign(self, encounter: str, seat: Seat, combatants: tuple[str, ...]) -> None:
        """Here, and in each later fight for those who went on to it. What was given there stays."""
        async for sequel, kept in self._onward(encounter, (*seat.combatants, *combatants)):

            def change(held: Seat, kept: Collection[str] = kept) -> Seat:
                gained = [id for id in combatants if id in kept and id not in (*seat.combatants, *held.combatants)]
                stays = [id for id in held.combatants if id in combatants or id not in kept]
                return held.but(combatants=(*stays, *gained))

            await self._grants.change_seat(sequel, seat.id, change)
        await self._grants.change_seat(encounter, seat.id, lambda held: held.but(combatants=combatants))

    async def standing(self, encounter: str, copy: Seat) -> Seat:
        for home in dict.fromkeys((copy.carried_from, copy.encounter)):
            if home and home != encounter and (held := await self._grants.seat(home, copy.id)):
                copy = copy.but(label=held.label) if home == copy.carried_from else copy
                if held.revoked_at and not copy.revoked_at:
                    copy = copy.but(revoked_at=held.revoked_at, revoked_by=held.revoked_by)
        return copy

    async def _onward(self, encounter: str, combatants: Collection[str]) -> AsyncIterator[tuple[str, set[str]]]:
        """Each later fight, with those of these combatants who went on all the way to it."""
        ahead = [(id, set(combatants)) for id in (await self._log.head(encounter)).encounter.next]
        while ahead:
            id, kept = ahead.pop()
            with suppress(Gone):
                sequel = (await self._log.head(id)).encounter
                async for first in self._log.records(sequel, 0, 1):
                    kept.intersection_update(first["action"]["keep"])
                ahead += [(later, set(kept)) for later in sequel.next]
                yield id, kept


def _carried(seat: Seat, earlier: str, kept: Collection[str]) -> Seat:
    combatants = tuple(id for id in seat.combatants if id in kept)
    return seat.but(combatants=combatants, carried_from=seat.carried_from or earlier)


def _stored(seats: Iterable[Seat]) -> dict[str, bytes]:
    return {seat.id: seat.model_dump_json().encode() for seat in seats if not seat.revoked_at}
