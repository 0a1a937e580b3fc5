"""Prometheus metrics. Every label takes its values from a closed list, so no caller can make them grow."""

import asyncio
import time
from functools import cache
from http import HTTPMethod, HTTPStatus

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest
from prometheus_client.metrics import disable_created_metrics
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from services.core import Core
from services.runtime.problems import STATUS
from services.store.errors import RedisError

SCRAPE_SECONDS = 3.0
"""Seconds that a scrape waits for Redis. Prometheus itself gives up after ten."""
BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10)
Figures = list[tuple[str, str, float]]

disable_created_metrics()  # type: ignore[no-untyped-call]
_OWN = CollectorRegistry()
ProcessCollector(registry=_OWN)
_LATENCY = Histogram(
    "fracas_request_duration_seconds",
    "From a request's headers to its answer's.",
    ("method", "route", "status"),
    buckets=BUCKETS,
    registry=_OWN,
)
REFUSALS = Counter("fracas_refusals", "Problem documents sent.", ("code",), registry=_OWN)
OPEN_STREAMS = Gauge("fracas_open_streams", "Live streams that this process holds open.", registry=_OWN)
for _code in STATUS:  # A rate needs the zero before the first one.
    REFUSALS.labels(_code)


class Timed:
    """Middleware. It stops the clock when an answer begins, so a stream that lasts an evening is not a slow request."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        began, answered = time.perf_counter(), False

        async def timed_send(message: Message) -> None:
            nonlocal answered
            if not answered:
                answered = True
                _observe(scope, message["status"], began)
            await send(message)

        try:
            await self.app(scope, receive, timed_send)
        except Exception:
            if not answered:
                _observe(scope, HTTPStatus.INTERNAL_SERVER_ERROR.value, began)
            raise


def _observe(scope: Scope, status: int, began: float) -> None:
    method = scope["method"] if scope["method"] in _METHODS else "other"
    _series(method, getattr(scope.get("route"), "path", "other"), status).observe(time.perf_counter() - began)


_METHODS = frozenset(HTTPMethod)
_series = cache(_LATENCY.labels)


async def exposition(core: Core) -> bytes:
    """This process's own figures, then the whole service's. Those are read from Redis, and so need no worker alive."""
    shared = CollectorRegistry()
    for name, job, read in (("redis", "takes writes", _of_the_store), ("queue", "runs jobs", _of_the_queue)):
        up = Gauge(f"fracas_{name}_up", f"1 if it answered this scrape, and {job}.", registry=shared)
        try:
            works, figures = await asyncio.wait_for(read(core), SCRAPE_SECONDS)
        except (RedisError, TimeoutError):
            continue
        up.set(works)
        for figure, meaning, value in figures:
            Gauge(f"fracas_{figure}", meaning, registry=shared).set(value)
    return generate_latest(_OWN) + generate_latest(shared)


async def _of_the_store(core: Core) -> tuple[bool, Figures]:
    feeds, rebuilds = core.feeds, core.rebuilds
    await core.db.ping()
    lags = await asyncio.gather(*map(feeds.lag, feeds.all))
    backlogs = await asyncio.gather(*map(feeds.backlog, feeds.all))
    return True, [
        ("projection_lag_seconds", "The age of the oldest change that no worker has finished with.", max(lags)),
        ("feed_backlog", "Changes that no worker has finished with.", sum(backlogs)),
        ("parked_encounters", "Encounters that the workers have set aside.", len(await feeds.parked())),
        ("rebuild_remaining", "Encounters that wait to be folded again.", sum((await rebuilds.owed()).values())),
        ("encounters", "Encounters stored, forks included.", await rebuilds.total()),
    ]


async def _of_the_queue(core: Core) -> tuple[bool, Figures]:
    depth = ("queue_depth", "Background jobs that are waiting or running.", await core.jobs.depth())
    return await core.jobs.since_pulse() is not None, [depth]
