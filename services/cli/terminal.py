"""Printing. Names and notes come from other people, so all text passes through `safe` and none is read as markup."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rich.console import Console, RenderableType
    from rich.progress import Progress
    from rich.table import Table
    from rich.text import Text

# Control characters, line separators, what reorders or hides text, and lone surrogates. Joiners stay: emoji use them.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f\ud800-\udfff\ufeff]")


def safe(value: object) -> str:
    """One line, in which whatever a terminal would obey is spelled out: `\\x1b`, `\\n`, `\\u202e`."""
    return _UNSAFE.sub(lambda found: found[0].encode("unicode_escape").decode(), str(value))


@cache
def console(*, stderr: bool = False) -> Console:
    from rich.console import Console

    stream = sys.stderr if stderr else sys.stdout
    width = None if stream.isatty() else 100_000  # A pipe gets whole lines, for grep.
    return Console(stderr=stderr, width=width, markup=False, emoji=False, highlight=False)


def text(*parts: object) -> Text:
    """Joins values, each of which may be a pair of a value and its style: `text(("Kara", "bold"), " strikes")`."""
    from rich.text import Text

    line = Text()
    for part in parts:
        value, style = part if isinstance(part, tuple) else (part, None)
        line.append(value if isinstance(value, Text) else Text(safe(value), style or ""))
    return line


def say(*parts: object) -> None:
    """Prints one line, made as `text` makes it."""
    show(text(*parts))


def warn(*parts: object) -> None:
    """As `say`, on standard error."""
    console(stderr=True).print(text(*parts))


def complain(first: str, *more: str) -> None:
    """Why a command failed, with any details indented below."""
    from rich.padding import Padding

    warn(("fracas: ", "bold red"), first)
    for line in more:
        console(stderr=True).print(Padding.indent(text(line), 2))


def show(renderable: RenderableType) -> None:
    console().print(renderable)


def table(headings: Sequence[str], rows: Iterable[Sequence[object]], *, whole: Sequence[str] = ()) -> Table:
    """Each cell is a part for `text`. A column named in `whole` is never broken, so that an id can be copied."""
    from rich.table import Table

    grid = Table(box=None, pad_edge=False, header_style="dim", show_header=any(headings))
    roomy = console().width >= 72  # On less, whole columns would squeeze the others out of sight.
    for heading in headings:
        grid.add_column(text(heading), overflow="fold", no_wrap=roomy and heading in whole)
    for row in rows:
        grid.add_row(*map(text, row))
    return grid


def print_json(value: Any) -> None:
    """The same value to a program, and harmless on a screen."""
    dumped = json.dumps(value, ensure_ascii=sys.stdout.encoding.lower() != "utf-8", indent=2)
    print(_UNSAFE.sub(lambda found: found[0] if found[0] == "\n" else f"\\u{ord(found[0]):04x}", dumped))


@contextmanager
def progress() -> Iterator[Progress]:
    """A bar on standard error, which leaves nothing behind and is not drawn into a file."""
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    columns = (TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*columns, console=console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as bar:
        yield bar
