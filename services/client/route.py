"""Serves the client to any page that imports it."""

import hashlib
from pathlib import Path

from fastapi import APIRouter, Request, Response

SOURCE = Path(__file__).with_name("fracas.js").read_bytes()
_TAG = f'"{hashlib.sha256(SOURCE).hexdigest()[:32]}"'
# A module is fetched with CORS. This one holds no secret, so every origin may have it, whatever the setting says.
_HEADERS = {"ETag": _TAG, "Cache-Control": "no-cache", "Access-Control-Allow-Origin": "*"}

router = APIRouter(tags=["Live"])


class JavaScript(Response):
    media_type = "text/javascript"


@router.get("/fracas.js", response_class=JavaScript)
async def read_client(request: Request) -> Response:
    """The client: an ES module for browsers and Node. It needs no token."""
    if _TAG in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=_HEADERS)
    return JavaScript(SOURCE, headers=_HEADERS)
