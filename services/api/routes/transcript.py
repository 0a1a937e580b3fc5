"""What a seat may see of a fight, ready to post on a forum."""

from typing import Annotated, Literal

from fastapi import Query, Response
from fastapi.responses import StreamingResponse

from projections.review.transcript import BBCODE, MARKDOWN, Transcript
from services.api.calls import Watching
from services.api.routing import UNSTORED, Router, sends
from services.encounters import review
from services.runtime.problems import Problem

router = Router(prefix="/v1/encounters/{id}", tags=["Review"])


@router.get("/transcript", responses=sends("text/markdown", "text/plain"))
async def read_transcript(
    call: Watching,
    format: Literal["markdown", "bbcode"] = "markdown",
    after: Annotated[int, Query(ge=0, description="The last record that you have posted.")] = 0,
    public: Annotated[bool, Query(description="Only what a spectator sees, whatever your seat.")] = False,
) -> Response:
    """The records that you may see, as a story, and then everyone's health."""
    if after > (head := call.latest.moment.seq):
        raise Problem("unknown_record", f"There is no record {after} to go on from: the log ends at {head}.")
    markup, media = (MARKDOWN, "text/markdown") if format == "markdown" else (BBCODE, "text/plain")
    viewer = call.viewer._replace(seat="", own=frozenset()) if public else call.viewer
    content = review.posts(call.core.history, call.latest, viewer, Transcript(markup), after)
    return StreamingResponse(content, 200, UNSTORED | {"X-Content-Type-Options": "nosniff"}, media)
