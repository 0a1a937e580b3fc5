"""The checks that no guard's removal trips can fail too."""

from types import SimpleNamespace

import pytest

from services.access.callers import ADMIN
from tests.faults import audit
from tests.rules.amending.books import melee


@pytest.fixture
async def log(core):
    written = [await core.referee.create(ADMIN, {"system": "duel"})]
    for note in "abc":
        written.append(await core.referee.act(ADMIN, written[0].encounter.id, {"type": "ruling", "note": note}))
    return [each.folded.record for each in written]


def found(log, seqs):
    """What the checks say if these records are what the chain holds, the stream gave and the webhook got."""
    id, records = log[0]["encounter"], [log[seq - 1] for seq in seqs]
    posts = [SimpleNamespace(id=each["seq"], json={"data": {"encounter": id, "record": each}}) for each in records]
    findings = [
        *audit.check_chain(id, records),
        *audit.check_streams({id: list(map(audit.landing, records))}, {id: log}),
        *audit.check_webhook(posts, {id: log}),
    ]
    return {kind for kind, _ in findings}


def test_a_gap_or_a_swap_is_noticed_and_only_a_webhook_may_repeat(log):
    assert found(log, [1, 2, 3, 4]) == set()
    assert found(log, [1, 2, 4]) == found(log, [1, 3, 2, 4]) == {"chain", "stream", "webhook"}
    assert found(log, [1, 2, 3]) == {"stream", "webhook"}
    assert found(log, [1, 2, 2, 3, 4]) == {"chain", "stream"}


def test_half_a_correction_is_noticed():
    records = melee().act("pass", actor="a").amend(3, before=[{"type": "ruling", "note": "So."}]).records
    assert not list(audit.check_corrections("first", records))
    assert [kind for kind, _ in audit.check_corrections("first", records[:-1])] == ["torn"]


def test_an_edited_record_is_noticed(log):
    log[1]["action"]["note"] = "edited"
    assert found(log, [1, 2, 3, 4]) == {"chain"}
