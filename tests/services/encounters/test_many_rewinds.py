"""A log whose rewinds go back to more moments than are kept in memory."""

import io

import pytest

from projections.audit.chain import Anchors
from projections.fold import cursor
from projections.fold.cursor import FoldCursor
from services.access.callers import ADMIN
from services.encounters import importing, review
from tests.harness.api import FIGHTER
from tests.projections.audit.books import Book, exported

ROOM, STEPS = 2**16, 12


@pytest.fixture(autouse=True)
def little_room(monkeypatch):
    monkeypatch.setattr(cursor, "KEPT_BYTES", ROOM)


def undone_step_by_step(**sheet):
    book = Book(combatants=[{"name": name, **FIGHTER, **sheet} for name in "AB"])
    for _ in range(STEPS):
        book.act("adjust", actor="a", add={"hp": 1})
    for _ in range(STEPS):
        book.undo()
    return book.redo()


def test_a_cursor_keeps_the_latest_that_fit_and_asks_for_the_rest():
    book, asked = undone_step_by_step(), []
    walking = FoldCursor(None, {to: 2 * STEPS + 2 - to for to in range(1, STEPS + 1)})
    for record in book.records[:-1]:
        missing = walking.missing(record)
        asked += [missing] if missing else []
        assert walking.advance(record, book.moments.get(missing)).after == book.moments[record["seq"]]
    assert asked == [6, 5, 4, 3, 2, 1]


@pytest.mark.parametrize("sheet", [{}, {"notes": "x" * 9000}], ids=["light sheets", "heavy sheets"])
async def test_it_imports_verifies_and_reads_all_the_same(core, sheet):
    book = undone_step_by_step(**sheet)
    written = await importing.import_file(core.referee, ADMIN, io.BytesIO(exported(book.records)))
    latest = await core.history.latest(written.encounter.id)
    assert (await review.verification(core.history, latest, Anchors())).rules.status == "passed"
    states = [each.after.state async for each in core.history.replay(latest.encounter, 0, len(book.records))]
    assert states == [moment.state for moment in book.moments.values()]
