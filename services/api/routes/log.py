"""Reading the log, and what can be told from it."""

from contextlib import aclosing
from typing import Annotated

import orjson
from fastapi import Path, Query
from pydantic import ConfigDict, Field
from typing_extensions import TypedDict

from projections.audit.chain import Anchors
from projections.audit.report import Report
from projections.review.fairness import Fairness
from projections.review.filters import Filter
from projections.views.shown import RecordJson, follows
from services.api.calls import Auditing, Watching
from services.api.routing import Router
from services.encounters import review
from services.encounters.cast import Cast, cast
from services.encounters.details import RecordDetails, record_details
from services.encounters.reading import entries, in_spans
from services.encounters.search import Search

router = Router(prefix="/v1/encounters/{id}", tags=["Review"])

MAX_SEARCHED = 2000
"""Records that one request looks through for matches."""
FULL_PAGE = 4 * 2**20
"""Bytes after which a page ends, however few its records."""

Hash = Annotated[str | None, Query(pattern="^[0-9a-f]{64}$")]


class LogQuery(Filter):
    model_config = ConfigDict(defer_build=False)  # FastAPI warns of a query model that is built late.
    after: Annotated[int, Field(ge=0)] = 0
    limit: Annotated[int, Field(ge=1, le=1000)] = 100
    spans: bool = False
    """Whether a rewind has `undid_spans` and `restored_spans` in place of `undid` and `restored`."""


class LogPage(TypedDict):
    records: list[Annotated[orjson.Fragment, follows(lambda: RecordJson)]]
    next: int | None
    """The next `after`."""


@router.get("/log")
async def read_log(call: Watching, asked: Annotated[LogQuery, Query()]) -> LogPage:
    """Every record, undone ones too, oldest first. A page may be short or empty: go on until `next` is null."""
    head, engine = call.latest.moment.seq, call.latest.moment.engine
    asked.check(engine)
    last = min(head, asked.after + (MAX_SEARCHED if asked.narrows else asked.limit))
    search, records, size = Search(call.core.history, call.latest, call.viewer, asked), [], 0
    async with aclosing(entries(call.core.history, call.latest, call.viewer, asked.after, last)) as searched:
        async for entry in searched:
            if await search.passes(entry):
                records.append(orjson.Fragment(text := orjson.dumps(in_spans(entry) if asked.spans else entry)))
                size += len(text)
            if len(records) == asked.limit or size >= FULL_PAGE:
                last = entry["seq"]
                break
    return {"records": records, "next": last if last < head else None}


@router.get("/log/{seq}")
async def read_record(call: Watching, seq: Annotated[int, Path(ge=1)]) -> RecordDetails:
    """One record, with who gave each of its dice and whose each sum is."""
    return await record_details(call.core.history, call.latest, call.viewer, seq)


@router.get("/cast")
async def read_cast(call: Watching) -> Cast:
    """What the log can be filtered by: its combatants, those whose joining is undone too, and its authors."""
    return await cast(call.core.history, call.latest, call.viewer)


@router.get("/dice")
async def read_dice(call: Auditing) -> Fairness:
    """For each seat and die, how the faces fell and whether luck can explain it. Undone rolls count."""
    return await review.fairness(call.core.history, call.latest)


@router.get("/verification")
async def read_verification(call: Auditing, head: Hash = None, seen: Hash = None, ancestors: bool = False) -> Report:
    """What `fracas verify` says of the export. `head` is the hash of the last record, and `seen` that of any.

    With `ancestors`, a fork's shared rolls are checked with the secrets that its ancestors have revealed.
    """
    return await review.verification(call.core.history, call.latest, Anchors(head, seen), ancestors=ancestors)
