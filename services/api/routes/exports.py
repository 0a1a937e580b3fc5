"""An encounter as a file."""

from collections.abc import AsyncIterator

from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse

from services.api.calls import Auditing, Visit
from services.api.openapi import documented

router = APIRouter(prefix="/v1", tags=["Review"])


@router.get("/encounters/{id}/export", **documented())
async def export_encounter(call: Auditing) -> Response:
    """Every record, a fork's shared ones first."""
    disposition = f'attachment; filename="fracas-{call.encounter.id}.jsonl"'
    return StreamingResponse(_json_lines(call), 200, {"Content-Disposition": disposition}, "application/jsonl")


async def _json_lines(call: Visit) -> AsyncIterator[bytes]:
    async for page in call.core.log.pages(call.encounter, 0, call.latest.moment.seq):
        yield b"\n".join(page) + b"\n"
