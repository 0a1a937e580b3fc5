"""The commands that go back, and go another way."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from services.cli import scenes
from services.cli.failures import Mistyped
from services.cli.finding import find, path
from services.cli.options import AsJson, Fight, Note, connected, given
from services.cli.play import report
from services.cli.run import DataDir
from services.cli.terminal import print_json, say

if TYPE_CHECKING:
    from services.cli.remote import Json, Remote

MAX_RECALLED = 5


def undo(fight: Fight, note: Note = None, as_json: AsJson = False, data_dir: DataDir = None) -> None:
    """Take back the last action, with the answers to it."""
    _go(fight, "/undo", given(note=note), as_json, data_dir)


def redo(fight: Fight, note: Note = None, as_json: AsJson = False, data_dir: DataDir = None) -> None:
    """Return to where the last undo or rewind left off."""
    _go(fight, "/redo", given(note=note), as_json, data_dir)


def rewind(
    fight: Fight,
    to: Annotated[int, typer.Argument(min=1, metavar="RECORD", help="Its number, as `fracas log` shows it.")],
    note: Note = None,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Put a fight back as it was after a record."""
    _go(fight, "/rewind", given(to=to, note=note), as_json, data_dir)


def fork(
    fight: Fight,
    at: Annotated[int | None, typer.Option(min=1, help="The last record shared.", show_default="the latest")] = None,
    name: Annotated[str | None, typer.Option(help="The fork's name.")] = None,
    copy_seats: Annotated[bool, typer.Option("--copy-seats", help="Let the players and spectators in.")] = False,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Branch off a what-if, leaving the fight as it is."""
    with connected(data_dir, as_json) as remote:
        asked = given(at=at, name=name, copy_seats=copy_seats or None)
        report(remote, remote.post(path(find(remote, fight), "/forks"), asked), as_json)


def compare(
    fight: Fight,
    other: Annotated[str | None, typer.Argument(help="Another of its family.", show_default="its parent")] = None,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Show where two forks part, and how they differ."""
    with connected(data_dir, as_json) as remote:
        view = find(remote, fight)
        if not (second := find(remote, other) if other else view["parent"]):
            raise Mistyped(f"{view['name']} is not a fork: name the encounter to compare it with.")
        comparison = remote.get(path(view, "/compare"), **{"with": second["id"]})
    if as_json:
        return print_json(comparison)
    say(f"They are the same up to record {comparison['common_seq']}.")
    for branch in (comparison["this"], comparison["other"]):
        _show_branch(branch)
    say()
    return scenes.show_differences(comparison)


def _go(fight: str, how: str, asked: Json, as_json: bool, data_dir: Path | None) -> None:
    with connected(data_dir, as_json) as remote:
        view = remote.post(path(find(remote, fight), how), asked)
        if as_json:
            return print_json(view)
        show_rewind(remote, view)
    return scenes.show_next(view["state"])


def show_rewind(remote: Remote, view: Json) -> None:
    """The rewind's own record, after the last few actions that it took back or brought back."""
    (record,) = _records(remote, view, [view["seq"]])
    moved = sorted([*record.get("undid", []), *record.get("restored", [])])
    if len(moved) > MAX_RECALLED:
        say((f"      ... and {len(moved) - MAX_RECALLED} before these:", "dim"))
    scenes.show_records([*_records(remote, view, moved[-MAX_RECALLED:]), record])


def _records(remote: Remote, view: Json, seqs: list[int]) -> list[Json]:
    return [remote.get(path(view, "/log"), after=seq - 1, limit=1)["records"][0] for seq in seqs]


def _show_branch(branch: Json) -> None:
    say()
    say((branch["name"], "bold"), f"  {branch['id']}")
    scenes.show_records(branch["records"])
    if branch["next"]:
        say((f"      The rest: fracas log {branch['id']} --after {branch['next']}", "dim"))
    elif not branch["records"]:
        say(("      Nothing has happened since.", "dim"))
