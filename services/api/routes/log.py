"""Reading the log."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from services.api import shapes
from services.api.answers import answer
from services.api.calls import Watching
from services.api.openapi import documented
from services.reading import entries

router = APIRouter(prefix="/v1/encounters/{id}", tags=["Review"])


@router.get("/log", **documented(gives=shapes.LogPage))
async def read_log(
    call: Watching, after: Annotated[int, Query(ge=0)] = 0, limit: Annotated[int, Query(ge=1, le=1000)] = 100
) -> Response:
    """Every record, undone ones too, oldest first."""
    head = call.latest.moment.seq
    last = min(head, after + limit)
    records = [entry async for entry in entries(call.core.history, call.latest, call.viewer, after, last)]
    return answer({"records": records, "next": last if last < head else None})
