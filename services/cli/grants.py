"""The commands for API keys and seats."""

from __future__ import annotations

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from integrations.phrases import combatant_ids
from services.cli import scenes
from services.cli.failures import Failed, Mistyped
from services.cli.finding import find, path
from services.cli.options import AsJson, Fight, connected, given
from services.cli.run import DataDir
from services.cli.terminal import print_json, safe, say, show, table, warn

if TYPE_CHECKING:
    from services.cli.remote import Json, Remote

keys = typer.Typer(no_args_is_help=True, help="Make, list and revoke API keys, for integrations.")
seats = typer.Typer(no_args_is_help=True, help="Grant, list, change and revoke the seats at a fight.")

Which = Annotated[str, typer.Argument(metavar="ID", help="Its id or the start of it, or its whole label.")]


@keys.command("list")
def list_keys(as_json: AsJson = False, data_dir: DataDir = None) -> None:
    """List the API keys, revoked ones too."""
    _list(None, as_json, data_dir)


@keys.command("add")
def add_key(
    label: Annotated[str | None, typer.Argument(help="Whose it is.")] = None,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Make an API key, and print its token."""
    with connected(data_dir, as_json) as remote:
        _hand_over(remote.post("/keys", given(label=label)), "Made key", as_json)


@keys.command("revoke")
def revoke_key(which: Which, as_json: AsJson = False, data_dir: DataDir = None) -> None:
    """Revoke an API key. Its encounters stay."""
    _revoke(None, which, as_json, data_dir)


@seats.command("list")
def list_seats(fight: Fight, as_json: AsJson = False, data_dir: DataDir = None) -> None:
    """List a fight's seats, revoked ones too."""
    _list(fight, as_json, data_dir)


@seats.command("add")
def add_seat(
    fight: Fight,
    role: Annotated[str, typer.Argument(help="gm, player, spectator or auditor.")],
    combatants: Annotated[list[str] | None, typer.Argument(help="Whom a player acts for, by id or name.")] = None,
    label: Annotated[str | None, typer.Option(help="Whose it is. It is written into their records.")] = None,
    link: Annotated[bool, typer.Option("--link", help="Print a link to the console in place of the token.")] = False,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Grant a seat, and print its token."""
    with connected(data_dir, as_json) as remote:
        view = find(remote, fight)
        asked = given(role=role.lower(), combatants=combatant_ids(combatants, view["state"]), label=label)
        seat = remote.post(path(view, "/seats"), asked)
        _hand_over(seat, "Granted seat", as_json, _link(remote.url, seat["token"]) if link else None)


@seats.command("change")
def change_seat(
    fight: Fight,
    which: Which,
    combatants: Annotated[list[str] | None, typer.Argument(help="All whom the player is to act for.")] = None,
    label: Annotated[str | None, typer.Option(help="Its new label.")] = None,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Change a seat's combatants or label. Its token stays."""
    if not combatants and label is None:
        raise Mistyped("Say whom the seat is to act for, or give --label.")
    with connected(data_dir, as_json) as remote:
        view = find(remote, fight)
        route, asked = (
            path(view, "/seats"),
            given(combatants=combatant_ids(combatants, view["state"]) or None, label=label),
        )
        seat = remote.patch(f"{route}/{_one(remote, route, 'seats', which)['id']}", asked)
    return print_json(seat) if as_json else say(f"Changed {seat['id']}: ", " ".join(filter(None, _row(seat)[1:3])), ".")


@seats.command("revoke")
def revoke_seat(fight: Fight, which: Which, as_json: AsJson = False, data_dir: DataDir = None) -> None:
    """Revoke a seat, in every fight of its campaign."""
    _revoke(fight, which, as_json, data_dir)


def _link(url: str, token: str) -> str:
    """The service knows where other devices reach it."""
    from services.cli.remote import Remote

    with closing(Remote(url, token)) as seated:
        return str(seated.get("/me/link", origin=url)["url"])


def _place(remote: Remote, fight: str | None) -> tuple[str, str]:
    """The route, and what it holds."""
    return ("/keys", "keys") if fight is None else (path(find(remote, fight), "/seats"), "seats")


def _list(fight: str | None, as_json: bool, data_dir: Path | None) -> None:
    with connected(data_dir, as_json) as remote:
        route, kind = _place(remote, fight)
        answer = remote.get(route)
    if as_json:
        return print_json(answer)
    if not answer[kind]:
        return say(f"There are no {kind} yet. `fracas {kind} add` makes one.")
    headings = ["id", "label", *(["role"] if fight else []), "granted", "revoked"]
    return show(table(headings, map(_row, answer[kind]), whole=["id", "granted", "revoked"]))


def _row(grant: Json) -> list[str]:
    role = [" ".join([grant["role"], *grant["combatants"]])] if "role" in grant else []
    times = [scenes.when(time) if time else "" for time in (grant["granted_at"], grant["revoked_at"])]
    return [grant["id"], grant["label"] or "", *role, *times]


def _hand_over(grant: Json, done: str, as_json: bool, link: str | None = None) -> None:
    """The token is alone on standard output, for a script to catch."""
    if as_json:
        return print_json(grant)
    warn(f"{done} {grant['id']}. This is shown only once:")
    return print(safe(link or grant["token"]))


def _revoke(fight: str | None, which: str, as_json: bool, data_dir: Path | None) -> None:
    with connected(data_dir, as_json) as remote:
        route, kind = _place(remote, fight)
        found = _one(remote, route, kind, which)
        remote.delete(f"{route}/{found['id']}")
    if as_json:
        return print_json({"revoked": found["id"]})
    return say(f"Revoked {found['id']}", f" ({found['label']})." if found["label"] else ".")


def _one(remote: Remote, route: str, kind: str, which: str) -> Json:
    live: list[Json] = [grant for grant in remote.get(route)[kind] if not grant["revoked_at"]]
    found = [grant for grant in live if which and (grant["id"].startswith(which) or grant["label"] == which)]
    if len(found) != 1:
        raise Failed(f"{which!r} fits {len(found) or 'none'} of the {kind} in use. `fracas {kind} list` has the ids.")
    return found[0]
