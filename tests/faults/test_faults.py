"""The short run of the fault harness. `python -m tests.faults` makes a long one."""

import pytest

from tests.faults.trial import Plan, run


@pytest.mark.slow
def test_nothing_acknowledged_is_lost_or_doubled_whatever_fails(tmp_path):
    report = run(Plan(faults=24, actions=400, seed=1), tmp_path)
    assert report.findings == []
    assert {"kill api", "kill worker", "kill redis", "flush scripts"} <= report.faults.keys()
    assert all(report.counts[felt] for felt in ("replies dropped", "answers replayed", "tries answered 503", "rewinds"))
    assert report.counts["records of corrections"]


@pytest.mark.slow
@pytest.mark.parametrize("redis, replicas", [("replicated", 0), ("cluster", 1)])
def test_a_failover_loses_only_without_the_setting_and_what_remains_is_sound(tmp_path, redis, replicas):
    report = run(Plan(faults=3, actions=100, seed=1, redis=redis, replicas=replicas, only="fail over"), tmp_path)
    assert report.findings == []
    assert len(report.faults) == 3
    assert bool(report.counts["acknowledged requests lost"]) == (not replicas)


@pytest.mark.slow
def test_the_audit_notices_when_guards_are_taken_out(tmp_path):
    report = run(Plan(faults=0, actions=300, seed=1, without=("idempotency", "head", "takeover"), patience=1), tmp_path)
    assert {kind for kind, _ in report.findings} >= {"twice", "lost", "feed"}
