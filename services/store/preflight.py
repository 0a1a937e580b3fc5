"""Checks, made at start, that a Redis which someone else runs is fit to hold fights."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, cast
from urllib.parse import urlsplit

from redis import AuthenticationError, Redis, RedisError, ResponseError
from redis.exceptions import NoPermissionError, ReadOnlyError

from services.runtime.settings import CannotStart, Settings
from services.store import keys
from services.store.connections import address, single_redis
from services.store.jobs import KEY_SAMPLES
from services.store.requirements import DURABLE, OLDEST_REDIS, risks

log = logging.getLogger(__name__)

CONNECT_SECONDS = 5.0
"""Seconds to wait for a Redis that is being started at the same time."""
STORE, QUEUE = "FRACAS_REDIS_URL", "FRACAS_QUEUE_URL"
OPTIONS: dict[str, Any] = {"decode_responses": True, "socket_timeout": 5, "socket_connect_timeout": 5}
Info = dict[str, Any]
_ADVICE = {
    "unexpected keyword": "Take that option out of the URL's query.",
    "mismatch": "Use a name that is in its certificate. To accept any name, add ssl_check_hostname=false to the query.",
    "CERTIFICATE_VERIFY_FAILED": "For an authority of your own, add ssl_ca_certs=FILE to the URL's query.",
}


def check_redis(url: str, settings: Settings) -> None:
    """Refuses a Redis that cannot work, and warns of one that can lose data or does not work just now."""
    if settings.redis_cluster and not settings.queue_url:
        raise CannotStart(f"Background jobs cannot run on a cluster. Set {QUEUE} to a single Redis for them.")
    check_store(url, settings.redis_cluster)
    if settings.queue_url and _meet(QUEUE, settings.queue_url).get("cluster_enabled"):
        raise CannotStart(f"{QUEUE} names a cluster, and background jobs need a single Redis.")
    _check_queue(QUEUE if settings.queue_url else STORE, settings.queue_url or url)
    for primary in _primaries(url) if settings.redis_cluster else [url]:
        with _using(STORE, primary) as client:
            _warn_of_settings(client, shown(primary))
            if not _warn_of_a_replica(client, shown(primary)) and settings.replicas:
                _warn_of_too_few_replicas(client, shown(primary), settings.replicas)


def check_store(url: str, cluster: bool) -> None:
    if bool(_meet(STORE, url).get("cluster_enabled", cluster)) != cluster:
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
            single_redis(url).connection_pool.make_connection()  # The asyncio client knows fewer options.
            with Redis.from_url(address(url), **OPTIONS) as client:
                if not (info := _info(client)).get("loading"):
                    return info | _probe(client, info)
            deadline = time.monotonic() + CONNECT_SECONDS  # Loading a large file takes as long as it takes.
        except (AuthenticationError, ResponseError, TypeError, ValueError) as error:  # The last two: a URL's options.
            raise _unusable(variable, url, error) from None
        except RedisError as error:
            if time.monotonic() > deadline or _advice(error):
                raise _unusable(variable, url, error) from None
        time.sleep(0.1)


def _probe(client: Redis, info: Info) -> Info:
    """Gives what it finds out that INFO, which may be forbidden, would have told."""
    client.ping()
    if info.get("cluster_enabled") and cast(Info, client.cluster("INFO"))["cluster_state"] != "ok":
        raise RedisError("its cluster is down, or has not been formed yet.")
    try:
        # Far apart, so that another node of a cluster has at least one.
        for partition in ("00", "01", "02", "03"):
            client.exists(keys.partition_key(partition, "feed"))
    except ResponseError as error:
        return {"cluster_enabled": 1} if _is_elsewhere(error) else {}
    return {}


def _is_elsewhere(error: ResponseError) -> bool:
    return str(error).startswith("MOVED")


def _check_queue(variable: str, url: str) -> None:
    with _using(variable, url) as client:
        try:
            with client.pipeline() as transaction:
                for key in KEY_SAMPLES:
                    transaction.exists(key)
                transaction.execute()
        except NoPermissionError as error:
            cure = "Allow this user the keys `arq:*` and `fracas:*`, and transactions"
            log.error(f"No webhook, deadline, simulation or rebuild can run. {cure}", extra={"error": error})
        except ResponseError as error:
            raise CannotStart(
                f"The Redis at {shown(url)} ({variable}) refuses a transaction across slots, as a sharded service "
                f"does, so background jobs cannot run on it. Set {QUEUE} to a single Redis for them. It said: {error}"
            ) from None


def _primaries(url: str) -> list[str]:
    parts = urlsplit(url)
    user, at, _ = parts.netloc.rpartition("@")
    with _using(STORE, url) as client:
        slots: Any = client.cluster("SLOTS")
    nodes = dict.fromkeys((str(host or parts.hostname), port) for _, _, (host, port, *_), *_ in slots)
    places = (f"[{host}]:{port}" if ":" in host else f"{host}:{port}" for host, port in nodes)
    return [parts._replace(netloc=f"{user}{at}{place}").geturl() for place in places]


def _warn_of_settings(client: Redis, name: str) -> None:
    config = _config(client)
    if found := risks(config):
        log.warning(f"This Redis can lose acknowledged records: {'; '.join(found)}", extra={"redis": name})
    if hidden := [f"{setting} {safe}" for setting, safe in DURABLE.items() if setting not in config]:
        log.warning(f"This Redis hides its settings. Check that it has: {'; '.join(hidden)}", extra={"redis": name})


def _warn_of_a_replica(client: Redis, name: str) -> bool:
    try:
        client.delete(keys.barrier(keys.LAYOUT))
    except ReadOnlyError:
        log.warning("This Redis is a replica. Nothing can be written until it is promoted", extra={"redis": name})
        return True
    except ResponseError as error:
        if not _is_elsewhere(error):
            log.warning("This Redis takes no writes", extra={"redis": name, "error": error})
    return False


def _warn_of_too_few_replicas(client: Redis, name: str, wanted: int) -> None:
    if (have := cast(int, client.wait(0, 1))) < wanted:
        told = f"FRACAS_REPLICAS is {wanted}, and this Redis has {have}. No write is acknowledged until it has enough"
        log.warning(told, extra={"redis": name})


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


@contextmanager
def _using(variable: str, url: str) -> Iterator[Redis]:
    try:
        with Redis.from_url(address(url), **OPTIONS) as client:
            yield client
    except RedisError as error:
        raise _unusable(variable, url, error) from None


def _unusable(variable: str, url: str, error: Exception) -> CannotStart:
    return CannotStart(f"Cannot use the Redis at {shown(url)} ({variable}): {with_advice(error)}")


def with_advice(error: Exception) -> str:
    return f"{error} {_advice(error)}".rstrip()


def _advice(error: Exception) -> str:
    return next((advice for sign, advice in _ADVICE.items() if sign in str(error)), "")


def shown(url: str) -> str:
    """The URL without its password."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
