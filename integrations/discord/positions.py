"""A failover or a restore can lose the end of a log. Only a hash tells those records from the next ones."""

from integrations.discord.api import Api, Json

MARK = 6
"""How much of a hash is kept. A `custom_id` has little room."""


def mark_of(record: Json) -> str:
    """The start of the hash of a record, or of a view."""
    return str(record["hash"][:MARK])


async def is_in_log(seat: Api, view: Json, seq: int, mark: str) -> bool:
    """What an earlier release posted has no mark, and only its seq can be checked."""
    if seq > view["seq"] or not mark:
        return bool(seq <= view["seq"])
    found = [view] if seq == view["seq"] else (await seat.get("/log", after=seq - 1, limit=1, spans=True))["records"]
    return any(mark_of(record) == mark for record in found)
