"""What is read, stored and cached is bounded by bytes. These count them, and time nothing."""

import io
import random

import pytest

from events.timeline import Fork, Rewind
from projections.audit import file as audit_file
from rules.refusals import Refusal
from services.access.callers import ADMIN
from services.encounters import history, review
from services.encounters.importing import import_file
from services.store import keys, log, streams
from services.worker.projector import project

META = {f"note {number}": random.Random(number).randbytes(500).hex() for number in range(32)}
RULING = {"type": "ruling", "note": "So it is. " * 1000}


async def created(core, count=1, **sheet):
    declared = {"system": "duel", "combatants": [{"name": "Guard", "count": count, **sheet}]}
    return (await core.referee.create(ADMIN, declared)).encounter


async def rewind(core, encounter, to=1):
    return await core.referee.rewind(ADMIN, encounter.id, "rewind", {"to": to}, Rewind(to=to))


async def fork(core, encounter):
    return (await core.referee.fork(ADMIN, await core.history.latest(encounter.id), {}, Fork())).encounter


async def exported(core, encounter):
    latest = await core.history.latest(encounter.id)
    return b"".join([part async for part in review.json_lines(core.history, latest)])


async def stored(core, encounter):
    return int(await core.db.call("GET", keys.of(encounter.root, "family_bytes")))


class CountedFile(io.BytesIO):
    taken = 0

    def read1(self, size=-1):
        self.taken += len(piece := super().read1(size))
        return piece


async def test_a_page_ends_with_the_record_that_fills_it(core):
    encounter = await created(core)
    for _ in range(40):
        await core.referee.act(ADMIN, encounter.id, RULING)
    pages = [page async for page in core.log.pages(encounter, 0, 41)]
    assert len(pages) > 1 and sum(map(len, pages)) == 41
    assert all(sum(map(len, page[:-1])) < streams.PAGE_BYTES for page in pages)


async def test_large_sheets_are_stored_once_for_all_of_a_familys_snapshots(core):
    encounter = await created(core, 20, meta=META)
    first = await rewind(core, encounter)
    before = await stored(core, encounter)
    last = await rewind(core, other := await fork(core, encounter))
    assert before > 2 * 20 * 32_000 and await stored(core, encounter) - before < 8_000
    assert await core.history.at(other, 4) == last.folded.after
    assert last.folded.after.state == first.folded.after.state


async def test_a_damaged_part_of_a_snapshot_is_passed_over_and_a_rebuild_mends_it(core):
    encounter = await created(core, 2, meta=META)
    moment, parts = (await rewind(core, encounter)).folded.after, keys.of(encounter.id, "snapshot_parts")
    whole = await core.db.call("HGETALL", parts)
    for hash, part in whole.items():
        await core.db.call("HSET", parts, hash, part.replace(b"note 7", b"nite 7"))
    assert await core.history.at(encounter, 2) == moment
    await core.derived.discard(encounter.id)
    await project(core, encounter.id)
    assert await core.db.call("HGETALL", parts) == whole


async def test_the_cache_of_states_weighs_their_sheets(core, monkeypatch):
    monkeypatch.setattr(history, "CACHED_BYTES", 100_000)
    cache = history.History(core.log, core.derived)
    ids = [(await created(core, meta=META)).id for _ in range(3)]
    for id in ids:
        await cache.latest(id)
    assert [bool(cache.cached(id)) for id in ids] == [False, True, True]


async def test_a_full_family_takes_no_more_and_can_be_closed_exported_and_imported(core, monkeypatch):
    other = await fork(core, encounter := await created(core))
    monkeypatch.setattr(log, "FAMILY_BYTES", await stored(core, encounter) + 1)
    await core.referee.act(ADMIN, other.id, RULING)
    spent = await stored(core, encounter)
    for write in (core.referee.act(ADMIN, encounter.id, RULING), rewind(core, other), fork(core, encounter)):
        with pytest.raises(Refusal, match="export and `close` it") as refused:
            await write
        assert refused.value.code == "limit_exceeded"
    assert await stored(core, encounter) == spent
    await core.referee.act(ADMIN, other.id, {"type": "close"})
    copy = await import_file(core.referee, ADMIN, io.BytesIO(export := await exported(core, other)))
    assert await stored(core, copy.encounter) > len(export) > log.FAMILY_BYTES
    assert await core.db.call("TTL", keys.of(copy.encounter.id, "family_bytes")) == -1


@pytest.mark.parametrize(
    ("opening", "filler", "read_at_most"),
    [(b'{"seq": 1}\n', b'{"seq": 2}\n', 2**17), (b'{"a": [', b"[],", 2**18), (b'{"a": "', b"x", 2**20 + 2**17)],
)
async def test_a_bad_file_is_read_no_further_than_it_takes_to_tell(core, monkeypatch, opening, filler, read_at_most):
    monkeypatch.setattr(audit_file, "MOST_VALUES", 50_000)
    monkeypatch.setattr(audit_file, "LONGEST", 2**19)
    file = CountedFile(opening + filler * (2**22 // len(filler)))
    with pytest.raises(Refusal, match="Record 1, at line 1"):
        await import_file(core.referee, ADMIN, file)
    assert 0 < file.taken <= read_at_most


async def test_commas_in_text_do_not_count_as_values(core, monkeypatch):
    monkeypatch.setattr(audit_file, "MOST_VALUES", 5_000)
    encounter = await created(core, 8, meta=dict.fromkeys(META, '\\",{[' * 200))
    copy = await import_file(core.referee, ADMIN, io.BytesIO(await exported(core, encounter)))
    assert len(copy.folded.after.state.combatants) == 8


@pytest.mark.parametrize("chunk", range(1, 12))
@pytest.mark.parametrize(("most", "fault"), [(5, "cut short"), (4, "too deep or long")])
def test_values_are_counted_wherever_a_piece_of_the_file_ends(monkeypatch, chunk, most, fault):
    monkeypatch.setattr(audit_file, "CHUNK", chunk)
    monkeypatch.setattr(audit_file, "MOST_VALUES", most)
    five_begun = rb'{"a,":["\\","\",{[","\\\",[\\",",,,'
    (found,) = audit_file.read(io.BytesIO(five_begun))
    assert fault in found.fault
