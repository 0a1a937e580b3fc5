"""The verifier accuses no honest log, however its file was saved."""

import gc
import json
import tracemalloc

import pytest

from events.record import track_rolls
from projections.audit import file
from rules.registry import ENGINES
from services.access.callers import CLOCK
from tests.projections.audit.books import Book, backwards, checked, exported, failures, random_book

FOUNDRY = {"foundry": {"terms": [{"faces": 6, "results": [{"result": 3}, {"result": 4}]}]}}
ROLL20 = {"roll20": {"type": "V", "rolls": [{"type": "R", "dice": 1, "sides": 20, "results": [{"v": 15}]}]}}


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("system", ENGINES)
def test_random_play_verifies_whatever_the_order_of_its_keys(system, seed):
    records = random_book(system, seed).records
    report = checked(records, head=records[-1]["hash"])
    assert (report.ok, report.rules.status, report.rules.proven) == (True, "passed", len(records)), report
    dice = report.dice
    assert dice.proven + dice.sealed + dice.given == sum(
        len(track_rolls(record) + record["rolls"]) for record in records
    )
    assert checked(backwards(records), head=records[-1]["hash"]) == report


def test_the_order_of_keys_in_rolls_and_adjustments_decides_nothing():
    book = Book("table", combatants=[{"name": name, "hp": 9} for name in "ABC"])
    book.act("adjust", actor="a", set={"hp": 5, "sdc": 2, "meta": {"x": "1", "y": "2"}})
    book.act("adjust", actor="a", set={"meta": {"x": "3", "y": "4"}, "meta.x": "5"})
    book.act("start", rolls={"a.initiative": 5, "b.initiative": 6})
    assert book.state.waiting
    assert checked(backwards(book.records)).rules.status == "passed"


def test_a_tabletops_rolls_verify_though_the_action_keeps_only_their_faces():
    book = Book("mixed").act("start").strike(weapon="sword", rolls={"strike": ROLL20, "damage": FOUNDRY}).answer()
    assert [roll["source"] for record in book.records[2:] for roll in record["rolls"]] == ["roll20", "foundry"]
    report = checked(book.act("close").records)
    assert (report.rules.status, report.dice.status, report.dice.given) == ("passed", "unproven", 2)


def test_a_tabletops_roll_verifies_while_its_action_waits_for_another():
    book = Book("table").act("start", rolls={"a.initiative": ROLL20}).answer("roll", rolls={"initiative": 3})
    assert checked(book.records).rules.status == "passed"


def test_the_clock_may_answer_a_prompt():
    book = Book("mixed").act("start").strike(rolls={"strike": 15})
    assert checked(book.answer("parry", by=CLOCK.author, prompt="3-1", expected_seq=3).records).rules.status == "passed"


SAVED = {
    "with a byte order mark": lambda text: text.encode("utf-8-sig"),
    "with CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "with CR": lambda text: text.replace("\n", "\r").encode(),
    "as UTF-16": lambda text: text.encode("utf-16"),
    "with blank lines": lambda text: ("\n" + text.replace("\n", "\n \n\t\n")).encode(),
    "without the last newline": lambda text: text.rstrip().encode(),
    "indented, and escaped": lambda text: "\n".join(json.dumps(each, indent=2) for each in _records(text)).encode(),
    "as an array": lambda text: json.dumps(_records(text), indent=1, sort_keys=True).encode(),
}


def _records(text):
    return [json.loads(line) for line in text.split("\n") if line]


@pytest.mark.parametrize("chunk", [7, file.CHUNK])
@pytest.mark.parametrize("how", SAVED)
def test_a_file_that_an_editor_has_saved_verifies_the_same(how, chunk, monkeypatch):
    records = Book(name="Zoë\u2028侍 🗡").act("start").strike(note="line\r\nbreak\x85").act("close").records
    expected = checked(records)
    monkeypatch.setattr(file, "CHUNK", chunk)
    assert checked(SAVED[how](exported(records).decode())) == expected
    assert not failures(expected)


def fill_free_lists():
    """Python keeps up to 2,000 freed tuples of each small size. Until it has them, they look like growth."""
    spares = [(None,) * size for size in range(1, 21) for _ in range(2000)]
    spares.clear()


def peak_of_checking(text):
    gc.disable()  # A collection would empty the free lists again.
    try:
        fill_free_lists()
        tracemalloc.start()
        assert checked(text).ok
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
        gc.enable()


@pytest.mark.slow
def test_memory_does_not_grow_with_the_length_of_the_log(monkeypatch):
    monkeypatch.setattr(file, "CHUNK", 4096)
    book = Book().act("start")
    while len(book.records) < 1200:
        book.strike().undo()
        for _ in range(8):
            book.act("ruling", note="So it is.")
    texts = exported(book.records[:300]), exported(book.records)
    # The whole process is traced, so any one try may include a cache that fills or a table that doubles.
    short, long = (min(peak_of_checking(text) for _ in range(3)) for text in texts)
    assert long - short < len(texts[1]) / 10
