"""The log as a story to post, in Markdown or BBCode. What users typed never becomes markup."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from events.model import Json
from projections.review.passages import Passage, visible
from rules.words import words


class Markup(NamedTuple):
    """Each template has a `{}` for text that is already escaped."""

    escape: Callable[[str], str]
    title: str
    heading: str
    bold: str
    struck: str
    quote: Callable[[list[str]], str]
    """Takes escaped lines. An empty one parts two paragraphs."""
    line_break: str


# Every line starts with our own words, so only inline markup matters. Bare links and mentions count as markup.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>~|&$#@]|:(?=\S\D)|(?<=www)\.", re.IGNORECASE)
_BLOCK = re.compile(r"^(?:\d+(?=[.)])|(?=[-+=]))")


def _markdown_quote(lines: list[str]) -> str:
    """These lines do start with a user's words, which must not open a list or underline a heading."""
    escaped = (_BLOCK.sub(r"\g<0>\\", line) for line in lines)
    return "\n".join(f"> {line}  " if line else ">" for line in escaped).rstrip()


MARKDOWN = Markup(
    escape=lambda text: _MARKDOWN.sub(r"\\\g<0>", text),
    title="# {}",
    heading="## {}",
    bold="**{}**",
    struck="~~{}~~",
    quote=_markdown_quote,
    line_break="  \n",
)

# Forums agree on no way to escape a bracket, so it is swapped for one that only looks like it.
_BRACKETS = str.maketrans("[]", "［］")
BBCODE = Markup(
    escape=lambda text: text.translate(_BRACKETS),
    title="[b][u]{}[/u][/b]",
    heading="[b][u]{}[/u][/b]",
    bold="[b]{}[/b]",
    struck="[s]{}[/s]",
    quote=lambda lines: "[quote]{}[/quote]".format("\n".join(lines)),
    line_break="\n",
)


class Transcript:
    def __init__(self, markup: Markup) -> None:
        self._markup, self._round = markup, 0

    def opening(self, name: str, id: str) -> str:
        return f"{self._markup.title.format(self._plain(name))}\n\nEncounter {id}. Times are in UTC.\n\n"

    def passage(self, passage: Passage) -> str:
        markup = self._markup
        marks = [mark.upper() for mark in (passage.correction, "undone" * passage.undone) if mark]
        number = markup.bold.format(" · ".join([f"Record {passage.seq}", *marks]))
        lines = [f"{number} · {passage.time[:19].replace('T', ' ')} · {self._plain(passage.author)}"]
        if text := self._plain(passage.text):
            style = markup.struck if passage.undone else markup.bold if passage.correction else "{}"
            lines.append("» " + style.format(text) + " (undone)" * passage.undone)  # Not every forum strikes out.
        if passage.rolls:
            lines.append(f"{'Discarded rolls' if passage.undone else 'Rolls'}: {self._plain(passage.rolls)}")
        if note := re.sub(r"\n{3,}", "\n\n", "\n".join(map(self._plain, visible(passage.note).split("\n")))).strip():
            lines.append(markup.quote(f"“{note}”".split("\n")))
        return self._heading(passage.round) + markup.line_break.join(lines) + "\n\n"

    def closing(self, seq: int, hash: str) -> str:
        return f"The log ends at record {seq}, whose hash is {hash}.\n"

    def health(self, combatants: Iterable[Json], tracks: Sequence[str]) -> str:
        """`combatants` are as a view shows them, so a veiled one has no tracks."""
        lines = [self._markup.bold.format("Health")]
        for each in combatants:
            left = [f"{words(name)} {each[name]}" for name in tracks if each.get(name) is not None]
            status = each["health"] if each["status"] == "active" else each["status"]
            lines.append("» " + self._plain(f"{each['name']}: {', '.join([status, *left])}"))
        return f"\n{self._markup.line_break.join(lines)}\n"

    def _heading(self, round: int) -> str:
        was, self._round = self._round, round
        if round == was:
            return ""
        name = f"{'Round' if round > was else 'Back in round'} {round}" if round else "Back before the start"
        return self._markup.heading.format(name) + "\n\n"

    def _plain(self, text: str) -> str:
        """On one line, so that a name cannot pose as another record."""
        return self._markup.escape(" ".join(visible(text).split()))
