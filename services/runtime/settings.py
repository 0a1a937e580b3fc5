"""Every setting, read from the environment's FRACAS_ variables."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import AfterValidator, Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from rules.faults import requirement

PREFIX = "FRACAS_"
ORIGIN = r"^https?://(\[[0-9a-f:.]+\]|[a-z0-9._-]{1,253})(:[0-9]{1,5})?/?$"
DEFAULT_PORTS = {"http": ":80", "https": ":443"}
TOKEN_RULE = "16 or more ASCII characters, without spaces"


class CannotStart(Exception):
    """Something that whoever runs Fracas must put right. The message says what, and is shown without a traceback."""


def is_token(text: str) -> bool:
    return re.fullmatch(r"[!-~]{16,}", text) is not None


def _redis_url(url: str) -> str:
    parts = urlsplit(url)
    if not url.startswith(("redis://", "rediss://", "unix://")):
        raise ValueError("it must start with redis://, rediss:// or unix://")
    try:
        _ = parts.port
    except ValueError:  # Its message quotes the would-be port, which is often a piece of the password.
        raise ValueError("its port is not a number (write / ? # in a password as %2F %3F %23)") from None
    return url


RedisUrl = Annotated[str, AfterValidator(_redis_url)]


def default_data_dir() -> Path:
    return user_data_path("fracas", appauthor=False)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, use_attribute_docstrings=True)

    redis_url: RedisUrl | None = Field(default=None, repr=False)
    """The Redis that holds the fights. Without it, `fracas serve` runs a private one."""

    queue_url: RedisUrl | None = Field(default=None, repr=False)
    """The Redis for background jobs, if not the same one. It cannot be a cluster."""

    redis_cluster: bool = False
    """Whether `FRACAS_REDIS_URL` names a node of a Redis Cluster."""

    replicas: int = Field(default=0, ge=0)
    """How many of Redis's replicas must have a write before it is acknowledged."""

    admin_token: SecretStr | None = None
    """The token that may do everything. Without it, `fracas serve` makes one and keeps it in the data folder."""

    metrics_token: SecretStr | None = None
    """A token that may read `/metrics`, and nothing else."""

    host: str = "127.0.0.1"
    """The address to listen on."""

    port: int = Field(default=8420, ge=0, le=65535)
    """The port to listen on; 0 takes a free one."""

    public_url: str | None = None
    """The address at which players reach the console, for invitations, such as `https://fracas.example.com`."""

    data_dir: Path = Field(default_factory=default_data_dir)
    """The data folder."""

    cors_origins: Annotated[list[str], NoDecode] = []
    """The web origins whose pages may call the API, separated by commas."""

    rate_limit: float = Field(default=100, ge=0, allow_inf_nan=False)
    """Requests a second for each token but the admin's; 0 means no limit."""

    rate_burst: int = Field(default=1000, ge=1)
    """Requests that a token may make at once before the rate limit holds it back."""

    webhooks_allow_private: bool = False
    """Whether webhooks may go to loopback and private addresses."""

    log_level: Literal["debug", "info", "warning", "error"] = "info"
    """The least that is logged: `debug`, `info`, `warning` or `error`."""

    log_format: Literal["text", "json"] = "text"
    """`text`, or `json` for one object a line."""

    heartbeat_file: Path | None = None
    """A file that the worker touches every second while Redis answers as a primary and jobs run, for a health check."""

    url: str | None = None
    """For the command line: the service to talk to, if not the one running on the data folder."""

    token: SecretStr | None = None
    """For the command line: a token to use in place of the admin's."""

    discord_token: SecretStr | None = None
    """For `fracas discord`: the bot's token, from Discord's developer portal."""

    @property
    def queue(self) -> str | None:
        """Where background jobs go."""
        return self.queue_url or self.redis_url

    @field_validator("admin_token", "metrics_token", "token", "discord_token")
    @classmethod
    def _fit_for_a_header(cls, token: SecretStr | None) -> SecretStr | None:
        if token is None:
            return None
        text = token.get_secret_value().strip()
        if not is_token(text):
            raise ValueError(f"it must be {TOKEN_RULE}")
        return SecretStr(text)

    @field_validator("url")
    @classmethod
    def _web_address(cls, url: str | None) -> str | None:
        if url and not re.fullmatch(r"https?://[^/\s]\S*", url):
            raise ValueError("it must be an address such as http://127.0.0.1:8420")
        return url and url.rstrip("/")

    @field_validator("public_url")
    @classmethod
    def _origin(cls, url: str | None) -> str | None:
        if url and not re.fullmatch(ORIGIN, url.strip().lower()):
            raise ValueError("it must be an address with no path, such as http://192.168.1.20:8420")
        return url and url.strip().lower().rstrip("/")

    @field_validator("data_dir")
    @classmethod
    def _absolute(cls, folder: Path) -> Path:
        return folder.expanduser().absolute()

    @field_validator("cors_origins", mode="before")
    @classmethod
    def _split(cls, given: Any) -> Any:
        return [part.strip() for part in given.split(",") if part.strip()] if isinstance(given, str) else given

    @field_validator("cors_origins")
    @classmethod
    def _as_browsers_send_them(cls, given: list[str]) -> list[str]:
        origins = [origin.rstrip("/").lower() for origin in given]
        for origin in origins:
            if not re.fullmatch(r"\*|[a-z][a-z0-9+.-]*://[^/\s?#*]+", origin):
                raise ValueError(f"{origin!r} is not an origin such as https://table.example.com")
        return [origin.removesuffix(DEFAULT_PORTS.get(origin.partition(":")[0], "")) for origin in origins]

    @field_validator("log_level", "log_format", mode="before")
    @classmethod
    def _any_case(cls, given: Any) -> Any:
        return given.lower() if isinstance(given, str) else given


def load_settings(**flags: Any) -> Settings:
    """The environment's settings, overridden by those command-line flags that were given."""
    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        fault = error.errors()[0]  # Its input stays out of the message: it may be a secret.
        reason = fault["ctx"]["error"] if fault["type"] == "value_error" else f"it must {requirement(fault)}"
        raise CannotStart(f"{PREFIX}{str(fault['loc'][0]).upper()} is not valid: {reason}.") from None
