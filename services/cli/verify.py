"""`fracas verify`, which needs no service."""

from __future__ import annotations

import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, TYPE_CHECKING, Annotated

import typer

from services.cli.failures import Mistyped
from services.cli.terminal import print_json, say

if TYPE_CHECKING:
    from projections.audit.report import Check, Report
    from projections.audit.series import CampaignReport

_STYLES = {"passed": "green", "unproven": "yellow", "failed": "bold red"}


def verify(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE...", help="An export as JSON Lines, or - for standard input; or a campaign's."),
    ],
    head: Annotated[
        str | None, typer.Option(metavar="HASH", help="The hash of the last record, from a source that you trust.")
    ] = None,
    seen: Annotated[
        str | None, typer.Option(metavar="HASH", help="The hash of any record, noted while the fight went on.")
    ] = None,
    secret: Annotated[
        list[str] | None, typer.Option(metavar="HEX", help="A dice secret that the file lacks. May be repeated.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
) -> None:
    """Check an export's chain, dice and rules, offline. Exits with 1 if any check fails.

    Several exports are also checked as one campaign. The options are then about the last.
    """
    from projections.audit import series, verifier
    from projections.audit.chain import Anchors

    given = {"--head": head, "--seen": seen}
    anchors = Anchors(*(None if hash is None else _hex(option, hash) for option, hash in given.items()))
    secrets = [_hex("--secret", each) for each in secret or ()]
    with ExitStack() as stack:
        opened = [stack.enter_context(_rereadable(name)) for name in files]
        report = (
            series.verify_campaign(opened, anchors, secrets)
            if files[1:]
            else verifier.verify(opened[0], anchors, secrets)
        )
    if as_json:
        print_json(asdict(report))
    elif isinstance(report, series.CampaignReport):
        _tell_campaign(report)
    else:
        _tell(report)
    raise typer.Exit(0 if report.ok else 1)


def _hex(option: str, given: str) -> str:
    if not re.fullmatch("[0-9a-f]{64}", digits := given.strip().lower()):
        raise Mistyped(f"{option} takes all 64 hexadecimal digits, and {given[:70]!r} is not that.")
    return digits


@contextmanager
def _rereadable(name: str) -> Iterator[IO[bytes]]:
    """The verifier reads twice, and a pipe can be read only once."""
    try:
        with ExitStack() as stack:
            file: IO[bytes] = sys.stdin.buffer if name == "-" else stack.enter_context(Path(name).open("rb"))
            if file.seekable():
                yield file
            else:
                shutil.copyfileobj(file, copy := stack.enter_context(TemporaryFile()))
                yield copy
    except OSError as error:
        raise Mistyped(f"Cannot read {name}: {error.strerror or error}.") from None


def _tell_campaign(campaign: CampaignReport) -> None:
    for report, link in zip(campaign.fights, campaign.links, strict=True):
        _tell(report, ("Link", link))
        say("")
    count = len(campaign.fights)
    say((f"These {count} fights are one chain.", "green") if campaign.ok else ("A check failed.", "bold red"))


def _tell(report: Report, *more: tuple[str, Check]) -> None:
    if report.name:
        say((report.name, "bold"), f" ({report.system}, encounter {report.encounter})")
    if not report.chain.failed:
        say(f"Head   {report.head}")
    for name, check in (*report.checks(), *more):
        say(f"{name:7}", (f"{check.status.upper():10}", _STYLES[check.status]), _where(check), check.detail)
    for remark in report.remarks:
        say(("Note   ", "dim"), remark)


def _where(check: Check) -> str:
    if not check.failed:
        return ""
    return f"Record {check.seq}, at line {check.line}: " if check.line else f"Record {check.seq}: "
