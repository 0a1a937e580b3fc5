"""Files named on the command line, where `-` is standard input."""

import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from services.cli.failures import Failed
from services.cli.terminal import warn

STANDARD = Path("-")


@contextmanager
def opened(file: Path) -> Iterator[IO[bytes]]:
    """Always seekable, so that a request can be sent again."""
    with _explained("read", file), sys.stdin.buffer if file == STANDARD else file.open("rb") as source:
        if source.seekable() and file != STANDARD:
            yield source
            return
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(source, copy)
            copy.seek(0)
            yield copy


def read(file: Path) -> bytes:
    with opened(file) as source:
        return source.read()


def as_json(content: bytes) -> Any:
    """None unless it is a JSON object or list, in whatever encoding it was saved."""
    from rules.refusals import Refusal
    from services.rosters.text import is_json, parse_json, read_text
    from services.rosters.workbook import is_workbook

    try:
        text, doubts = ("", []) if is_workbook(content) else read_text(content)
        if not is_json(text):
            return None
        for _, doubt in doubts:
            warn(("warning: ", "yellow"), doubt)
        return parse_json(text)
    except Refusal as refusal:
        raise Failed(refusal.detail) from None


def write(file: Path, pieces: Iterable[bytes]) -> None:
    """All or nothing: a download that breaks off must not pass for a whole log, nor replace one."""
    with _explained("write", file), tempfile.TemporaryFile() as whole:
        whole.writelines(pieces)
        whole.seek(0)
        with file.open("wb") as target:
            shutil.copyfileobj(whole, target)


@contextmanager
def _explained(verb: str, file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Failed(f"Cannot {verb} {file}: {error.strerror}.") from None
