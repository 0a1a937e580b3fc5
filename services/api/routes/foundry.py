"""The Foundry VTT module. It holds no secret, and Foundry's server has no token."""

import asyncio

from fastapi import Request, Response

from events.model import Json
from integrations.foundry import bundle
from services.api.routing import UNSTORED, Router
from services.client.route import SOURCE as CLIENT

router = Router(prefix="/foundry", tags=["Integrations"])

ZIP = "application/octet-stream"  # Client generators know no other binary type.


@router.get("/module.json")
async def read_foundry_manifest(request: Request) -> Json:
    """The manifest URL to give Foundry."""
    return bundle.manifest(_folder_url(request))


@router.get("/module.zip", responses={200: {"content": {ZIP: {"schema": {"type": "string", "format": "binary"}}}}})
async def download_foundry_module(request: Request) -> Response:
    """What the manifest's `download` names."""
    archive = await asyncio.to_thread(bundle.archive, _folder_url(request), CLIENT)
    return Response(archive, media_type=ZIP, headers=UNSTORED)


def _folder_url(request: Request) -> str:
    return (request.app.state.core.settings.public_url or str(request.base_url).rstrip("/")) + router.prefix
