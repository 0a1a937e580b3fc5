"""For Prometheus. The figures cover every API key's fights, so they are the operator's alone."""

import hmac

from fastapi import Request, Response
from prometheus_client import CONTENT_TYPE_LATEST

from services.access.callers import ADMIN, token_hash
from services.api import metrics
from services.api.calls import identify
from services.api.openapi import NEEDS_TOKEN
from services.api.routing import Router, sends
from services.runtime.problems import Problem

router = Router(tags=["Operations"])


@router.get("/metrics", responses=sends("text/plain"), openapi_extra=NEEDS_TOKEN)
async def read_metrics(request: Request) -> Response:
    """Needs FRACAS_METRICS_TOKEN, or the admin token. It answers even while Redis does not."""
    if not _is_the_scraper(request) and (await identify(request)).caller is not ADMIN:
        raise Problem("forbidden", "This needs the metrics token, or the admin token.")
    metrics.OPEN_STREAMS.set(sum(len(channel.watchers) for channel in request.app.state.hub.channels.values()))
    return Response(await metrics.exposition(request.app.state.core), media_type=CONTENT_TYPE_LATEST)


def _is_the_scraper(request: Request) -> bool:
    wanted = request.app.state.core.settings.metrics_token
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if not wanted or scheme.lower() != "bearer":
        return False
    return hmac.compare_digest(token_hash(token.strip()), token_hash(wanted.get_secret_value()))
