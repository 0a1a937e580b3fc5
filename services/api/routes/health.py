"""For load balancers and supervisors. These need no token."""

from typing import Literal

from fastapi import Request
from typing_extensions import TypedDict

from services.api.routing import Router

router = Router(tags=["Operations"])


class Health(TypedDict):
    status: Literal["ok"]


# Many uptime monitors ask with HEAD.
@router.head("/healthz", include_in_schema=False)
@router.get("/healthz")
async def is_alive() -> Health:
    return {"status": "ok"}


@router.head("/readyz", include_in_schema=False)
@router.get("/readyz")
async def is_ready(request: Request) -> Health:
    """503 while Redis cannot be reached, or is a replica."""
    await request.app.state.core.db.ping()
    return {"status": "ok"}
