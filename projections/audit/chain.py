"""The first check: these records, in this order, are one unbroken log."""

from typing import NamedTuple

from events.amendments import MAX_CARRIED
from events.record import Record, digest
from events.timeline import is_action, replayed_by, rewound_to
from projections.audit.report import Fault, Report, counted


class Anchors(NamedTuple):
    """Hashes that the reviewer got from somewhere other than the file."""

    head: str | None = None
    """That of the last record."""
    seen: str | None = None
    """That of any record."""


def kind(record: Record) -> str:
    """The type of its event if it is about the log itself, and otherwise `closed` or `action`."""
    if not is_action(record):
        return str(record["events"][0]["type"])
    return "closed" if any(event["type"] == "closed" for event in record["events"]) else "action"


class Chain:
    def __init__(self, report: Report, anchors: Anchors) -> None:
        self._report, self._anchors = report, anchors
        self._last: Record | None = None
        self._closed_by = 0
        self._correction = range(0)
        """The last `amend` or `carry`, and the records that it played."""
        self._anchored: dict[str, int] = {}

    def follow(self, record: Record, line: int) -> None:
        """Raises `Fault` if the log makes no sense from here on. A bad hash only fails the check."""
        seq, last = record["seq"], self._last
        self._check_seq(seq)
        if digest(record) != record["hash"]:
            self._report.chain.fail(seq, line, "It does not match its hash: it was changed after it was written.")
        if record["prev"] != (last["hash"] if last else None):
            self._report.chain.fail(seq, line, "Its `prev` is not the hash before it: one of the two was replaced.")
        self._check_place(record)
        self._check_correction(record)
        self._check_secrets(record)
        self._remark_on(record)
        if record["hash"] in self._anchors:
            self._anchored[record["hash"]] = seq
        if kind(record) == "closed":
            self._closed_by = seq
        self._last = record
        self._report.records, self._report.head, self._report.encounter = seq, record["hash"], record["encounter"]

    def finish(self) -> None:
        check, count, (head, seen) = self._report.chain, self._report.records, self._anchors
        if not count:
            check.fail(1, None, "The file holds no records.")
        if count + 1 in self._correction:
            check.fail(
                count + 1, None, f"The file ends halfway through the correction of record {self._correction[0]}."
            )
        if any(anchor and anchor not in self._anchored for anchor in self._anchors):
            why = f"No record has the hash that you gave: the file was cut after record {count}, or was written anew."
            check.fail(count + 1, None, why)
        elif head and (at := self._anchored[head]) < count:
            why = f"The head that you gave is record {at}. All is intact up to there, and this record was added later."
            check.fail(at + 1, None, why)
        detail = f"The hashes of all {counted(count, 'record')} hold"
        if head:
            check.conclude(f"{detail}, and end in the head that you gave.")
        elif seen in self._anchored:
            check.conclude(f"{detail}. The hash that you gave vouches for those up to record {self._anchored[seen]}.")
        else:
            check.conclude(f"{detail}. Only a head hash from someone else can show that none was cut off or rewritten.")

    def _check_seq(self, seq: int) -> None:
        if seq != self._report.records + 1:
            raise Fault(f"Record {seq} stands in its place: records were removed, repeated or moved.")

    def _check_place(self, record: Record) -> None:
        what, last = kind(record), self._last
        if (what == "created") != (last is None):
            raise Fault("The first record creates the encounter, and no other does.")
        if self._closed_by and what != "imported":
            raise Fault(f"Record {self._closed_by} closed the encounter, and only an import can follow that.")
        if last and (record["encounter"] != last["encounter"]) != (what in ("forked", "imported")):
            raise Fault("`encounter` changes at each fork and import, and nowhere else.")
        amends = what == "rewound" and record["events"][0]["how"] == "amend"
        more = [event["type"] for event in record["events"][1:]]
        if not is_action(record) and (record["rolls"] or (last and more != ["replayed"] * amends)):
            raise Fault(f"It has rolls or events that do not belong with `{what}`.")
        if (to := rewound_to(record)) is not None and not 1 <= to < record["seq"]:
            raise Fault(f"It rewinds to record {to}, which is not one before it.")

    def _check_correction(self, record: Record) -> None:
        """Its actions follow it unbroken, unless a fork leaves it halfway."""
        seq = record["seq"]
        if kind(record) == "forked":
            self._correction = range(0)
        part_of = self._correction[0] if seq in self._correction else None
        if part_of and (kind(record) != "action" or "amendment" not in record):
            raise Fault(f"It breaks into the correction of record {part_of}.")
        if (record["amendment"]["seq"] if "amendment" in record else None) != part_of:
            raise Fault("It is no part of the correction that it names.")
        if "origins" in record and not part_of:
            raise Fault("It has `origins`, and is no part of a correction.")
        if max(record.get("origins", {}).get("given", {}).values(), default=0) >= seq:
            raise Fault("Its `origins` name a record that is not before it.")
        if replayed := replayed_by(record):
            left, named = replayed["left"], record["action"].get("record") if rewound_to(record) else 2
            earlier = all(type(each) is int and 1 < each < seq for each in (named, *left))
            if not earlier or len(left) > MAX_CARRIED or replayed["last"] < seq:
                raise Fault("It names records that it cannot have corrected.")
            self._correction = range(seq, replayed["last"] + 1)

    def _check_secrets(self, record: Record) -> None:
        what = kind(record)
        due = {
            "commitment": what in ("created", "forked", "imported", "secret_revealed") and not self._closed_by,
            "secret": what in ("secret_revealed", "closed"),
        }
        for name, belongs in due.items():
            if belongs != (name in record):
                raise Fault(f"It lacks its `{name}`." if belongs else f"It has a `{name}`, where none belongs.")

    def _remark_on(self, record: Record) -> None:
        seq, last = record["seq"], self._last
        if last and record["time"] < last["time"]:
            self._report.remark(f"Record {seq} is dated before record {seq - 1}. A server's clock may have been wrong.")
        if last and kind(record) == "forked":
            parent, writer = record["events"][0]["parent"]["id"][:40], last["encounter"]
            self._report.remark(f"Record {seq} forks from {parent}, where play may have gone otherwise.")
            if parent != writer:  # Forking an import from before its own record leaves no other trace of it.
                self._report.remark(
                    f"{parent} did not write record {seq - 1}, which says that {writer} did. "
                    "Its export will show whether it shares that record as a fork, or took it from an imported file."
                )
        if not last and (previous := record["events"][0].get("previous")):
            self._report.remark(
                f"It is a sequel to record {previous['seq']} of {previous['id'][:40]}. "
                "Only with that export can it be checked that everyone came in as they left."
            )
        if kind(record) == "imported":
            self._report.remark(f"Record {seq} is an import: whoever made it supplied all the records before it.")
