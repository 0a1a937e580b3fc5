"""Ties a webhook's cursor to its log. On a cluster the two may be on different nodes, and only one lose its end."""

from collections.abc import Sequence

from events.model import Json
from services.encounters.history import LoadedEncounter
from services.store.log import Log
from services.store.outbox import Cursor


def stamped(reached: Cursor, was: Cursor, records: Sequence[Json], latest: LoadedEncounter) -> Cursor:
    """With the hash of the last record that has gone out, and the time of the log's last record just then."""
    hashes = {record["seq"]: record["hash"] for record in records}
    if hash := hashes.get(reached.sent.seq):
        return reached._replace(hash=hash, time=latest.moment.time)
    return reached._replace(hash=was.hash, time=was.time)


async def in_the_log(log: Log, latest: LoadedEncounter, cursor: Cursor) -> Cursor:
    """The cursor itself, or if it has passed records that are lost, one that stands before those in their place."""
    encounter, head = latest.encounter, latest.moment.seq
    if not cursor.hash:
        return cursor if cursor.seq <= head else Cursor(head)
    if await log.holds(encounter, cursor.sent):
        return cursor
    # Those in their place were written after a failover, and so after all that had been read before it.
    for seq in range(min(cursor.sent.seq - 1, head), 0, -1):
        if (record := await log.record(encounter, seq)) and record["time"] <= cursor.time:
            return Cursor(seq, hash=record["hash"], time=record["time"])
    return Cursor(0)
