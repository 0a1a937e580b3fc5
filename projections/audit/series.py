"""Several exports, checked one by one and then as one campaign. They may come in any order."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import IO

from events.timeline import Created, Parent
from projections.audit.campaign import broken_links, changed_since
from projections.audit.chain import Anchors
from projections.audit.file import read
from projections.audit.report import Check, Report
from projections.audit.verifier import NO_ANCHORS, Survey, Verifier
from projections.fold.moment import FoldedRecord


@dataclass
class CampaignReport:
    """`fracas verify --json` gives this for several files."""

    ok: bool = True
    fights: list[Report] = field(default_factory=list)
    """One for each file, in the order given."""
    links: list[Check] = field(default_factory=list)
    """For each file: whether it goes on from one of the others."""


class _Link:
    """One file's claim to go on from an earlier fight, which is tried on each record of the others."""

    def __init__(self, file: IO[bytes]) -> None:
        self.check, self.found, self.suspect = Check(), False, False
        self.first = next((Verifier(Survey()).follow(found) for found in islice(read(file), 1)), None)
        created = self.first.events[0] if self.first else None
        self.previous: Parent | None = created.previous if isinstance(created, Created) else None
        self.remark = ""

    def note(self, folded: FoldedRecord) -> None:
        if self.first and self.previous:
            self.suspect |= folded.record["encounter"] == self.previous.id
            if folded.after.hash == self.previous.hash:
                self.found = True
                for why in broken_links(self.first, self.previous, folded):
                    self.check.fail(1, None, why)

    def note_end(self, last: FoldedRecord) -> None:
        if not (self.first and self.previous and self.found) or last.record["encounter"] != self.previous.id:
            return
        if last.after.seq > self.previous.seq and (changed := changed_since(self.first, last.after.state)):
            went_on = f"The earlier fight went on after record {self.previous.seq}"
            self.remark = f"{went_on}, and today leaves {', '.join(changed)[:200]} otherwise."

    def finish(self, *, may_begin: bool) -> None:
        previous = self.previous
        earlier = f"record {previous.seq} of {previous.id[:40]}" if previous else ""
        if self.found:
            self.check.conclude(f"It goes on from {earlier}, and everyone came in as they left.")
        elif self.suspect:
            self.check.fail(1, None, f"It goes on from {earlier}, and that export has no record with its hash.")
        elif not may_begin:
            why = f"It goes on from {earlier}, which is in none of the files" if previous else "It is no sequel"
            self.check.fail(1, None, f"{why}, so these are not one campaign.")
        elif previous:
            self.check.conclude(f"It goes on from {earlier}, whose export was not given.", proven=False)
        else:
            self.check.conclude("It begins the campaign.")


def verify_campaign(
    files: Sequence[IO[bytes]], anchors: Anchors = NO_ANCHORS, secrets: Sequence[str] = ()
) -> CampaignReport:
    """The anchors and the secrets are the last file's. Its head vouches for the earlier fights too."""
    links = [_Link(file) for file in files]
    fights = [_verify(file, links, *((anchors, secrets) if file is files[-1] else (NO_ANCHORS, ()))) for file in files]
    unlinked = [link for link in links if not link.found and not link.suspect]
    beginning = min(unlinked, key=lambda link: link.previous is not None, default=None)
    for link, report in zip(links, fights, strict=True):
        link.finish(may_begin=link is beginning)
        if link.remark:
            report.remark(link.remark)
    ok = all(report.ok for report in fights) and not any(link.check.failed for link in links)
    return CampaignReport(ok, fights, [link.check for link in links])


def _verify(file: IO[bytes], links: Sequence[_Link], anchors: Anchors, secrets: Sequence[str]) -> Report:
    survey, last = Survey(), None
    for found in read(file):
        survey.note(found)
    verifier = Verifier(survey, anchors, secrets)
    for found in read(file):
        if folded := verifier.follow(found):
            last = folded
            for link in links:
                link.note(folded)
    for link in links:
        if last:
            link.note_end(last)
    return verifier.finish()
