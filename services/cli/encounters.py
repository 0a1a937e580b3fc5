"""The commands that make and list encounters."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated
from urllib.parse import quote

import typer

from integrations.phrases import pairs, plain
from services.cli import files, scenes
from services.cli.failures import Mistyped
from services.cli.finding import find, listed, path
from services.cli.options import AsJson, Fight, Note, connected, given
from services.cli.play import report, tell
from services.cli.run import DataDir
from services.cli.terminal import print_json, safe, say, show, table, text, warn

if TYPE_CHECKING:
    from services.cli.remote import Json, Remote

Roster = Annotated[Path | None, typer.Argument(metavar="FILE", help="CSV, a workbook or JSON; - reads standard input.")]
Saved = Annotated[list[str] | None, typer.Option("--from", metavar="ID[:COUNT]", help="A saved sheet, as in goblin:4.")]


def new(
    file: Roster = None,
    saved: Saved = None,
    system: Annotated[str | None, typer.Option("--system", "-s", help="The rules. A roster needs this.")] = None,
    name: Annotated[str | None, typer.Option(help="The encounter's name.", show_default="the file's")] = None,
    dice: Annotated[str | None, typer.Option(help="Who rolls: mixed, server or table.", show_default="mixed")] = None,
    option: Annotated[list[str] | None, typer.Option(metavar="NAME=VALUE", help="A ruling of the system.")] = None,
    deadline: Annotated[int | None, typer.Option(help="Seconds before the clock answers for a defender.")] = None,
    turn_deadline: Annotated[int | None, typer.Option(help="Seconds before the clock passes a turn.")] = None,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Make an encounter from a roster or a whole encounter in JSON, from saved sheets, or from both."""
    content, more = _sources(file, saved)
    options = {ruling: plain(value) for ruling, value in pairs(option or []).items()}
    with connected(data_dir, as_json) as remote:
        encounter = whole_encounter(content) or {"combatants": read_roster(remote, content if file else None, system)}
        if more and isinstance(own := encounter.get("combatants", []), list):
            encounter["combatants"] = own + more
        if file and file != files.STANDARD:
            encounter.setdefault("name", safe(file.stem)[:200])
        if options and isinstance(own := encounter.get("options", {}), dict):
            encounter["options"] = own | options
        flags = given(system=system and system.lower(), name=name, dice=dice, deadline=deadline)
        flags |= given(turn_deadline=turn_deadline)
        report(remote, remote.post("/encounters", encounter | flags), as_json)


def join(
    fight: Fight,
    file: Roster = None,
    saved: Saved = None,
    note: Note = None,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Add everyone in a roster or from saved sheets to a fight, or nobody."""
    content, more = _sources(file, saved)
    if file and more:
        raise Mistyped("Give a roster or --from, and join the other afterwards.")
    with connected(data_dir, as_json) as remote:
        roster = path(find(remote, fight), "/roster")
        outcome = (
            remote.post(roster, {"combatants": more}, note=note) if more else remote.upload(roster, content, note=note)
        )
        show_warnings(outcome.get("warnings", ()))
        tell(outcome, note, as_json)


def roster(
    fight: Fight,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="The file to write.")] = None,
    data_dir: DataDir = None,
) -> None:
    """Write out a fight's combatants as a roster in CSV, to use again."""
    with connected(data_dir) as remote:
        pieces = remote.download(path(find(remote, fight), "/roster"))
        if output and output != files.STANDARD:
            files.write(output, pieces)
            warn(f"Wrote the roster to {output}.")
        elif sys.stdout.isatty():
            for line in b"".join(pieces).decode("utf-8-sig").splitlines():
                print(safe(line))
        else:
            sys.stdout.buffer.writelines(pieces)


def template(system: Annotated[str, typer.Argument(help="The rules.")], data_dir: DataDir = None) -> None:
    """Print a roster with every column, to fill in."""
    with connected(data_dir) as remote:
        for line in b"".join(remote.download(_roster_path(system))).decode().splitlines():
            print(safe(line))


def list_(
    words: Annotated[list[str] | None, typer.Argument(help="Words in its name, or its combatants' names.")] = None,
    system: Annotated[str | None, typer.Option("--system", "-s", help="Only these rules.")] = None,
    status: Annotated[str | None, typer.Option(help="Only setup, active or closed.")] = None,
    archived: Annotated[bool, typer.Option("--archived", help="Archived ones too.")] = False,
    since: Annotated[str | None, typer.Option(metavar="DATE", help="Only those last played then or later.")] = None,
    until: Annotated[str | None, typer.Option(metavar="DATE", help="Only those begun then or earlier.")] = None,
    limit: Annotated[int, typer.Option("--limit", "-n", min=1, help="At most this many.")] = 30,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """List encounters, newest first."""
    with connected(data_dir, as_json) as remote:
        filters = {"q": " ".join(words or []), "system": system, "status": status, "since": since, "until": until}
        found = list(islice(listed(remote, **filters, archived=archived or None, limit=min(limit + 1, 200)), limit + 1))
    if as_json:
        print_json({"encounters": found[:limit]})
    elif found:
        headings = ["id", "name", "system", "state", "last played"]
        show(table(headings, map(_listing, found[:limit]), whole=["id", "system", "state", "last played"]))
    else:
        say("None matches." if any(filters.values()) else "There are no encounters yet. Try `fracas demo`.")
    if found[limit:]:
        warn((f"These are the newest {limit}. --limit shows more.", "dim"))


def whole_encounter(content: bytes) -> Json | None:
    """The body of `POST /v1/encounters`, alone or as the `encounter` of an example fight."""
    found = files.as_json(content)
    if isinstance(found, dict):
        found = found.get("encounter", found)
    return found if isinstance(found, dict) and found.keys() - {"combatants", "warnings"} else None


def show_warnings(warnings: Iterable[Mapping[str, object]]) -> None:
    for each in warnings:
        warn(("warning: ", "yellow"), f"{each['field']}: " if each["field"] else "", each["detail"])


def saved_sheets(typed: list[str] | None) -> list[Json]:
    """`goblin:4` is four of the sheet saved as `goblin`."""
    parts = (each.lower().partition(":") for each in typed or ())
    return [{"from": id} | ({"count": plain(count)} if colon else {}) for id, colon, count in parts]


def _sources(file: Path | None, saved: list[str] | None) -> tuple[bytes, list[Json]]:
    if not (file or saved):
        raise Mistyped("Give a roster's file, or a saved sheet with --from.")
    return files.read(file) if file else b"", saved_sheets(saved)


def read_roster(remote: Remote, content: bytes | None, system: str | None) -> list[Json]:
    if not system:
        known = ", ".join(each["name"] for each in remote.get("/systems")["systems"])
        raise Mistyped(f"Say which rules the roster is for, with --system: {known}.")
    if content is None:
        return []
    answer = remote.upload(_roster_path(system), content)
    show_warnings(answer.get("warnings", ()))
    sheets: list[Json] = answer["combatants"]
    return sheets


def _roster_path(system: str) -> str:
    return f"/systems/{quote(system.lower(), safe='')}/roster"


def _listing(listing: Json) -> list[object]:
    playing = "decided" if listing["decided"] else f"round {listing['round']}"
    marks = {"parent": "fork", "previous": "sequel", "archived": "archived"}
    return [
        listing["id"],
        text(listing["name"], *((f" ({word})", "dim") for name, word in marks.items() if listing[name])),
        listing["system"],
        "your move" if listing["awaits_you"] else playing if listing["status"] == "active" else listing["status"],
        scenes.when(listing["updated"]),
    ]
