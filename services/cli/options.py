"""What the commands that talk to a service share."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from services.cli.failures import Refused, Unreachable
from services.cli.terminal import print_json
from services.launch.folder import find_token, find_url
from services.runtime.settings import CannotStart, load_settings

if TYPE_CHECKING:
    from services.cli.remote import Remote

Fight = Annotated[str, typer.Argument(metavar="FIGHT", help="An encounter: its id or name, or the start of either.")]
Note = Annotated[str | None, typer.Option("--note", "-m", help="The emote or the reason, for the log.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the service's answer as JSON.")]


def given(**fields: Any) -> dict[str, Any]:
    """The fields for which an option was given."""
    return {name: value for name, value in fields.items() if value is not None}


@contextmanager
def connected(data_dir: Path | None, as_json: bool = False) -> Iterator[Remote]:
    """The service at FRACAS_URL, or the one on the data folder. With `as_json`, a refusal is printed as JSON too."""
    # httpx would import its own command line, which takes longer than all the rest of it, and can do without.
    sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]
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
