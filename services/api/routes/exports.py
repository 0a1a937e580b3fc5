"""An encounter as a file, and a file as an encounter."""

import hashlib
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import Literal

from fastapi import Response
from fastapi.responses import StreamingResponse

from projections.review.spreadsheet import Spreadsheet
from projections.review.transcript import BBCODE, MARKDOWN, Transcript
from services.api import bodies
from services.api.calls import Auditing, Owner
from services.api.routing import Made, Router, sends, takes_file
from services.api.views import View, view_after
from services.encounters import importing, review
from services.runtime.pacing import aside

router = Router(prefix="/v1", tags=["Review"])

Format = Literal["jsonl", "csv", "markdown", "bbcode"]
_FILES: dict[Format, tuple[str, str]] = {
    "jsonl": ("application/jsonl", "jsonl"),
    "csv": ("text/csv", "csv"),
    "markdown": ("text/markdown", "md"),
    "bbcode": ("text/plain", "txt"),
}


@router.get("/encounters/{id}/export", responses=sends(*(media for media, _ in _FILES.values())))
async def export_encounter(call: Auditing, format: Format = "jsonl") -> Response:
    """Every record, a fork's shared ones first. Only JSON Lines can be verified and imported."""
    if format == "jsonl":
        content = review.json_lines(call.core.history, call.latest)
    else:
        writer = Spreadsheet() if format == "csv" else Transcript(MARKDOWN if format == "markdown" else BBCODE)
        content = review.written_out(call.core.history, call.latest, call.viewer, writer)
    media, extension = _FILES[format]
    headers = {
        "Content-Disposition": f'attachment; filename="fracas-{call.encounter.id}.{extension}"',
        "X-Content-Type-Options": "nosniff",
    }
    return StreamingResponse(content, 200, headers, media)


@router.post("/imports", openapi_extra=takes_file("An export in JSON Lines."))
async def import_encounter(call: Owner) -> Made[View]:
    """A new encounter with the records of an export, and one more that says so. A bad file stores nothing."""
    with SpooledTemporaryFile(bodies.MAX_BODY) as file:
        fingerprint = hashlib.sha256()
        async for chunk in bodies.chunks(call.request, importing.MAX_BYTES):
            if file.tell() < importing.OPENING <= file.tell() + len(chunk):
                file.seek(0)
                await aside(partial(importing.check_opening, file.read() + chunk))
            file.write(chunk)
            fingerprint.update(chunk)
        written = await importing.import_file(
            call.core.referee, call.caller, file, call.idempotency_key(fingerprint.digest())
        )
    return await view_after(call.viewer, written)
