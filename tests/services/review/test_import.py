import asyncio
import copy
import io
import json
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from projections.audit.chain import Anchors
from rules.refusals import Refusal
from rules.registry import ENGINES
from services.access.callers import ADMIN
from services.encounters import importing, review
from services.encounters.importing import import_file
from services.store.receipts import IdempotencyKey
from tests.harness.api import Fight, ok, problem
from tests.projections.audit.books import Book, backwards, checked, exported, random_book, rehashed
from tests.projections.audit.test_honest import SAVED


def send(api, content, **options):
    return api.request("POST", "/imports", content=content, **options)


def records_of(fight):
    return [json.loads(line) for line in fight.get("/export").content.splitlines()]


@pytest.fixture
def fight(api):
    fight = api.start(dice="mixed", name="Zoë's ambush", deadline=3600)
    fight.strike()
    fight.write("/undo")
    fight.strike(15)
    return fight


def test_an_import_is_a_new_encounter_that_keeps_every_record_and_plays_on(api, fight):
    original = fight.get("/export").content
    copied = Fight(api, ok(send(api, original)))
    assert (copied.view["name"], copied.seq, copied.state) == ("Zoë's ambush", 6, fight.state)
    assert copied.id != fight.id and copied.view["deadline"] is None
    assert copied.view["dice"]["commitment"] != fight.view["dice"]["commitment"]
    copied.act("take_hit", "b")
    assert copied.projection("hp")["b"]["sdc"] == 3
    assert copied.write("/rewind", {"to": 3})["state"] == ok(fight.get(at=3))["state"]
    assert copied.get("/export").content.startswith(original)
    assert ok(copied.get("/verification"))["rules"]["status"] == "passed"


def test_a_closed_fight_stays_closed_and_can_be_forked(api, fight):
    fight.act("close")
    copied = Fight(api, ok(send(api, fight.get("/export").content)))
    assert copied.view["dice"] == fight.view["dice"]
    problem(copied.post("/undo"), "encounter_closed")
    assert copied.fork(at=5).act("parry", "b")["rolls"][0]["source"] == "server"
    assert ok(send(api, copied.get("/export").content))["seq"] == 8


def test_ids_in_a_file_lead_to_nothing_here(api, fight):
    fork, key, seat = fight.fork(), api.new_key(), fight.seat("gm")
    copied = Fight(key, ok(send(key, fork.get("/export").content)))
    assert (copied.view["parent"], ok(copied.get("/forks"))["id"]) == (None, copied.id)
    problem(key.get(fight.path), "not_found")
    problem(seat.api.get(copied.path), "not_found")
    ok(copied.delete())
    assert len(fork.log()) == 6


def test_a_file_that_an_editor_has_saved_imports_the_same(api, fight):
    records = records_of(fight)
    for content in (exported(backwards(records)), *(save(exported(records).decode()) for save in SAVED.values())):
        copied = Fight(api, ok(send(api, content)))
        assert (records_of(copied)[:-1], copied.state) == (records, fight.state)


def test_retries_make_one_encounter(api, fight):
    content, key = fight.get("/export").content, api.new_key()
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: send(key, content, key="once"), range(4)))
    assert all(ok(answer) == ok(answers[0]) for answer in answers)
    assert sum("Idempotent-Replayed" not in answer.headers for answer in answers) == 1
    problem(send(key, content + b"\n", key="once"), "key_reused")


def test_a_bad_file_is_refused_by_record_and_line(api, fight):
    refusal = problem(send(api, b"\n" + fight.get("/export").content.replace(b"[15]", b"[20]")), "bad_import")
    assert (refusal["seq"], refusal["line"]) == (5, 6)
    assert refusal["detail"].startswith("Record 5, at line 6: It does not match its hash")
    assert "no records" in problem(send(api, b""), "bad_import")["detail"]


def test_a_forged_outcome_can_be_imported_for_review(api, fight):
    fight.act("take_hit", "b")
    records = records_of(fight)
    next(event for event in records[-1]["events"] if event["type"] == "damaged")["sdc"] = 9
    copied = Fight(api, ok(send(api, exported(rehashed(records)))))
    assert copied.state["combatants"]["b"]["sdc"] == 9
    assert ok(copied.get("/verification"))["rules"]["seq"] == 6


def long_book(length=250):
    book = Book().act("start")
    while len(book.records) < length:
        book.strike().undo()
    return book


async def refused(core, records):
    """Also checks that Redis is as it was."""
    before = set(await core.db.call("KEYS", "*"))
    with pytest.raises(Refusal) as caught:
        await import_file(core.referee, ADMIN, io.BytesIO(exported(records)))
    assert set(await core.db.call("KEYS", "*")) == before
    return caught.value


async def test_a_fault_in_the_last_record_stores_nothing(core):
    records = long_book().records
    records[-1]["salt"] = "0" * 32
    assert (await refused(core, records)).extra["seq"] == len(records)


@pytest.mark.filterwarnings("ignore:Pydantic serializer warnings")
@pytest.mark.parametrize(
    ("forged", "says"),
    [
        ({"type": "wish"}, "cannot be applied"),
        ({"type": "status_changed", "combatant": "ghost", "status": "dead"}, "there is no 'ghost'"),
        ({"type": "turn_passed", "to": "ghost"}, "'ghost', who is not in the fight"),
        ({"type": "passed", "actor": "ghost"}, "cannot be shown"),
        ({"type": "adjusted", "combatant": "a", "changes": [], "tracks": {"hp": "x"}, "sheet": None}, "wrong kind"),
        ({"type": "adjusted", "combatant": "a", "changes": [], "tracks": {"id": "b"}, "sheet": None}, "two ids"),
    ],
)
async def test_a_moment_that_could_not_be_served_is_refused_though_it_was_undone(core, forged, says):
    records = Book().act("start").act("ruling", note="Hm.").undo().records
    records[2]["events"] = [forged]
    refusal = await refused(core, rehashed(records))
    assert (refusal.code, refusal.extra["seq"]) == ("bad_import", 3)
    assert says in refusal.detail


async def test_the_limit_on_combatants_holds(core):
    records = Book(combatants=[{"name": "Rat", "hp": 1, "count": 200}]).records
    extra = copy.deepcopy(records[0]["events"][-1])
    extra["combatant"] = extra["sheet"]["id"] = "rat-201"
    records[0]["events"].append(extra)
    assert "at most 200 combatants" in (await refused(core, rehashed(records))).detail


@pytest.mark.parametrize(("limit", "value"), [("MAX_RECORDS", 150), ("MAX_STORED", 50_000), ("MAX_SECONDS", 0)])
async def test_the_other_limits_hold(core, monkeypatch, limit, value):
    monkeypatch.setattr(importing, limit, value)
    assert (await refused(core, long_book().records)).code == "limit_exceeded"


async def test_a_full_log_may_still_end_in_a_close(core, monkeypatch):
    monkeypatch.setattr(importing, "MAX_RECORDS", 2)
    written = await import_file(core.referee, ADMIN, io.BytesIO(exported(Book().act("start").act("close").records)))
    assert written.folded.after.seq == 4


async def test_a_twin_that_loses_the_race_leaves_nothing_staged(core):
    content, idempotency = exported(long_book().records), IdempotencyKey.of("admin", "/v1/imports", "key", b"")
    twins = await asyncio.gather(
        *(import_file(core.referee, ADMIN, io.BytesIO(content), idempotency) for _ in range(2))
    )
    assert sorted(twin.repeated for twin in twins) == [False, True]
    (log,) = await core.db.call("KEYS", "*:log")
    assert await core.db.call("TTL", log) == -1


JUNK = [None, True, -1, 0, 7, 2**53 - 1, "", "a", "fighter-0", "closed", "rewound", "1D6", [], [[]], {}, {"type": "x"}]


def mangle(value, rng):
    """Replaces or drops one value, somewhere inside."""
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if isinstance(value[key], dict | list) and value[key] and rng.random() < 0.85:
        mangle(value[key], rng)
    elif rng.random() < 0.2:
        del value[key]
    else:
        value[key] = copy.deepcopy(rng.choice(JUNK))


async def read_all_of(core, id):
    latest = await core.history.latest(id)
    await review.fairness(core.history, latest)
    assert [part async for part in review.written_out(core.history, latest, ADMIN.viewer, review.Spreadsheet())]
    return await review.verification(core.history, latest, Anchors())


@pytest.mark.parametrize("system", ENGINES)
@pytest.mark.slow
async def test_a_mangled_file_is_refused_or_can_be_read_in_full(core, system):
    rng, outcomes = random.Random(system), set()
    books = [random_book(system, seed, 16).records for seed in range(3)]
    for _ in range(60):
        records = copy.deepcopy(rng.choice(books))
        record = rng.choice(records)
        mangle(rng.choice([record, record["events"], record["events"], record["action"]]), rng)
        content = exported(rehashed(records))
        report = checked(content)
        try:
            written = await import_file(core.referee, ADMIN, io.BytesIO(content))
        except Refusal as refusal:
            assert refusal.code == "bad_import" and not report.ok
            outcomes.add("refused")
        else:
            assert (await read_all_of(core, written.encounter.id)).ok == report.ok
            outcomes.add("imported")
    assert outcomes == {"refused", "imported"}


async def test_damaged_bytes_are_refused(core):
    rng, whole = random.Random(1), exported(Book().act("start").strike().undo().records)
    for _ in range(150):
        at, junk = rng.randrange(len(whole) - 2), rng.choice([b'"', b"{", b"}", b"\x00", b"\xff\xfe", b"1e9", b"\\"])
        content = whole[:at] + junk + rng.choice([whole[at:], b""])
        with pytest.raises(Refusal) as caught:
            await import_file(core.referee, ADMIN, io.BytesIO(content))
        assert caught.value.code == "bad_import" and caught.value.detail.encode()


def test_a_line_separator_in_a_note_does_not_split_its_record(api, fight):
    fight.act("ruling", note="pasted\u2028from\u2029a\x85document")
    lines = fight.get("/export").text.splitlines()
    assert json.loads(lines[-1])["action"]["note"] == "pasted\u2028from\u2029a\x85document"
    assert ok(send(api, "\r\n".join(lines)))["seq"] == fight.seq + 1


def test_a_fork_of_an_import_does_not_pass_for_a_fork_of_the_original(api, fight):
    copied = Fight(api, ok(send(api, fight.get("/export").content)))
    honest, of_the_copy = (ok(each.fork(at=fight.seq).get("/verification"))["remarks"] for each in (fight, copied))
    assert f"forks from {fight.id}" in honest[0] and "imported" not in " ".join(honest)
    assert f"forks from {copied.id}" in of_the_copy[0] and "imported" in of_the_copy[1]
