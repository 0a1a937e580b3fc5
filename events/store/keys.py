"""The name of every Redis key.

Each key carries its partition as a hash tag. A family of forks lives in one partition, which its ids begin with, so
every script touches one slot of a Redis Cluster.
"""

import base64
import re
import secrets
from typing import Literal, get_args

LAYOUT = "fracas:layout"
PROJECTIONS_VERSION = "fracas:projections_version"
RESTORING = "fracas:restoring"

Part = Literal["head", "log", "marks", "snapshots", "receipts", "seats", "family", "projection", "hp_history"]
"""What one encounter has. Deleting it deletes each of these."""

Shelf = Literal["feed", "encounters", "receipts", "api_keys", "list", "parked", "rebuild"]
"""What one partition has."""

_ID = re.compile(r"[0-9a-f]{2}[a-z2-7]{14}")


def new_id(partition: str) -> str:
    return partition + base64.b32encode(secrets.token_bytes(10)).decode()[:14].lower()


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def partition_of(id: str) -> str:
    return id[:2]


def of(encounter: str, part: Part) -> str:
    return f"fracas:{{{encounter[:2]}}}:{encounter}:{part}"


def all_of(encounter: str) -> list[str]:
    return [of(encounter, part) for part in get_args(Part)]


def shelf(partition: str, name: Shelf) -> str:
    return f"fracas:{{{partition}}}:{name}"


def owned_list(partition: str, owner: str) -> str:
    return f"{shelf(partition, 'list')}:{owner}"
