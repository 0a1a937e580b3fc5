"""For load balancers and supervisors. These need no token."""

from fastapi import APIRouter, Request, Response

from services.api import shapes
from services.api.answers import answer
from services.api.openapi import documented

router = APIRouter(tags=["Operations"])


# Many uptime monitors ask with HEAD.
@router.head("/healthz", include_in_schema=False)
@router.get("/healthz", **documented(gives=shapes.Health))
async def is_alive() -> Response:
    return answer({"status": "ok"})


@router.head("/readyz", include_in_schema=False)
@router.get("/readyz", **documented(gives=shapes.Health))
async def is_ready(request: Request) -> Response:
    """503 while Redis cannot be reached."""
    await request.app.state.core.db.ping()
    return answer({"status": "ok"})
