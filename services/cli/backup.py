"""The commands that copy everything out of Redis, and back in."""

from pathlib import Path
from typing import Annotated

import typer

from services.cli.run import DataDir
from services.cli.terminal import warn
from services.runtime.settings import load_settings


def backup(
    file: Annotated[Path, typer.Argument(help="The file to write, or - for standard output.", readable=False)],
    data_dir: DataDir = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Save every fight, seat and secret to one file. Play can go on meanwhile."""
    from services.launch import backup as commands

    warn(commands.back_up(load_settings(data_dir=data_dir), file, force))


def restore(
    file: Annotated[Path, typer.Argument(help="A file from `fracas backup`, or - for standard input.")],
    data_dir: DataDir = None,
) -> None:
    """Load a backup into an empty Redis or data folder. If it is interrupted, run it again."""
    from services.launch import backup as commands

    warn(commands.restore(load_settings(data_dir=data_dir), file))
