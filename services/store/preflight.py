"""Checks, made at start, that a Redis which someone else runs is fit to hold fights."""

import logging
import time
from contextlib import suppress
from typing import Any, cast
from urllib.parse import urlsplit

from redis import AuthenticationError, Redis, RedisCluster, RedisError, ResponseError
from redis.exceptions import RedisClusterException

from services.runtime.settings import CannotStart, Settings
from services.store.requirements import DURABLE, OLDEST_REDIS, risks

log = logging.getLogger(__name__)

CONNECT_SECONDS = 5.0
"""Seconds to wait for a Redis that is being started at the same time."""
OPTIONS: dict[str, Any] = {"decode_responses": True, "socket_timeout": 5, "socket_connect_timeout": 5}
Info = dict[str, Any]


def check_redis(url: str, settings: Settings) -> None:
    """Refuses a Redis that cannot work, and warns of one that can lose data."""
    if settings.redis_cluster and not settings.queue_url:
        raise CannotStart("Background jobs cannot run on a cluster. Set FRACAS_QUEUE_URL to a single Redis for them.")
    check_store(url, settings.redis_cluster)
    if settings.queue_url and _meet("FRACAS_QUEUE_URL", settings.queue_url).get("cluster_enabled"):
        raise CannotStart("FRACAS_QUEUE_URL names a cluster, and background jobs need a single Redis.")
    try:
        _warn_of_each_primary(url, settings.redis_cluster)
    except (RedisError, RedisClusterException) as error:
        raise _unusable("FRACAS_REDIS_URL", url, error) from None


def check_store(url: str, cluster: bool) -> None:
    if bool(_meet("FRACAS_REDIS_URL", url).get("cluster_enabled", cluster)) != cluster:
        verb, value = ("is not", "false") if cluster else ("is", "true")
        raise CannotStart(f"The Redis at {shown(url)} {verb} part of a cluster. Set FRACAS_REDIS_CLUSTER={value}.")


def _meet(variable: str, url: str) -> Info:
    info = _wait_for(variable, url)
    version = str(info.get("redis_version", OLDEST_REDIS))
    if int(version.split(".")[0]) < OLDEST_REDIS:
        raise CannotStart(f"The Redis at {shown(url)} is version {version}. Fracas needs {OLDEST_REDIS} or later.")
    return info


def _wait_for(variable: str, url: str) -> Info:
    deadline = time.monotonic() + CONNECT_SECONDS
    while True:
        try:
            with Redis.from_url(url, **OPTIONS) as client:
                if not (info := _info(client)).get("loading"):
                    _probe(client, info)
                    return info
            deadline = time.monotonic() + CONNECT_SECONDS  # Loading a large file takes as long as it takes.
        except (AuthenticationError, ResponseError, TypeError, ValueError) as error:  # The last two: a URL's options.
            raise _unusable(variable, url, error) from None
        except RedisError as error:
            if time.monotonic() > deadline:
                raise _unusable(variable, url, error) from None
        time.sleep(0.1)


def _probe(client: Redis, info: Info) -> None:
    client.ping()
    if info.get("cluster_enabled") and cast(Info, client.cluster("INFO"))["cluster_state"] != "ok":
        raise RedisError("its cluster is down, or has not been formed yet.")


def _warn_of_each_primary(url: str, cluster: bool) -> None:
    if not cluster:
        with Redis.from_url(url, **OPTIONS) as client:
            _warn(client, shown(url))
        return
    with RedisCluster.from_url(url, **OPTIONS) as nodes:
        for node in nodes.get_primaries():
            _warn(nodes.get_redis_connection(node), node.name)


def _warn(client: Redis, name: str) -> None:
    config = _config(client)
    if found := risks(config):
        log.warning(f"This Redis can lose acknowledged records: {'; '.join(found)}", extra={"redis": name})
    if hidden := [f"{setting} {safe}" for setting, safe in DURABLE.items() if setting not in config]:
        log.warning(f"This Redis hides its settings. Check that it has: {'; '.join(hidden)}", extra={"redis": name})


def _config(client: Redis) -> dict[str, str]:
    """Hosted services often turn CONFIG off. INFO then still tells half of it."""
    info, config = _info(client), {}
    if "aof_enabled" in info:
        config["appendonly"] = "yes" if info["aof_enabled"] else "no"
    if "maxmemory_policy" in info:
        config["maxmemory-policy"] = info["maxmemory_policy"]
    with suppress(ResponseError):
        for name in DURABLE:
            config |= cast(dict[str, str], client.config_get(name))
    return config


def _info(client: Redis) -> Info:
    try:
        return cast(Info, client.info())
    except ResponseError:
        return {}


def _unusable(variable: str, url: str, error: Exception) -> CannotStart:
    return CannotStart(f"Cannot use the Redis at {shown(url)} ({variable}): {error}")


def shown(url: str) -> str:
    """The URL without its password."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
