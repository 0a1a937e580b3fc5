"""Logs, as text or as JSON. Give facts as fields: `log.warning("Parked an entry", extra={"encounter": id})`."""

import logging
from datetime import UTC, datetime

from structlog.processors import JSONRenderer, LogfmtRenderer, format_exc_info
from structlog.stdlib import ExtraAdder, ProcessorFormatter
from structlog.typing import EventDict, Processor

from services.runtime import clock
from services.runtime.settings import Settings

# Below a warning these only chatter, and they quote webhook addresses and job arguments, which can be secret.
_QUIET = ("arq", "asyncio", "httpcore", "httpx", "uvicorn")
_LOGFMT = LogfmtRenderer(bool_as_flag=False)


def configure_logs(settings: Settings, process: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(formatter(process, settings.log_format))
    logging.basicConfig(level=settings.log_level.upper(), handlers=[handler], force=True)
    logging.captureWarnings(True)
    for name in _QUIET:
        logging.getLogger(name).setLevel(max(logging.WARNING, logging.root.level))


def formatter(process: str, format: str) -> logging.Formatter:
    """For the standard library's loggers, so that the libraries' entries look like ours."""

    def add_heading(logger: object, level: str, fields: EventDict) -> EventDict:
        record = fields["_record"]
        time = clock.written(datetime.fromtimestamp(record.created, UTC))
        heading = {"time": time, "level": level, "process": process, "logger": record.name}
        heading["message"] = fields.pop("event")
        fields.pop("color_message", None)  # uvicorn's copy of the message, for a terminal.
        return heading | {name: value for name, value in fields.items() if name not in heading}

    render: Processor = JSONRenderer(default=str) if format == "json" else _as_text
    steps: list[Processor] = [
        ExtraAdder(),
        format_exc_info,
        add_heading,
        ProcessorFormatter.remove_processors_meta,
        render,
    ]
    return ProcessorFormatter(processors=steps)


def _as_text(logger: object, level: str, fields: EventDict) -> str:
    time, _, process, _, message = map(fields.pop, ("time", "level", "process", "logger", "message"))
    exception = fields.pop("exception", "")
    pairs = _LOGFMT(logger, level, fields)
    text = f"{time} {level.upper():<7} {process}: {message.rstrip()} {pairs}".rstrip() + f"\n{exception}".rstrip()
    # Users' text reaches the log. It must neither pass for an entry of its own nor drive the terminal.
    return "\n    ".join(map(_printable, text.split("\n")))


def _printable(line: str) -> str:
    return line if line.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line)
