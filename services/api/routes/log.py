"""Reading the log, and what can be told from it."""

from contextlib import aclosing
from typing import Annotated

import orjson
from fastapi import APIRouter, Query, Response
from pydantic import ConfigDict, Field

from projections.audit.chain import Anchors
from projections.audit.report import Report
from projections.review.fairness import Fairness
from projections.review.filters import Filter
from services.api import shapes
from services.api.answers import answer
from services.api.calls import Auditing, Watching
from services.api.openapi import documented
from services.encounters import review
from services.encounters.reading import entries
from services.runtime.pacing import Pace

router = APIRouter(prefix="/v1/encounters/{id}", tags=["Review"])

MAX_SEARCHED = 2000
"""Records that one request looks through for matches."""
FULL_PAGE = 4 * 2**20
"""Bytes after which a page ends, however few its records."""

Hash = Annotated[str | None, Query(pattern="^[0-9a-f]{64}$")]


class LogQuery(Filter):
    model_config = ConfigDict(defer_build=False)  # FastAPI warns of a query model that is built late.
    after: Annotated[int, Field(ge=0)] = 0
    limit: Annotated[int, Field(ge=1, le=1000)] = 100


@router.get("/log", **documented(gives=shapes.LogPage))
async def read_log(call: Watching, asked: Annotated[LogQuery, Query()]) -> Response:
    """Every record, undone ones too, oldest first. A page may be short or empty: go on until `next` is null."""
    head, engine, pace = call.latest.moment.seq, call.latest.moment.engine, Pace()
    asked.check(engine)
    last = min(head, asked.after + (MAX_SEARCHED if asked.narrows else asked.limit))
    records, size = [], 0
    async with aclosing(entries(call.core.history, call.latest, call.viewer, asked.after, last)) as searched:
        async for entry in searched:
            if asked.passes(entry, engine):
                records.append(orjson.Fragment(text := orjson.dumps(entry)))
                size += len(text)
            if len(records) == asked.limit or size >= FULL_PAGE:
                last = entry["seq"]
                break
            await pace.rest()
    return answer({"records": records, "next": last if last < head else None})


@router.get("/dice", **documented(gives=Fairness))
async def read_dice(call: Auditing) -> Response:
    """For each seat and die, how the faces fell and whether luck can explain it. Undone rolls count."""
    return answer(await review.fairness(call.core.history, call.latest))


@router.get("/verification", **documented(gives=Report))
async def read_verification(call: Auditing, head: Hash = None, seen: Hash = None) -> Response:
    """What `fracas verify` says of the export. `head` is the hash of the last record, and `seen` that of any."""
    return answer(await review.verification(call.core.history, call.latest, Anchors(head, seen)))
