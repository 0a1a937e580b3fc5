"""The commands for saved sheets."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import typer

from services.cli import files
from services.cli.encounters import show_warnings
from services.cli.options import AsJson, connected
from services.cli.run import DataDir
from services.cli.terminal import print_json, say, show, table

sheets = typer.Typer(no_args_is_help=True, help="Save sheets, to bring into any fight with --from.")

System = Annotated[str, typer.Argument(metavar="SYSTEM", help="The rules.")]
SheetId = Annotated[str, typer.Argument(metavar="ID", help="The saved sheet's id.")]


@sheets.command()
def save(
    system: System,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A roster; - reads standard input.")],
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """Save everyone in a roster. Each replaces any saved sheet with their id."""
    content = files.read(file)
    with connected(data_dir, as_json) as remote:
        answer = remote.upload(_path(system), content)
    if as_json:
        return print_json(answer)
    show_warnings(answer["warnings"])
    return say(f"Saved {', '.join(each['id'] for each in answer['sheets'])}.")


@sheets.command("list")
def list_(
    words: Annotated[list[str] | None, typer.Argument(help="Words in its id or name.")] = None,
    system: Annotated[str | None, typer.Option("--system", "-s", help="Only these rules.")] = None,
    as_json: AsJson = False,
    data_dir: DataDir = None,
) -> None:
    """List saved sheets."""
    with connected(data_dir, as_json) as remote:
        answer = remote.get("/sheets", q=" ".join(words or []), system=system and system.lower())
    if as_json:
        print_json(answer)
    elif rows := [[each["id"], each["sheet"]["name"], each["system"]] for each in answer["sheets"]]:
        show(table(["id", "name", "system"], rows, whole=["id", "system"]))
    else:
        say("None matches." if words or system else "There are no saved sheets yet. Try `fracas sheets save`.")


@sheets.command("show")
def show_(system: System, id: SheetId, data_dir: DataDir = None) -> None:
    """Print a saved sheet, as a roster in JSON to edit and save again."""
    with connected(data_dir) as remote:
        print_json({"combatants": [remote.get(_path(system, id))["sheet"]]})


@sheets.command()
def delete(system: System, id: SheetId, data_dir: DataDir = None) -> None:
    """Delete a saved sheet. Fights keep their own copies."""
    with connected(data_dir) as remote:
        remote.delete(_path(system, id))
    say(f"Deleted {id}.")


def _path(*parts: str) -> str:
    return "/sheets" + "".join(f"/{quote(part.lower(), safe='')}" for part in parts)
