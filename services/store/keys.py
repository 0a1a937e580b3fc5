"""The name of every Redis key.

Each key carries its partition as a hash tag. A family of forks lives in one partition, which its ids begin with, and so
do its sequels. So every script touches one slot of a Redis Cluster.
"""

import base64
import re
import secrets
from typing import Literal, get_args

LAYOUT = "fracas:layout"
PROJECTIONS_VERSION = "fracas:projections_version"
SIMULATION_QUEUE = "fracas:simulation_queue"
RESTORING = "fracas:restoring"

Part = Literal[
    "head",
    "log",
    "marks",
    "snapshots",
    "receipts",
    "seats",
    "family",
    "family_bytes",
    "snapshot_parts",
    "projection",
    "hp_history",
    "webhooks",
    "simulations",
    "simulation_progress",
    "trashed_head",
    "trashed_seats",
]
"""The keys of one encounter. Purging it deletes each of these."""

PartitionPart = Literal[
    "feed",
    "encounters",
    "receipts",
    "api_keys",
    "list",
    "parked",
    "rebuild",
    "rebuilding",
    "webhooks_due",
    "deadlines",
    "trash",
]
"""The keys of one partition."""

OutboxPart = Literal["state", "cursors", "heads", "owed", "attempts"]
"""The keys of one webhook's outbox."""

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


def partition_key(partition: str, name: PartitionPart) -> str:
    return f"fracas:{{{partition}}}:{name}"


def barrier(beside: str) -> str:
    """A key in the same slot as another. It is written to only for the sake of a write, and never lasts."""
    tagged = re.match(r"fracas:\{(..)\}", beside)
    return f"fracas:{{{tagged[1] if tagged else beside}}}:barrier"


def receipts(scope: str) -> str:
    """The idempotency receipts of an encounter, or of a partition."""
    return of(scope, "receipts") if is_id(scope) else partition_key(scope, "receipts")


def owned_list(partition: str, owner: str) -> str:
    return f"{partition_key(partition, 'list')}:{owner}"


def home_of(scope: str) -> str:
    """The partition of an encounter or an API key. The admin's things are in the first."""
    return partition_of(scope) if is_id(scope) else "00"


def webhooks(scope: str) -> str:
    """The webhooks of an encounter, an API key or the admin. For an encounter it equals `of(scope, "webhooks")`."""
    return f"fracas:{{{home_of(scope)}}}:{scope}:webhooks"


def saved_sheets(owner: str) -> str:
    """The sheets of an API key, or of the admin."""
    return f"fracas:{{{home_of(owner)}}}:{owner}:saved_sheets"


def outbox(webhook: str, part: OutboxPart) -> str:
    return f"fracas:{{{partition_of(webhook)}}}:{webhook}:outbox:{part}"


def followers(encounter: str) -> str:
    """The webhooks that follow an encounter. Not a `Part`: a worker needs it after a deletion, to clear outboxes."""
    return f"fracas:{{{partition_of(encounter)}}}:{encounter}:followers"


def fights(campaign: str) -> str:
    """The root of each family in a campaign that has a sequel, oldest first. Those in the trash are among them."""
    return f"fracas:{{{partition_of(campaign)}}}:{campaign}:fights"


def hosts(campaign: str) -> str:
    """The encounters whose seats a sequel may have taken along. Their `seats` last as long as the campaign does."""
    return f"fracas:{{{partition_of(campaign)}}}:{campaign}:hosts"


def campaign_of(host: str) -> str:
    """The id of a host's campaign. Not a `Part`: a token names its host, which may have been deleted."""
    return f"fracas:{{{partition_of(host)}}}:{host}:campaign"
