"""Which keys a backup holds. It goes by names alone, so a new kind of key is kept unless it is listed here."""

import re
from collections.abc import AsyncIterator
from typing import NamedTuple

from services.store import keys
from services.store.database import Database
from services.store.jobs import QUEUE

_NAME = re.compile(r"fracas:\{(?P<partition>[0-9a-f]{2})\}:(?P<first>[^:]*):?(?P<rest>.*)", re.DOTALL)
_DISPOSABLE_PARTS: tuple[keys.Part, ...] = ("snapshots", "snapshot_parts", "projection", "hp_history")
_DISPOSABLE_PARTITION_PARTS: tuple[keys.PartitionPart, ...] = ("list", "parked", "rebuild", "rebuilding")
_BOOKKEEPING = (keys.LAYOUT, keys.PROJECTIONS_VERSION, keys.RESTORING, QUEUE)


class Name(NamedTuple):
    key: str
    partition: str | None = None
    encounter: str | None = None


def lasting(key: str) -> Name | None:
    """None for a key that the workers can make again."""
    if not (parts := _NAME.fullmatch(key)):
        return None if key in _BOOKKEEPING or key.startswith(f"{QUEUE}:") else Name(key)
    if keys.is_id(parts["first"]):
        return None if parts["rest"] in _DISPOSABLE_PARTS else Name(key, parts["partition"], parts["first"])
    return None if parts["first"] in _DISPOSABLE_PARTITION_PARTS else Name(key, parts["partition"])


async def lasting_keys(db: Database) -> AsyncIterator[Name]:
    """The keys that a backup holds, in no order, and perhaps more than once."""
    async for key in db.client.scan_iter(match="fracas:*", count=1000):
        if name := lasting(key.decode()):
            yield name
