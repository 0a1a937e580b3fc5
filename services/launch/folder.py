"""The data folder, and how the command line finds the service that runs on it."""

import errno
import json
import logging
import os
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

from pydantic import SecretStr

from services.launch import locks
from services.runtime.settings import TOKEN_RULE, CannotStart, Settings, is_token

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Running:
    """What `fracas serve` tells the command line about itself."""

    url: str
    redis_url: str | None
    queue_url: str | None
    redis_cluster: bool
    token_in_folder: bool
    """False when the token came from the environment: that one is never written down."""


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.redis = path / "redis"
        self._token = path / "admin-token"
        self._running = path / "running.json"

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Makes the folder if need be, and keeps any other `fracas serve` out of it."""
        with ExitStack() as stack:
            with self._explained():
                self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
                lock = stack.enter_context((self.path / "serve.lock").open("a"))
            if not locks.take(lock):
                where = f", at {running.url}" if (running := self.running()) else ""
                raise CannotStart(
                    f"Fracas is already running on {self.path}{where}. Stop it first, or choose another --data-dir."
                )
            yield

    def kept_token(self) -> str | None:
        with self._explained():
            if not self._token.exists():
                return None
            token = self._token.read_text(encoding="utf-8-sig", errors="replace").strip()
        if not is_token(token):
            raise CannotStart(f"{self._token} must hold {TOKEN_RULE}. Delete it, and the next start makes a new token.")
        return token

    def admin_token(self) -> SecretStr:
        """The kept token, which is made on first use."""
        token = self.kept_token()
        with self._explained():
            if token is None:
                token = secrets.token_hex(32)
                _draft(self._token, token).replace(self._token)
            self._token.chmod(0o600)
        return SecretStr(token)

    @contextmanager
    def announced(self, running: Running) -> Iterator[None]:
        """Writes `running.json`. It counts only while it is locked, so no token is sent to a dead service's port."""
        if not (pending := self._draft_notice(running)):
            yield
            return
        with pending.open("a") as notice:
            locks.take(notice)
            pending.replace(self._running)
            try:
                yield
            finally:
                self._running.unlink(missing_ok=True)

    def _draft_notice(self, running: Running) -> Path | None:
        with self._explained():
            try:
                return _draft(self._running, json.dumps(asdict(running)))
            except OSError as error:
                if error.errno != errno.ENOSPC:
                    raise
        log.warning(
            f"The disk has no room for {self._running}, so other commands cannot find this service until it is "
            "restarted. The console works, and so does `fracas backup` once the service is stopped"
        )
        return None

    def running(self) -> Running | None:
        with self._explained():
            try:
                with self._running.open() as notice:
                    return Running(**json.load(notice)) if locks.is_taken(notice) else None
            except FileNotFoundError:
                return None

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            reason = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
            raise CannotStart(f"Cannot use the data folder {self.path}: {reason}.") from None


def _draft(path: Path, text: str) -> Path:
    """Writes a file that only its owner can read, to be renamed to `path` so that nobody sees half of it."""
    pending = path.with_suffix(".new")
    pending.unlink(missing_ok=True)
    with os.fdopen(os.open(pending, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as file:
        print(text, file=file, flush=True)
        os.fsync(file.fileno())
    return pending


def find_url(settings: Settings) -> str:
    """FRACAS_URL, or the address of the service that runs on the data folder."""
    return settings.url or _running(settings, "FRACAS_URL").url


def find_token(settings: Settings) -> str:
    """FRACAS_TOKEN, FRACAS_ADMIN_TOKEN, or the data folder's token, which goes to no other service than its own."""
    if given := settings.token or settings.admin_token:
        return given.get_secret_value()
    folder = DataFolder(settings.data_dir)
    running = folder.running()
    if settings.url and not (running and running.url == settings.url.replace("//localhost:", "//127.0.0.1:")):
        raise CannotStart(f"Set FRACAS_TOKEN to a token for {settings.url}.")
    if running and not running.token_in_folder:
        raise CannotStart(f"The service at {running.url} was started with FRACAS_ADMIN_TOKEN. Set it here too.")
    if token := folder.kept_token():
        return token
    raise CannotStart(f"There is no token in {folder.path} yet. `fracas serve` makes one when it first starts.")


def find_redis(settings: Settings) -> Settings:
    """The settings as they are if they name a Redis, or else with that of the service on the data folder."""
    if settings.redis_url:
        return settings
    running = asdict(_running(settings, "FRACAS_REDIS_URL"))
    return settings.model_copy(update={name: running[name] for name in ("redis_url", "queue_url", "redis_cluster")})


def _running(settings: Settings, variable: str) -> Running:
    if running := DataFolder(settings.data_dir).running():
        return running
    raise CannotStart(
        f"Fracas is not running on {settings.data_dir}. Start it with `fracas serve`, "
        f"or set FRACAS_DATA_DIR or {variable} to say where it is."
    )
