"""The API process. It keeps no truth of its own, so any number may run."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from importlib.metadata import version

import orjson
from fastapi import FastAPI, Request, Response

from services.api import openapi
from services.api.answers import answer_errors
from services.api.cors import allow_origins
from services.api.express import ExpressLane
from services.api.metrics import Timed
from services.api.replicated import Replicated
from services.api.routes import (
    bots,
    corrections,
    encounters,
    exports,
    foundry,
    grants,
    health,
    links,
    listing,
    log,
    metrics,
    odds,
    play,
    projections,
    rosters,
    seats,
    sequels,
    sheets,
    simulations,
    stream,
    systems,
    timeline,
    transcript,
    trash,
    webhooks,
)
from services.client import route as client
from services.console import routes as console
from services.core import connected
from services.live.hub import Hub
from services.runtime.pacing import aside
from services.runtime.settings import CannotStart, Settings
from services.runtime.tasks import stop_tasks

# Routes are tried in order, so the busiest come first.
ROUTERS = (
    play.router,
    bots.router,
    encounters.router,
    listing.router,
    timeline.router,
    corrections.router,
    log.router,
    odds.router,
    stream.router,
    exports.router,
    transcript.router,
    projections.router,
    simulations.router,
    grants.router,
    seats.router,
    sequels.router,
    trash.router,
    links.router,
    webhooks.router,
    systems.router,
    rosters.router,
    sheets.router,
    health.router,
    console.router,
    metrics.router,
    client.router,
    foundry.router,
)


def create_app(settings: Settings, network_url: str | None = None) -> FastAPI:
    """`network_url` is where other devices find this process, if that is known."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        if not settings.admin_token:
            raise CannotStart("Set FRACAS_ADMIN_TOKEN.")
        async with connected(settings) as core:
            app.state.core = core
            probing = asyncio.create_task(core.db.follow_the_primary())
            try:
                async with Hub(core, app.state.stopping).running() as app.state.hub:
                    yield
            finally:
                await stop_tasks([probing])

    app = FastAPI(
        title="Fracas",
        description="Referees tabletop fights and remembers them.",
        version=version("fracas"),
        lifespan=lifespan,
        docs_url=None,  # Both viewers load their scripts from another host.
        redoc_url=None,
        openapi_url=None,  # FastAPI would build the document on the event loop, and encode it for each request.
        redirect_slashes=False,
        telemetry={"tracing": False, "metrics": False, "logs": False},  # It would record paths, and costs each request.
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.stopping, app.state.network_url = asyncio.Event(), network_url
    app.openapi = cache(lambda: openapi.document(app))  # type: ignore[method-assign]
    encoded = cache(lambda: orjson.dumps(app.openapi()))

    async def send_openapi(request: Request) -> Response:
        return Response(await aside(encoded), media_type="application/json")

    app.add_route("/openapi.json", send_openapi, include_in_schema=False)
    answer_errors(app)
    for router in ROUTERS:
        app.include_router(router)
    app.add_middleware(ExpressLane)
    if settings.replicas:
        app.add_middleware(Replicated, settings.replicas)
    app.add_middleware(Timed)
    if settings.cors_origins:
        allow_origins(app, settings.cors_origins)
    return app
