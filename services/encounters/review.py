"""Reading a whole log for review. Each of these is long work, and lets other requests through."""

from collections.abc import AsyncIterator

import orjson

from events.model import Json
from events.record import Record
from projections.audit.chain import Anchors
from projections.audit.file import Found
from projections.audit.report import Report
from projections.audit.verifier import Survey, Verifier
from projections.review.fairness import DiceCounter, Fairness
from projections.review.passages import passage
from projections.review.spreadsheet import Spreadsheet
from projections.review.transcript import Transcript
from projections.views.viewer import Viewer
from services.encounters.history import History, LoadedEncounter
from services.encounters.reading import entry, read_rewinding
from services.runtime.json_lines import one_line
from services.runtime.pacing import Pace
from services.store.encounter import Segment

CHUNK = 2**16


async def verification(
    history: History, latest: LoadedEncounter, anchors: Anchors, *, ancestors: bool = False
) -> Report:
    """What `fracas verify` would say of the export, given with `ancestors` the secrets that those have revealed."""
    shared = latest.encounter.segments(1, latest.encounter.first - 1) if ancestors else []
    revealed = [found for segment in shared if (found := await _revealed_after(history, segment))]
    survey = Survey()
    async for line, record in _stored(history, latest):
        survey.note(Found(line, record))
    verifier = Verifier(survey, anchors, [record["secret"] for record in revealed])
    for reveal in revealed:
        where = f"record {reveal['seq']} of {reveal['encounter']}"
        verifier.report.remark(f"Shared rolls are checked with the secret in {where}, which this fork's export lacks.")
    async for line, record in _stored(history, latest):
        verifier.follow(Found(line, record))
    return verifier.finish()


async def fairness(history: History, latest: LoadedEncounter) -> Fairness:
    counter = DiceCounter()
    async for _, record in _stored(history, latest):
        counter.add(record)
    return counter.report()


async def json_lines(history: History, latest: LoadedEncounter) -> AsyncIterator[bytes]:
    async for page in history.log.pages(latest.encounter, 0, latest.moment.seq):
        yield b"\n".join(map(one_line, page)) + b"\n"


async def written_out(
    history: History, latest: LoadedEncounter, viewer: Viewer, writer: Spreadsheet | Transcript
) -> AsyncIterator[bytes]:
    encounter, head, pace = latest.encounter, latest.moment, Pace()
    viewer = viewer._replace(quotes_notes=False)
    lines = await history.lines(encounter, head.seq)
    line = lines.to(head.seq)
    text = writer.opening(encounter.name, encounter.id)
    async for folded in history.replay(encounter, 0, head.seq):
        rewinding = await read_rewinding(history, encounter, lines, folded)
        text += writer.passage(passage(entry(folded, viewer, head.state, line, rewinding), folded.after.state))
        if len(text) > CHUNK:
            yield text.encode()
            text = ""
        await pace.rest()
    yield (text + writer.closing(head.seq, head.hash)).encode()


async def _revealed_after(history: History, shared: Segment) -> Record | None:
    """The ancestor's record that gives the secret which was in force where the fork left it."""
    head = await history.log.head(shared.encounter)
    async for record in history.log.records(head.encounter, shared.last, head.seq):
        if "secret" in record or "commitment" in record:  # An import commits anew, and reveals nothing.
            return record if "secret" in record else None
    return None


async def _stored(history: History, latest: LoadedEncounter) -> AsyncIterator[tuple[int, Json]]:
    """Each record, with the line that it has in an export."""
    line, pace = 0, Pace()
    async for page in history.log.pages(latest.encounter, 0, latest.moment.seq):
        for text in page:
            yield (line := line + 1), orjson.loads(text)
            await pace.rest()
