"""The third check: fold the log, and decide each record again on the way."""

from collections.abc import Mapping

from pydantic import ValidationError

from events.record import Record
from events.timeline import is_action, replayed_by, rewound_to
from projections.audit.amendments import AmendmentAudit
from projections.audit.redecide import check_author, check_outcome
from projections.audit.report import Fault, Report, counted
from projections.fold.cursor import FoldCursor, KeptMoments
from projections.fold.moment import FoldedRecord, Moment
from rules.faults import faults
from rules.refusals import Refusal
from rules.registry import ENGINES, SystemMissing


class Replay:
    def __init__(
        self, report: Report, last_rewind_to: Mapping[int, int], amendments: AmendmentAudit, kept: KeptMoments
    ) -> None:
        self._report, self._check, self._amendments = report, report.rules, amendments
        self._cursor = FoldCursor(None, last_rewind_to, kept)
        self._differs_first: int | None = None
        self._latest_rules = 0
        self.lost = ""
        """Why a record could not be folded. None after it can be."""

    @property
    def faithful(self) -> bool:
        """Whether today's rules would have written every record so far."""
        return not self._check.failed and not self._differs_first

    def follow(self, record: Record, line: int) -> FoldedRecord | None:
        if self.lost:
            return None
        if not self._check.failed:
            try:
                self._judge(record)
            except Fault as fault:
                self._check.fail(record["seq"], line, fault)
        try:
            return self._fold(record)
        except Exception as error:  # Reducers trust their events, so a forged one can raise anything.
            why = explained(error)
            self.lost = why if isinstance(error, SystemMissing) else f"Its events cannot be applied: {why}"
            self._check.fail(record["seq"], line, self.lost)
            return None

    def finish(self) -> None:
        check = self._check
        detail = f"{counted(check.proven, 'record')} decided again, with the same outcome."
        if check.other_version:
            detail += (
                f" Unproven: {check.other_version:,} from an earlier version of the rules, which today's rules decide"
                f" otherwise. Record {self._differs_first} is the first."
            )
        check.conclude(detail, proven=not check.other_version)

    def _judge(self, record: Record) -> None:
        before = self._cursor.moment
        name = before.state.system if before else record["events"][0]["system"]
        if name not in ENGINES:
            raise Fault(SystemMissing(name).detail)
        if (claimed := record["rules"]) > (version := ENGINES[name].system.version):
            raise Fault(
                f"It claims version {claimed} of the rules, and this Fracas has version {version}. "
                "Upgrade to check it: if there is no such version, it is forged."
            )
        self._latest_rules = max(self._latest_rules, claimed)
        check_author(before, record)
        try:
            self._decide_again(name, before, record)
        except Exception as error:  # Deciders trust their state, so one from an earlier version can raise anything.
            # Going back to an earlier version excuses nothing, and rewinds and forks work the same in every one.
            if (
                claimed == version
                or claimed < self._latest_rules
                or (before and not is_action(record) and not replayed_by(record))
            ):
                raise error if isinstance(error, Fault) else Fault(f"The rules refuse it: {explained(error)}") from None
            self._differs_first = self._differs_first or record["seq"]
            self._check.other_version += 1
        else:
            self._check.proven += 1

    def _decide_again(self, system: str, before: Moment | None, record: Record) -> None:
        self._amendments.note(before, record)
        if before and replayed_by(record):
            self._amendments.begin(before, record, self._cursor.at_hand(rewound_to(record) or before.seq) or before)
        elif before and "amendment" in record:
            self._amendments.follow(before, record)
        else:
            check_outcome(ENGINES[system].system, before, record)

    def _fold(self, record: Record) -> FoldedRecord:
        folded = self._cursor.advance(record)
        moment = folded.after
        self._report.name, self._report.system = moment.setting.name[:200], moment.state.system
        return folded


def explained(error: Exception) -> str:
    match error:
        case Refusal() | Fault():
            return str(error)[:300]
        case ValidationError():
            return faults(error.errors())[0][1][:300]
        case KeyError():
            return f"there is no {str(error)[:60]}."
    return f"they make no sense here ({type(error).__name__})."
