"""The three checks, in two passes over a log, so that memory does not grow with its length."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import IO

from events.timeline import rewound_to
from projections.audit.chain import Anchors, Chain
from projections.audit.dice import DiceAudit
from projections.audit.file import Found, read
from projections.audit.replay import Replay
from projections.audit.report import Fault, Report
from projections.audit.shape import as_record
from projections.fold.moment import FoldedRecord

NO_ANCHORS = Anchors()


class Survey:
    """The first pass: it collects the secrets and rewinds that the checks need ahead of time."""

    def __init__(self) -> None:
        self.secrets: list[str] = []
        self.last_rewind_to: dict[int, int] = {}
        self._count = 0

    def note(self, found: Found) -> None:
        self._count += 1
        with suppress(LookupError, TypeError, ValueError):  # The second pass says what is wrong with it.
            if "secret" in found.value and re.fullmatch("[0-9a-f]{64}", found.value["secret"]):
                self.secrets.append(found.value["secret"])
            if (to := rewound_to(found.value)) and to < self._count:
                self.last_rewind_to[to] = self._count


class Verifier:
    """The second pass."""

    def __init__(self, survey: Survey, anchors: Anchors = NO_ANCHORS, secrets: Sequence[str] = ()) -> None:
        self.report = Report()
        self.replay = Replay(self.report, survey.last_rewind_to)
        self._chain, self._dice = Chain(self.report, anchors), DiceAudit(self.report, survey.secrets, secrets)
        self._stopped = False

    def follow(self, found: Found) -> FoldedRecord | None:
        """The record folded, if it and all before it can be."""
        if self._stopped:
            return None
        try:
            if found.fault:
                raise Fault(found.fault)
            self._chain.follow(record := as_record(found.value), found.line)
        except Fault as fault:
            self.report.chain.fail(self.report.records + 1, found.line, fault)
            self._stopped = True
            return None
        try:
            self._dice.follow(record)
        except Fault as fault:
            self.report.dice.fail(record["seq"], found.line, fault)
        return self.replay.follow(record, found.line)

    def finish(self) -> Report:
        report = self.report
        for check in (self._chain, self._dice, self.replay):
            check.finish()
        if self._stopped or not report.records:
            for cut_short in (report.dice, report.rules):
                so_far = f" Before it: {cut_short.detail}" if report.records else ""
                cut_short.conclude(f"Not checked from record {report.records + 1} on.{so_far}", proven=False)
        report.ok = not any(check.failed for _, check in report.checks())
        return report


def verify(file: IO[bytes], anchors: Anchors = NO_ANCHORS, secrets: Sequence[str] = ()) -> Report:
    survey = Survey()
    for found in read(file):
        survey.note(found)
    verifier = Verifier(survey, anchors, secrets)
    for found in read(file):
        verifier.follow(found)
    return verifier.finish()
