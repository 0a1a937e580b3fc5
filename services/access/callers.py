"""Who is calling, which encounters they reach, and what they may declare."""

import asyncio
import base64
import hashlib
import hmac
import secrets
from typing import NamedTuple

from cachetools import TTLCache

from events.actions import Action, Deed
from events.notices import Notice
from events.record import Author, Role
from projections.fold.moment import Moment
from projections.views.viewer import Viewer
from rules.permissions import may_declare, reserved_field
from services.runtime.problems import Problem
from services.store import keys
from services.store.encounter import Encounter
from services.store.grants import ApiKey, Grants, Seat

SEAT, KEY = "frs", "frk"
SEE_EVERYTHING: tuple[Role, ...] = ("gm", "auditor")
KEY_READ_SECONDS = 0.1
"""A busy key's requests share one read of it for this long. A revocation waits as long before it is confirmed."""


class Caller(NamedTuple):
    """The admin, an API key, a seat, or the clock."""

    author: Author
    seat: Seat | None = None
    seen_at: int | None = None
    """For a seat that was remembered and not read again: its encounter's revision then."""

    @property
    def id(self) -> str:
        return self.author["seat"]

    @property
    def role(self) -> Role:
        return self.seat.role if self.seat else "gm"

    @property
    def viewer(self) -> Viewer:
        sees_less = self.seat and self.seat.role not in SEE_EVERYTHING
        return Viewer(self.id, frozenset(self.seat.combatants) if self.seat and sees_less else None)


ADMIN = Caller({"seat": "admin", "role": "gm", "label": None})
CLOCK = Caller({"seat": "clock", "role": "clock", "label": None})
BOT: Author = {"seat": "bot", "role": "bot", "label": None}
"""The author of what a sheet's bot does by itself. In an autoplay, the seat is that of the GM who asked."""


def caller_for(grant: ApiKey | Seat) -> Caller:
    if isinstance(grant, Seat):
        return Caller({"seat": grant.id, "role": grant.role, "label": grant.label}, grant)
    return Caller({"seat": grant.id, "role": "gm", "label": grant.label})


class Reseated(Exception):
    """A remembered caller's seat may have changed."""


def holder_of(seat: Seat, encounter: Encounter) -> str:
    """The encounter whose copy of a seat says whether it reaches this one. A GM's or an auditor's covers forks."""
    if seat.role not in SEE_EVERYTHING:
        return encounter.id
    return seat.encounter if encounter.descends_from(seat.encounter) else encounter.root


class Access:
    def __init__(self, grants: Grants, admin_token: str) -> None:
        self._grants, self._admin_hash = grants, token_hash(admin_token)
        self._key_reads: TTLCache[str, asyncio.Task[ApiKey | None]] = TTLCache(1000, KEY_READ_SECONDS)

    async def identify(self, token: str) -> Caller:
        hashed = token_hash(token)
        if hmac.compare_digest(hashed, self._admin_hash):
            return ADMIN
        grant = await self._named_by(token)
        if not grant or not hmac.compare_digest(hashed, grant.token_hash):
            raise Problem("unauthorized", "This token is not known here. Ask the GM, or whoever runs Fracas, for one.")
        if grant.revoked_at:
            raise Problem("unauthorized", "This token has been revoked.")
        return caller_for(grant)

    async def at(self, caller: Caller, encounter: Encounter) -> Caller | None:
        """The caller with the combatants and the label that they have there. None if they do not reach it."""
        if not (seat := caller.seat):
            return caller if caller.id in (ADMIN.id, encounter.owner) else None
        if (holder := holder_of(seat, encounter)) == seat.encounter:
            return caller
        if not (copy := await self._grants.seat(holder, seat.id)) or copy.revoked_at:
            return None
        home = copy.carried_from
        first = seat if home == seat.encounter else await self._grants.seat(home, seat.id) if home else copy
        return caller_for(copy.but(label=first.label)) if first and not first.revoked_at else None

    async def reaches(self, caller: Caller, encounter: Encounter) -> bool:
        return bool(await self.at(caller, encounter))

    async def revoke_key(self, id: str, by: Author, time: str) -> bool:
        """False if there is no such key. Once this returns, no process admits it."""
        if found := await self._grants.revoke_key(id, by, time):
            await asyncio.sleep(KEY_READ_SECONDS * 1.1)  # Timers are coarse, and may fire a little early.
        return found

    async def _named_by(self, token: str) -> ApiKey | Seat | None:
        match token.split("_"):
            case [kind, encounter, seat, _] if kind == SEAT and keys.is_id(encounter) and keys.is_id(seat):
                found = await self._grants.seat(encounter, seat)
                return found if found and found.encounter == encounter else None
            case [kind, key, _] if kind == KEY and keys.is_id(key):
                if not (read := self._key_reads.get(key)):  # Timed from before the read, however slow that is.
                    read = self._key_reads[key] = asyncio.create_task(self._grants.key(key))
                return await asyncio.shield(read)
        return None


def check_rights(caller: Caller, action: Action, moment: Moment) -> None:
    """Refuses what this seat may not declare: what its role may not, or what is not its own combatants'."""
    if not caller.seat or caller.role == "gm":
        return
    own = caller.seat.combatants
    if not may_declare(caller.role, type(action)):
        raise Problem("forbidden", f"Only a GM may `{action.type}`.")
    assert isinstance(action, Deed | Notice)
    if action.actor not in own:
        raise Problem("forbidden", f"This seat acts for {', '.join(own) or 'nobody'}, and no one else.")
    if any(key.rpartition(".")[0] not in ("", *own) for key in action.rolls or ()):
        raise Problem("forbidden", "Only a GM may give another combatant's roll.")
    if name := reserved_field(caller.role, moment.setting.dice, action):
        when = "With the server's dice, only" if name in action.gm_judges else "Only"
        raise Problem("forbidden", f"{when} a GM may give `{name}`.")


def token_hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def new_nonce() -> str:
    return secrets.token_hex(32)


def derive_secret(granter_token: str, nonce: str) -> str:
    """A secret that a retry can be given again, though it is never stored.

    A receipt keeps the random nonce. Without the granter's own token, which is not stored either, it is worthless.
    """
    return base64.b32encode(hmac.digest(granter_token.encode(), nonce.encode(), "sha256")[:20]).decode().lower()


def seat_token(encounter: str, seat: str, secret: str) -> str:
    return f"{SEAT}_{encounter}_{seat}_{secret}"


def key_token(key: str, secret: str) -> str:
    return f"{KEY}_{key}_{secret}"
