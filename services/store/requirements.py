"""What Fracas needs of a Redis: its version, and the settings under which it never loses an acknowledged write."""

from collections.abc import Mapping

OLDEST_REDIS = 7
DURABLE = {
    "appendonly": "yes",
    "appendfsync": "always",
    "no-appendfsync-on-rewrite": "no",
    "maxmemory-policy": "noeviction",
}


def risks(config: Mapping[str, str]) -> list[str]:
    """Names each known setting that can lose data, with its safe value."""
    return [
        f"{name} is {config[name]} (should be {safe})"
        for name, safe in DURABLE.items()
        if config.get(name, safe) != safe
    ]
