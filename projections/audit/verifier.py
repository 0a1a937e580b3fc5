"""The three checks, in two passes over a log, so that memory does not grow with its length."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import IO

from events.timeline import is_action, replayed_by, rewound_to
from projections.audit.amendments import AmendmentAudit
from projections.audit.chain import Anchors, Chain
from projections.audit.dice import DiceAudit
from projections.audit.file import Found, read
from projections.audit.origins import Provenance
from projections.audit.replay import Replay
from projections.audit.report import Fault, Report
from projections.audit.shape import as_record
from projections.fold.cursor import KeptMoments
from projections.fold.line import Lines
from projections.fold.moment import FoldedRecord

NO_ANCHORS = Anchors()


class Survey:
    """The first pass: it collects the secrets, rewinds and corrections that the checks need ahead of time."""

    def __init__(self) -> None:
        self.secrets: list[str] = []
        self.last_rewind_to: dict[int, int] = {}
        self.marks: dict[int, int] = {}
        self.last_named_by: dict[int, int] = {}
        """Each action that a correction names, with the seq of the last that does."""
        self._count = 0

    def note(self, found: Found) -> None:
        self._count += 1
        with suppress(
            AttributeError, LookupError, TypeError, ValueError
        ):  # The second pass says what is wrong with it.
            if "secret" in found.value and re.fullmatch("[0-9a-f]{64}", found.value["secret"]):
                self.secrets.append(found.value["secret"])
            if (to := rewound_to(found.value)) and to < self._count:
                self.last_rewind_to[to] = self._count
            if not is_action(found.value):
                self.marks[self._count] = to if to and 0 < to < self._count else 0
            if replayed := replayed_by(found.value):
                named = [*replayed["carried"], *replayed["left"], *(each["seq"] for each in replayed["dropped"])]
                self.last_named_by |= dict.fromkeys([*named, found.value["action"].get("record")], self._count)


class Verifier:
    """The second pass."""

    def __init__(
        self,
        survey: Survey,
        anchors: Anchors = NO_ANCHORS,
        secrets: Sequence[str] = (),
        kept: KeptMoments | None = None,
    ) -> None:
        """`kept` holds the moments that rewinds have yet to return to, and must forget none."""
        self.report = Report()
        lines, named = Lines(survey.marks), survey.last_named_by
        amendments = AmendmentAudit(self.report, lines, named)
        self.replay = Replay(self.report, survey.last_rewind_to, amendments, {} if kept is None else kept)
        self._chain = Chain(self.report, anchors)
        self._dice = DiceAudit(self.report, survey.secrets, secrets, Provenance(lines, named))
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
