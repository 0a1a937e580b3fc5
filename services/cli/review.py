"""The commands that read a log, and carry it from one service to another."""

from __future__ import annotations

import re
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from integrations.phrases import combatant_ids
from services.cli import files, scenes
from services.cli.failures import Mistyped
from services.cli.finding import find, path
from services.cli.options import AsJson, Fight, connected
from services.cli.play import report
from services.cli.run import DataDir
from services.cli.terminal import print_json, safe, warn

if TYPE_CHECKING:
    from services.cli.remote import Json, Remote

_FORMATS = {".csv": "csv", ".md": "markdown", ".txt": "bbcode", ".bbcode": "bbcode"}


def _filter(help: str, *names: str) -> Any:
    return typer.Option(*names, help=help, rich_help_panel="Filters", show_default=False)


def log(
    fight: Fight,
    last: Annotated[int | None, typer.Option("--last", "-n", min=1, help="Only the last so many.")] = None,
    authors: Annotated[bool, typer.Option("--who", help="Say who made each record, and when.")] = False,
    after: Annotated[int, _filter("After this record.")] = 0,
    combatant: Annotated[list[str] | None, _filter("Who acts, is acted on, or rolls.")] = None,
    seat: Annotated[list[str] | None, _filter("By this seat or key (its id or label), admin, clock or bot.")] = None,
    type: Annotated[list[str] | None, _filter("Of this action, such as strike or undo.")] = None,
    round: Annotated[list[int] | None, _filter("In this round.")] = None,
    since: Annotated[str | None, _filter("From this time on, as in '2027-01-31 20:00'.")] = None,
    until: Annotated[str | None, _filter("Up to this time.")] = None,
    source: Annotated[list[str] | None, _filter("With dice from server, table, foundry or roll20.")] = None,
    undone: Annotated[bool | None, _filter("What was undone, or what stands.", "--undone/--standing")] = None,
    corrections: Annotated[bool, _filter("Rewinds and the GM's adjustments.", "--corrections")] = False,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Show a fight's records, undone ones too."""
    # Narrower than `keys.is_id`, which a label of 16 letters could pass.
    by_label = not all(re.fullmatch(r"[0-9][0-9a-z]{15}|admin|clock|bot", each) for each in seat or ())
    filters = {"seat": None if by_label else seat, "type": type, "round": round, "source": source, "undone": undone}
    times = {"since": _local(since), "until": _local(until)}
    with connected(data_dir, as_json) as remote:
        view = find(remote, fight)
        asked = filters | times | {"combatant": combatant_ids(combatant, view["state"])}
        asked["corrections"] = corrections or None
        if last and not seat and all(value is None for value in asked.values()):
            after = max(after, view["seq"] - last)
        records: Iterable[Json] = _records(remote, view, after, asked)
        if seat and by_label:  # `--who` shows labels, and the service knows only ids.
            records = (record for record in records if _made_by(record, seat))
        records = deque(records, last) if last else records
        if as_json:
            print_json({"records": list(records)})
        elif not scenes.show_records(records, authors=authors):
            warn("No record matches.")


def export(
    fight: Fight,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="The file to write.")] = None,
    format: Annotated[
        str | None, typer.Option(help="jsonl, csv, markdown or bbcode.", show_default="by the file's name, or jsonl")
    ] = None,
    data_dir: DataDir = None,
) -> None:
    """Write out a fight's whole log. Only JSON Lines can be verified and imported."""
    with connected(data_dir) as remote:
        view = find(remote, fight)
        format = format or _FORMATS.get(output.suffix.lower() if output else "", "jsonl")
        pieces = remote.download(path(view, "/export"), format=format)
        if output and output != files.STANDARD:
            files.write(output, pieces)
            warn(f"Wrote {view['name']} to {output}.")
        else:
            _print(pieces)


def transcript(
    fight: Fight,
    after: Annotated[int, typer.Option(min=0, help="The last record that you have posted.")] = 0,
    format: Annotated[str, typer.Option(help="markdown or bbcode.")] = "markdown",
    public: Annotated[bool, typer.Option("--public", help="Only what a spectator sees.")] = False,
    data_dir: DataDir = None,
) -> None:
    """Print what this seat may see of a fight, to post on a forum."""
    with connected(data_dir) as remote:
        _print(remote.download(path(find(remote, fight), "/transcript"), after=after, format=format, public=public))


def _print(pieces: Iterable[bytes]) -> None:
    if sys.stdout.isatty():
        for line in b"".join(pieces).splitlines():
            print(safe(line.decode("utf-8-sig")))
    else:
        sys.stdout.buffer.writelines(pieces)


def import_(
    file: Annotated[Path, typer.Argument(help="An export in JSON Lines; - reads standard input.")],
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Make a new encounter from an export."""
    with connected(data_dir, as_json) as remote:
        with files.opened(file) as content:
            view = remote.upload("/imports", content)
        report(remote, view, as_json)


def _records(remote: Remote, view: Json, after: int | None, filters: Json) -> Iterator[Json]:
    while after is not None:
        page = remote.get(path(view, "/log"), after=after, limit=500, **filters)
        yield from page["records"]
        after = page["next"]


def _made_by(record: Json, seats: list[str]) -> bool:
    by = record.get("by", {})  # A record that is hidden from this seat has none.
    names = {name.casefold() for name in (by.get("seat"), by.get("label")) if name}
    return not names.isdisjoint(map(str.casefold, seats))


def _local(time: str | None) -> str | None:
    """Times are shown in this machine's zone, so one without an offset is read in it too."""
    try:
        return datetime.fromisoformat(time).astimezone().isoformat() if time else None
    except (ValueError, OverflowError):
        raise Mistyped(f"{time!r} is not a time such as '2027-01-31 20:00'.") from None
