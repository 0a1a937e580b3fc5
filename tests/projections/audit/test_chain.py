"""Each way of tampering with a file that the chain must catch."""

import pytest

from tests.projections.audit.books import Book, checked, exported, failures, rehashed, renumbered


@pytest.fixture
def records():
    """1 create, 2 start, 3 strike, 4 undo, 5 reveal, 6 ruling, 7 close."""
    return Book().act("start").strike().undo().reveal().act("ruling", note="Fair.").act("close").records


def test_an_edit_is_caught_at_its_record(records):
    records[5]["action"]["note"] = "Foul."
    assert failures(report := checked(records)) == {"chain": 6}
    assert (report.chain.line, report.dice.status, report.rules.status) == (6, "passed", "passed")


def test_an_edit_with_its_own_hash_made_good_is_caught_at_the_next(records):
    records[2]["by"]["label"] = "Someone else"
    rehashed(records[:3])
    assert failures(checked(records)) == {"chain": 4}


@pytest.mark.parametrize(
    ("order", "first_bad"), [("124567", 3), ("234567", 1), ("1243567", 3), ("12334567", 4), ("12345671", 8)]
)
def test_removing_moving_or_repeating_is_caught_and_leaves_the_rest_unproven(records, order, first_bad):
    report = checked([records[int(seq) - 1] for seq in order])
    assert failures(report) == {"chain": first_bad}
    assert report.dice.status == report.rules.status == "unproven"
    assert f"Not checked from record {first_bad} on" in report.rules.detail


def test_a_cut_tail_is_caught_only_by_a_head(records):
    assert checked(records[:5]).ok
    assert failures(checked(records[:5], head=records[-1]["hash"])) == {"chain": 6}


def test_a_rewritten_chain_is_caught_only_by_a_hash_from_after_the_change(records):
    before, after, head = (records[seq - 1]["hash"] for seq in (5, 6, 7))
    records[5]["action"]["note"] = "Foul."
    assert checked(rehashed(records)).ok and checked(records, seen=before).ok
    assert failures(checked(records, seen=after)) == failures(checked(records, head=head)) == {"chain": 8}


def test_records_added_after_the_head_are_named(records):
    assert failures(checked(records, head=records[4]["hash"])) == {"chain": 6}


@pytest.mark.parametrize(
    ("seq", "changes", "says"),
    [
        (3, {"commitment": "a" * 64}, "where none belongs"),
        (4, {"commitment": "a" * 64}, "where none belongs"),
        (3, {"secret": "a" * 64}, "where none belongs"),
        (1, {"commitment": ...}, "lacks its `commitment`"),
        (5, {"secret": ...}, "lacks its `secret`"),
        (7, {"secret": ...}, "lacks its `secret`"),
        (7, {"secret": "zz"}, "`secret`"),
        (3, {"encounter": "elsewhere"}, "`encounter` changes"),
        (3, {"format": 3, "novelty": 1}, "format 3"),
        (3, {"format": True}, "`format`"),
        (3, {"winner": "me"}, "`winner`"),
        (3, {"salt": ...}, "`salt`"),
        (3, {"seq": "3"}, "`seq`"),
        (3, {"rules": 0}, "`rules`"),
        (3, {"time": "2026-02-30T00:00:00.000Z"}, "`time`"),
        (3, {"time": "2026-02-03 00:00:00+00:00"}, "the form that Fracas gives it, not '2026-02-03 00:00"),
        (3, {"events": []}, "`events`"),
        (3, {"action": {"type": "pass", "note": ["x"]}}, "`action.note`"),
        (3, {"text": "", "undone": False}, "Use the export"),
        (4, {"events": [{"type": "rewound", "how": "undo", "to": 4}]}, "not one before it"),
        (4, {"events": [{"type": "rewound", "how": "undo", "to": 0}]}, "not one before it"),
        (4, {"events": [{"type": "rewound", "how": "undo", "to": "2"}]}, "wrong kind"),
        (4, {"events": [{"type": "rewound", "how": "undo", "to": 2}, {"type": "ruled"}]}, "do not belong"),
    ],
)
def test_a_record_that_fracas_could_not_have_written_is_caught_with_good_hashes(records, seq, changes, says):
    records[seq - 1] = {name: value for name, value in (records[seq - 1] | changes).items() if value is not ...}
    report = checked(rehashed(records))
    assert failures(report) == {"chain": seq}
    assert says in report.chain.detail


@pytest.mark.parametrize("repeated", [1, 4, 6])
def test_only_an_import_follows_a_close(records, repeated):
    assert failures(checked(renumbered([*records, records[repeated - 1]]))) == {"chain": 8}
    assert checked(Book().act("close").imported().imported().records).ok


def test_a_fork_has_an_id_of_its_own():
    records = Book().fork().records
    records[1]["encounter"] = records[0]["encounter"]
    assert failures(checked(rehashed(records))) == {"chain": 2}


@pytest.mark.parametrize(
    ("forged", "says"),
    [
        (b'"note":"Foul.","note":"Fair."', "'note' twice"),
        (b'"note":"Fair.","modifier":0.0', "whole numbers"),
        (b'"note":"Fair.","modifier":NaN', "whole numbers"),
        (b'"note":"Fair.","modifier":9007199254740992', "53-bit"),
        (b'"note":"Fair.","modifier":' + b"9" * 5000, "too deep or long"),
        (b'"note":"Fair.","x":' + b"[" * 200 + b"]" * 200, "cannot be hashed"),
        (b'"note":"Fair.","x":' + b"[" * 99_999, "too deep or long"),
        (b'"note":"\\ud800"', "not UTF-8"),
        (b'"note":"Fa\xefr."', "not UTF-8"),
        (b'"note" "Fair."', "not JSON"),
    ],
    ids=lambda value: repr(value[:40]),
)
def test_json_that_readers_could_take_two_ways_is_refused_by_line(records, forged, says):
    report = checked(b"\n\n" + exported(records).replace(b'"note":"Fair."', forged))
    assert (failures(report), report.chain.line) == ({"chain": 6}, 8)
    assert says in report.chain.detail


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (b"", "no records"),
        (b"[]", "no records"),
        (b'```json\n{"format": 2}\n```', "line 1 has a code fence"),
        (b"seq,time\n1,x\n", "CSV"),
        (b'{"code":"forbidden"}', "not a record"),
    ],
)
def test_a_file_that_is_no_export_passes_nothing(text, says):
    report = checked(text)
    assert (failures(report), report.dice.status, report.rules.status) == ({"chain": 1}, "unproven", "unproven")
    assert says in report.chain.detail


def test_a_download_that_broke_off_says_so(records):
    report = checked(exported(records)[:-30])
    assert failures(report) == {"chain": 7}
    assert "cut short" in report.chain.detail


def test_time_running_backwards_is_only_remarked_on(records):
    records[2]["time"] = "2001-01-01T00:00:00.000Z"
    report = checked(rehashed(records))
    assert report.ok
    assert report.remarks == ["Record 3 is dated before record 2. A server's clock may have been wrong."]
