"""The commands that run the service."""

from pathlib import Path
from typing import Annotated

import typer

from services.console.links import console_link
from services.launch.folder import find_token, find_url
from services.runtime.settings import load_settings

Host = Annotated[str | None, typer.Option(help="The address to listen on.", show_default="127.0.0.1")]
Port = Annotated[
    int | None, typer.Option(min=0, max=65535, help="The port to listen on; 0 takes a free one.", show_default="8420")
]
DataDir = Annotated[Path | None, typer.Option(help="The data folder.", show_default="fracas, in your user data")]


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"fracas {version('fracas')}")
        raise typer.Exit


def fracas(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Referees tabletop fights and remembers them."""


def serve(
    host: Host = None,
    port: Port = None,
    data_dir: DataDir = None,
    install_redis: Annotated[
        bool, typer.Option("--install-redis", help="If Redis is missing, install the system's package without asking.")
    ] = False,
) -> None:
    """Run the API, a worker and, unless FRACAS_REDIS_URL is set, a private Redis."""
    from services.launch import parts

    parts.serve(load_settings(host=host, port=port, data_dir=data_dir), install_redis)


def api(host: Host = None, port: Port = None) -> None:
    """Run the API alone. Needs FRACAS_REDIS_URL and FRACAS_ADMIN_TOKEN."""
    from services.launch import parts

    parts.api(load_settings(host=host, port=port))


def worker(supervised: Annotated[bool, typer.Option(hidden=True)] = False) -> None:
    """Run a worker alone. Needs FRACAS_REDIS_URL."""
    from services.launch import parts

    parts.worker(load_settings(), supervised)


def token(
    data_dir: DataDir = None,
    link: Annotated[bool, typer.Option("--link", help="Print a link that signs you in to the console.")] = False,
) -> None:
    """Print the admin token."""
    settings = load_settings(data_dir=data_dir)
    found = find_token(settings)
    print(console_link(find_url(settings), found) if link else found)
