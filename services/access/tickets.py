"""Tickets, which open one encounter's stream for an EventSource, since that cannot send a header.

A ticket names its holder and its expiry, and is signed with the hash of the holder's token. So nothing is stored,
any API process can check it, and it is worth nothing once its holder is revoked.
"""

import hmac
import re
import time

from services.access.callers import ADMIN, Caller, caller_for, token_hash
from services.runtime.problems import Problem
from services.store import keys
from services.store.grants import Grants

LIFETIME = 300
"""Seconds in which it can open a stream. A stream that is open outlives it."""

_TICKET = re.compile(r"frt_(?P<holder>[a-z0-9-]+)_(?P<expires>[0-9]{1,12})_[0-9a-f]{32}")


def ticket_for(caller: Caller, token: str, encounter: str, expires: int) -> str:
    holder = f"{caller.seat.encounter}-{caller.id}" if caller.seat else caller.id
    return _signed(holder, token_hash(token), encounter, expires)


class Tickets:
    def __init__(self, grants: Grants, admin_token: str) -> None:
        self._grants, self._admin_hash = grants, token_hash(admin_token)

    async def holder(self, ticket: str, encounter: str) -> Caller:
        if parts := _TICKET.fullmatch(ticket):
            holder, expires = parts["holder"], int(parts["expires"])
            found = await self._find(holder)
            if found and hmac.compare_digest(ticket, _signed(holder, found[1], encounter, expires)):
                if time.time() > expires:
                    raise Problem("ticket_expired", "This ticket has expired. Get another, and resume with `after`.")
                return found[0]
        raise Problem("unauthorized", "This is not a ticket to this encounter, or its seat has been revoked.")

    async def _find(self, holder: str) -> tuple[Caller, str] | None:
        """The holder and the hash of their token, unless they are revoked."""
        if holder == ADMIN.id:
            return ADMIN, self._admin_hash
        origin, _, id = holder.rpartition("-")
        if not keys.is_id(origin or id):
            return None
        grant = await (self._grants.seat(origin, id) if origin else self._grants.key(id))
        if not grant or grant.revoked_at:
            return None
        caller = caller_for(grant)
        # Revoking a seat does not change a fork's copy of it, so only the original counts here.
        return None if caller.seat and caller.seat.encounter != origin else (caller, grant.token_hash)


def _signed(holder: str, key: str, encounter: str, expires: int) -> str:
    claim = f"frt_{holder}_{expires}"
    return f"{claim}_{hmac.digest(key.encode(), f'{claim} {encounter}'.encode(), 'sha256')[:16].hex()}"
