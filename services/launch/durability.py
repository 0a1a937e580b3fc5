"""The settings under which Redis never loses a write that it has acknowledged."""

from collections.abc import Mapping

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
