"""What the commands that talk to a service share."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from services.cli.failures import Refused, Unreachable
from services.cli.terminal import print_json
from services.launch.folder import find_token, find_url
from services.settings import CannotStart, load_settings

if TYPE_CHECKING:
    from services.cli.remote import Remote

Fight = Annotated[str, typer.Argument(metavar="FIGHT", help="An encounter: its id or name, or the start of either.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the service's answer as JSON.")]


@contextmanager
def connected(data_dir: Path | None, as_json: bool = False) -> Iterator[Remote]:
    """The service at FRACAS_URL, or the one on the data folder. With `as_json`, a refusal is printed as JSON too."""
    from services.cli.remote import Remote

    settings = load_settings(data_dir=data_dir)
    try:
        url = find_url(settings)
    except CannotStart as error:
        raise Unreachable(str(error)) from None
    with closing(Remote(url, find_token(settings))) as remote:
        try:
            yield remote
        except Refused as refusal:
            if as_json:
                print_json(refusal.problem)
            raise
