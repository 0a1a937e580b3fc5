"""Connections to a single Redis, and the address of any.

redis-py's connection is overridden where its asyncio client has no option:
- It packs commands in Python, at a tenth of an action's cost, where hiredis can do it.
- Under uvloop, a write to a connection that has just closed raises `RuntimeError`, which callers would take for a bug.
- A primary that is demoted keeps its connections open, though its address now leads to another server.
"""

from collections import Counter
from typing import Any
from urllib.parse import parse_qs, urlencode

from redis.asyncio import Redis
from redis.connection import HiredisRespSerializer
from redis.exceptions import ConnectionError, ReadOnlyError

REDIS_TIMEOUT = 10.0
_IGNORED = {
    *("protocol", "decode_responses", "encoding", "encoding_errors"),  # They change what replies look like.
    *("socket_timeout", "timeout", "max_connections"),  # They break off blocking reads, or leave no connection free.
    *("retry_on_timeout", "retry_on_error"),  # They hide a failover.
}
"""Options that a URL may have because it is shared with other programs."""

_demotions: Counter[str] = Counter()
"""How often each address has turned out to lead to a replica. Connections that only read would never find out."""


def address(url: str) -> str:
    """The URL as redis-py must be given it. Left alone, it takes a certificate for any name."""
    place, _, query = url.partition("#")[0].partition("?")
    # Of an option that is repeated, redis-py takes the first.
    options = {name: values[0] for name, values in parse_qs(query).items() if name not in _IGNORED}
    if place.startswith("rediss://") and options.get("ssl_cert_reqs") != "none":
        options.setdefault("ssl_check_hostname", "true")
    return f"{place}?{urlencode(options)}" if options else place


def single_redis(url: str, *, timed: bool = True) -> Any:
    """With `timed=False` the caller must set a timeout: redis-py's costs a task and a timer for each command."""
    timeouts = {"socket_timeout": REDIS_TIMEOUT if timed else None, "socket_connect_timeout": REDIS_TIMEOUT}
    client = Redis.from_url(address(url), **timeouts)  # type: ignore[arg-type]
    pool: Any = client.connection_pool
    serializer: Any = HiredisRespSerializer()

    class Connection(pool.connection_class):  # type: ignore[misc]
        pack_command = serializer.pack
        demotions = 0

        async def connect(self) -> None:
            """The pool calls this each time that it hands the connection out."""
            if self.demotions != _demotions[url]:
                self.demotions = _demotions[url]
                await self.disconnect(nowait=True)
            await super().connect()

        async def send_packed_command(self, *args: Any, **named: Any) -> None:
            try:
                await super().send_packed_command(*args, **named)
            except RuntimeError as error:
                raise ConnectionError(str(error)) from error

        async def read_response(self, *args: Any, **named: Any) -> Any:
            try:
                return await super().read_response(*args, **named)
            except ReadOnlyError:
                _demotions[url] = max(_demotions[url], self.demotions + 1)
                raise

    pool.connection_class = Connection
    return client
