"""Logs, as text or as JSON. Give facts as fields: `log.warning("Parked an entry", extra={"encounter": id})`."""

import json
import logging
import re
from datetime import UTC, datetime
from typing import Any

from services.runtime.settings import Settings

_BUILT_IN = {*vars(logging.makeLogRecord({})), "message", "asctime", "color_message"}
# Below a warning these only chatter, and they quote webhook addresses and job arguments, which can be secret.
_QUIET = ("arq", "asyncio", "httpcore", "httpx", "uvicorn")


def configure_logs(settings: Settings, process: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines(process) if settings.log_format == "json" else TextLines(process))
    logging.basicConfig(level=settings.log_level.upper(), handlers=[handler], force=True)
    logging.captureWarnings(True)
    for name in _QUIET:
        logging.getLogger(name).setLevel(max(logging.WARNING, logging.root.level))


class _Lines(logging.Formatter):
    def __init__(self, process: str) -> None:
        super().__init__()
        self.process = process


class JsonLines(_Lines):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": _time(record),
            "level": record.levelname.lower(),
            "process": self.process,
            "logger": record.name,
            "message": record.getMessage(),
        }
        if record.exc_info:
            line["exception"] = self.formatException(record.exc_info)
        return json.dumps(line | {name: value for name, value in _fields(record) if name not in line}, default=str)


class TextLines(_Lines):
    def format(self, record: logging.LogRecord) -> str:
        fields = "".join(f" {name}={_word(value)}" for name, value in _fields(record))
        text = f"{_time(record)} {record.levelname:<7} {self.process}: {record.getMessage().rstrip()}{fields}"
        if record.exc_info:
            text += "\n" + self.formatException(record.exc_info)
        # Users' text reaches the log. It must neither pass for an entry of its own nor drive the terminal.
        return "\n    ".join(_printable(line) for line in text.split("\n"))


def _time(record: logging.LogRecord) -> str:
    return datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _fields(record: logging.LogRecord) -> list[tuple[str, Any]]:
    return [(name, value) for name, value in vars(record).items() if name not in _BUILT_IN]


def _word(value: object) -> str:
    text = str(value)
    return text if re.fullmatch(r'[^\s"=]+', text) else json.dumps(text, ensure_ascii=False)


def _printable(line: str) -> str:
    return line if line.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line)
