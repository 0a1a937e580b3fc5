"""Reading a whole log for review. Each of these is long work, and lets other requests through."""

from collections.abc import AsyncIterator, Callable
from functools import partial
from itertools import count

import orjson

from events.record import Record
from projections.audit.chain import Anchors
from projections.audit.file import Found
from projections.audit.report import Report
from projections.audit.verifier import Survey, Verifier
from projections.fold.moment import FoldedRecord
from projections.review.fairness import DiceCounter, Fairness
from projections.review.passages import passage
from projections.review.spreadsheet import Spreadsheet
from projections.review.transcript import Transcript
from projections.views.viewer import Viewer
from services.encounters.history import History, LoadedEncounter
from services.encounters.reading import Rewinding, entry, read_rewinding
from services.encounters.spill import spilling
from services.runtime.json_lines import one_line
from services.runtime.pacing import aside, aside_each
from services.store.encounter import Segment

CHUNK = 2**16


async def verification(
    history: History, latest: LoadedEncounter, anchors: Anchors, *, ancestors: bool = False
) -> Report:
    """What `fracas verify` would say of the export, given with `ancestors` the secrets that those have revealed."""
    shared = latest.encounter.segments(1, latest.encounter.first - 1) if ancestors else []
    revealed = [found for segment in shared if (found := await _revealed_after(history, segment))]
    survey = Survey()
    await _each_stored(history, latest, survey.note)
    with spilling() as kept:
        verifier = Verifier(survey, anchors, [record["secret"] for record in revealed], kept)
        for reveal in revealed:
            where = f"record {reveal['seq']} of {reveal['encounter']}"
            remark = f"Shared rolls are checked with the secret in {where}, which this fork's export lacks."
            verifier.report.remark(remark)
        await _each_stored(history, latest, verifier.follow)
    return verifier.finish()


async def fairness(history: History, latest: LoadedEncounter) -> Fairness:
    counter = DiceCounter()
    await _each_stored(history, latest, lambda found: counter.add(found.value))
    return await aside(counter.report)


async def json_lines(history: History, latest: LoadedEncounter) -> AsyncIterator[bytes]:
    async for page in _pages(history, latest):
        yield b"\n".join(map(one_line, page)) + b"\n"


async def written_out(
    history: History, latest: LoadedEncounter, viewer: Viewer, writer: Spreadsheet | Transcript, after: int = 0
) -> AsyncIterator[bytes]:
    encounter, head = latest.encounter, latest.moment
    viewer = viewer._replace(quotes_notes=False)
    lines = await history.lines(encounter, head.seq)
    line = lines.to(head.seq)

    def written(folded: FoldedRecord, rewinding: Rewinding | None) -> str:
        shown, state = entry(folded, viewer, head.state, line, rewinding), folded.after.state
        return writer.passage(passage(shown, state, viewer.lens(state, head.state))) if "text" in shown else ""

    text = writer.opening(encounter.name, encounter.id)
    async with history.of_one_log(latest):
        async for folded in history.replay(encounter, after, head.seq):
            rewinding = await read_rewinding(history, encounter, lines, folded)
            text += await aside(partial(written, folded, rewinding), folded.after.bulk)
            if len(text) > CHUNK:
                yield text.encode()
                text = ""
    yield (text + writer.closing(head.seq, head.hash)).encode()


async def posts(
    history: History, latest: LoadedEncounter, viewer: Viewer, transcript: Transcript, after: int
) -> AsyncIterator[bytes]:
    """The records after `after`, and then how everyone stands."""
    async for chunk in written_out(history, latest, viewer, transcript, after):
        yield chunk
    head = latest.moment
    seen = await aside(lambda: viewer.view(head, head.state)["state"]["combatants"], head.bulk)
    yield transcript.health(seen.values(), head.engine.system.tracks).encode()


async def _revealed_after(history: History, shared: Segment) -> Record | None:
    """The ancestor's record that gives the secret which was in force where the fork left it."""
    head = await history.log.head(shared.encounter)
    async for record in history.log.records(head.encounter, shared.last, head.seq):
        if "secret" in record or "commitment" in record:  # An import commits anew, and reveals nothing.
            return record if "secret" in record else None
    return None


async def _pages(history: History, latest: LoadedEncounter) -> AsyncIterator[list[bytes]]:
    async with history.of_one_log(latest):  # Or a failover would pass for tampering.
        async for page in history.log.pages(latest.encounter, 0, latest.moment.seq):
            yield page


async def _each_stored(history: History, latest: LoadedEncounter, work: Callable[[Found], object]) -> None:
    """Does the work aside on each record, which has the line that it would have in an export."""
    lines = count(1)
    async for page in _pages(history, latest):
        async for _ in aside_each(work(Found(next(lines), orjson.loads(text))) for text in page):
            pass
