"""What `fracas serve` says once it is ready."""

import logging
import shlex
import shutil
import sys
from pathlib import Path

from pydantic import SecretStr

from services.console.links import console_link
from services.runtime.settings import Settings, default_data_dir

log = logging.getLogger(__name__)


def greet(settings: Settings, url: str, network: list[str], token: SecretStr) -> None:
    if settings.log_format == "json":
        log.info("Fracas is ready", extra={"url": url, "network": network, "data_dir": str(settings.data_dir)})
        return
    # Anything but a terminal is likely to be a log, where no token belongs.
    link = console_link(url, token.get_secret_value()) if sys.stdout.isatty() else None
    lines = {
        "Console": link or f"run `{pasteable(settings, 'token', '--link')}` for a link that signs you in",
        "Network": settings.public_url or " or ".join(network),
        "Token": "the one in FRACAS_ADMIN_TOKEN" if settings.admin_token else f"run `{pasteable(settings, 'token')}`",
        "API": f"{url}/v1, described in {url}/openapi.json",
        "Fights": "kept in the Redis at FRACAS_REDIS_URL" if settings.redis_url else f"kept in {settings.data_dir}",
    }
    table = "".join(f"\n  {name:<8} {text}" for name, text in lines.items() if text)
    print(f"Fracas is ready at {url}{table}\nCtrl-C stops it.", flush=True)


def pasteable(settings: Settings, *words: str) -> str:
    """A command that works as pasted, though `fracas` is not on PATH or the data folder is not the usual one."""
    program = Path(sys.argv[0])
    if program.name != "fracas" or shutil.which("fracas") == str(program):
        program = Path("fracas")
    folder = [] if settings.data_dir == default_data_dir() else ["--data-dir", str(settings.data_dir)]
    return shlex.join([str(program), *words, *folder])
