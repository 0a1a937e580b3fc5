"""The commands that go on to the next fight, and that keep house."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from integrations.phrases import combatant_ids
from rules.words import duration
from services.cli import files, scenes
from services.cli.encounters import Saved, read_roster, saved_sheets
from services.cli.failures import Failed, Mistyped
from services.cli.finding import find, one_of, path
from services.cli.options import AsJson, Fight, connected, given
from services.cli.play import report
from services.cli.run import DataDir
from services.cli.terminal import print_json, safe, say, show, table

if TYPE_CHECKING:
    from services.cli.remote import Json, Remote

trash = typer.Typer(no_args_is_help=True, help="List, restore and purge deleted encounters.")

Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask. Needs the whole id or name.")]


def next_(
    fight: Fight,
    keep: Annotated[
        list[str] | None, typer.Argument(help="Who goes on, by id or name.", show_default="the living winners")
    ] = None,
    roster: Annotated[Path | None, typer.Option("--with", metavar="FILE", help="A roster of newcomers.")] = None,
    saved: Saved = None,
    rest: Annotated[bool, typer.Option("--rest", help="Heal all but the dead first. It mends no armor.")] = False,
    name: Annotated[str | None, typer.Option(help="The new encounter's name.")] = None,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Set up the next fight. Wounds, seats and webhooks go on to it."""
    content = files.read(roster) if roster else None
    with connected(data_dir, as_json) as remote:
        view = find(remote, fight)
        state = view["state"]
        newcomers = [] if content is None else read_roster(remote, content, state["system"])
        kept = combatant_ids(keep, state) or _winners(state)
        asked = given(keep=kept, name=name, rest=rest or None, combatants=[*newcomers, *saved_sheets(saved)] or None)
        report(remote, remote.post(path(view, "/sequels"), asked), as_json)


def rename(
    fight: Fight, name: Annotated[str, typer.Argument()], as_json: AsJson = False, data_dir: DataDir = None
) -> None:
    """Give an encounter another name."""
    with connected(data_dir, as_json) as remote:
        view = remote.patch(path(find(remote, fight)), {"name": name})
    return print_json(view) if as_json else say(f"Renamed {view['id']} to {view['name']}.")


def deadlines(
    fight: Fight,
    answer: Annotated[int | None, typer.Option(help="Seconds before the clock answers; 0 for none.")] = None,
    turn: Annotated[int | None, typer.Option(help="Seconds before the clock passes a turn; 0 for none.")] = None,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Show or change how long the clock waits."""
    changes = {name: seconds or None for name, seconds in given(deadline=answer, turn_deadline=turn).items()}
    with connected(data_dir, as_json) as remote:
        view = find(remote, fight)
        view = remote.patch(path(view), changes) if changes else view
    if as_json:
        return print_json(view)
    waits = {"An answer": view["deadline"] or view["turn_deadline"], "A turn": view["turn_deadline"]}
    return say(" ".join(f"{what}: {duration(wait) if wait else 'no limit'}." for what, wait in waits.items()))


def archive(
    fight: Fight,
    undo: Annotated[bool, typer.Option("--undo", help="Take it out of the archive.")] = False,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Leave an encounter out of the list. It can still be read and played."""
    with connected(data_dir, as_json) as remote:
        view = remote.patch(path(find(remote, fight)), {"archived": not undo})
    return print_json(view) if as_json else say(f"{view['name']} is {'back in the list' if undo else 'archived'}.")


def delete(
    fight: Fight,
    yes: Yes = False,
    purge: Annotated[bool, typer.Option("--purge", help="Delete it for good, and not to the trash.")] = False,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Move an encounter and all its forks to the trash, for 30 days."""
    with connected(data_dir, as_json) as remote:
        view = find(remote, fight)
        forks = _count_forks(remote.get(path(view, "/forks")))
        doomed = _named(view, forks)
        if not view["parent"]:  # The service refuses a fork, and says why.
            _confirm(doomed, view, fight, yes=yes, for_good=purge)
        remote.delete(path(view), purge=purge or None)
    if as_json:
        return print_json({"deleted": view["id"], "forks": forks})
    return say(f"Deleted {doomed}.", "" if purge else f" `fracas trash restore {view['id']}` brings it back.")


@trash.command("list")
def list_trash(as_json: AsJson = False, data_dir: DataDir = None) -> None:
    """List the deleted encounters, the latest first."""
    with connected(data_dir, as_json) as remote:
        found = list(_trashed(remote))
    if as_json:
        return print_json({"encounters": found})
    rows = ([e["id"], e["name"], e["forks"], *map(scenes.when, (e["deleted_at"], e["expires_at"]))] for e in found)
    headings = ["id", "name", "forks", "deleted", "kept until"]
    return show(table(headings, rows, whole=["id", "deleted", "kept until"])) if found else say("The trash is empty.")


@trash.command("restore")
def restore(fight: Fight, as_json: AsJson = False, data_dir: DataDir = None) -> None:
    """Bring an encounter back, with its forks and its seats."""
    with connected(data_dir, as_json) as remote:
        found = _find_trashed(remote, fight)
        view = remote.post(f"/trash/{found['id']}/restore")
    return print_json(view) if as_json else say(f"Restored {_named(found, found['forks'])}.")


@trash.command("purge")
def purge_trashed(fight: Fight, yes: Yes = False, as_json: AsJson = False, data_dir: DataDir = None) -> None:
    """Delete an encounter in the trash for good."""
    with connected(data_dir, as_json) as remote:
        found = _find_trashed(remote, fight)
        _confirm(doomed := _named(found, found["forks"]), found, fight, yes=yes, for_good=True)
        remote.delete(path(found), purge=True)
    return print_json({"deleted": found["id"], "forks": found["forks"]}) if as_json else say(f"Purged {doomed}.")


def _winners(state: Json) -> list[str]:
    if not state["winner"]:
        raise Mistyped(f"Nobody has won this fight, so say who goes on: {', '.join(state['combatants'])}.")
    combatants = state["combatants"].items()
    return [id for id, each in combatants if each.get("side") == state["winner"] and each["status"] != "dead"]


def _trashed(remote: Remote) -> Iterator[Json]:
    cursor = None
    while True:
        page = remote.get("/trash", limit=200, cursor=cursor)
        yield from page["encounters"]
        if not (cursor := page["next"]):
            return


def _find_trashed(remote: Remote, typed: str) -> Json:
    if not (found := one_of(typed, list(_trashed(remote)))):
        raise Failed(f"Nothing in the trash has the id or name {typed!r}. `fracas trash list` shows what is there.")
    return found


def _named(encounter: Json, forks: int) -> str:
    return f"{encounter['name']} ({encounter['id']})" + (f" and its {forks} fork{'s' * (forks > 1)}" if forks else "")


def _count_forks(family: Json) -> int:
    return sum(1 + _count_forks(fork) for fork in family["forks"])


def _confirm(doomed: str, encounter: Json, typed: str, *, yes: bool, for_good: bool) -> None:
    if yes and typed.casefold() in (encounter["id"], encounter["name"].casefold()):
        return
    if not sys.stdin.isatty():
        raise Mistyped(f"To delete {doomed} without being asked, give its whole id or name, and --yes.")
    if not typer.confirm(safe(f"Delete {doomed}{', for good' * for_good}?"), err=True):
        raise Failed("Nothing was deleted.")
