"""Events in plain words, with their arithmetic.

A line is a template that can read an event only through a `Lens`, so narration cannot tell what the filter withholds.

| in a line | means |
|---|---|
| `{field}` | its value: a name for a combatant, the working for a sum. If it is withheld, the line is not told |
| `{field:format}` | the same, through `words`, `duration` or one of the system's `formats` |
| `[...]` | left out if a field in it is withheld, null, zero or empty |
| `[{?field}...]`, `[{!field}...]` | told only if the field is true; only if it is false |
| `[{?field=value}...]`, `[{!field=value}...]` | told only if the field has that value; only if it has another |
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

from events.common import Adjusted, Change, Event
from events.conditions import ActiveCondition
from events.rolls import Sum
from events.secrecy import NAMING, Mark, marks
from projections.views.adjustments import VISIBILITY, tell_changes, tell_visibility
from projections.views.conditions import tell_terms
from projections.views.names import THE_GM, display_name
from projections.views.visibility import Lens
from rules.common.lines import LINES
from rules.sight import WITHHELD, Aloud
from rules.state import AnyState
from rules.system import System
from rules.words import duration, words


class _Slot(NamedTuple):
    test: str
    field: str
    value: str | None
    format: str | None
    names: bool
    """Whether the field holds the ids of combatants."""
    side: bool


class _Part(NamedTuple):
    optional: bool
    pieces: tuple[str | _Slot, ...]


def narrate(system: System[Any], events: Iterable[Event], state: AnyState, lens: Lens) -> list[str]:
    """A sentence for each event that has one. `state` is the one after them, and gives the names."""
    return [told for event in events if lens.sees(event) for told in _sentences(system, event, state, lens) if told]


def line_for(system: System[Any], event: type[Event]) -> str:
    origin: Any = event.__pydantic_generic_metadata__["origin"] or event
    return system.lines.get(origin, LINES.get(origin, ""))


def _sentences(system: System[Any], event: Event, state: AnyState, lens: Lens) -> Iterator[str]:
    """A change of visibility is told apart from the rest of an adjustment, which may be withheld."""
    if isinstance(event, Adjusted) and (shown := [each for each in event.changes if each.name == VISIBILITY]):
        yield tell_visibility(shown[0], _names(event.combatant, state, lens))
        event = event.but(changes=tuple(each for each in event.changes if each.name != VISIBILITY))
        if not event.changes:
            return
    yield _tell(system, event, state, lens)


def _tell(system: System[Any], event: Event, state: AnyState, lens: Lens) -> str:
    sentence = ""
    read = lens.read if lens.restricted else getattr
    for optional, pieces in _parts(system, type(event)):
        text = ""
        for piece in pieces:
            if isinstance(piece, str):
                text += piece
                continue
            value = read(event, piece.field)
            if value is WITHHELD and not optional:
                return ""
            if value is WITHHELD or (optional and not _passes(piece, value)):
                break
            if not piece.test:
                # A side is often one fighter's id, and then their name reads better.
                names = piece.names or (piece.side and value in state.combatants and value not in lens.hidden)
                text += _names(value, state, lens) if names else _words(value, piece.format, system)
        else:
            sentence += text
    return f"T{sentence[1:]}" if sentence.startswith(THE_GM) else sentence  # Other names keep their own case.


def _passes(slot: _Slot, value: Any) -> bool:
    holds = bool(value) if slot.value is None else str(value) == slot.value
    return holds != (slot.test == "!")


def _names(value: str | tuple[str, ...] | None, state: AnyState, lens: Lens) -> str:
    if value is None:
        return "someone"
    if isinstance(value, str):
        return display_name(state, value, lens.hidden)
    return ", ".join(display_name(state, id, lens.hidden) for id in value)


def _words(value: Any, format: str | None, system: System[Any]) -> str:
    if isinstance(value, tuple) and value and isinstance(value[0], Change):
        told = tell_changes(value, system)
        return told.replace("_", " ") if format == "words" else told
    if format == "words":
        return words(str(value))
    if format == "duration":
        return duration(value)
    spell: Callable[[Any], str] = system.formats[format] if format else str
    if isinstance(value, str | int):  # Most are, and asking whether something is a model is slow.
        return spell(value)
    if isinstance(value, Sum):
        return f"{value.working} = {spell(value.total)}" if value.steps else spell(value.total)
    if isinstance(value, ActiveCondition):
        return tell_terms(value)
    if isinstance(value, Aloud):
        return spell(value.total)
    return ", ".join(map(str, value)) if isinstance(value, tuple) else spell(value)


_SLOT = re.compile(r"\{([?!]?)(\w+)(?:=(\w+))?(?::(\w+))?\}")


@cache
def _parts(system: System[Any], event: type[Event]) -> tuple[_Part, ...]:
    stretches = re.split(r"\[(.*?)\]", line_for(system, event))
    return tuple(_Part(bool(position % 2), _pieces(text, event)) for position, text in enumerate(stretches) if text)


def _pieces(text: str, event: type[Event]) -> tuple[str | _Slot, ...]:
    pieces: list[str | _Slot] = []
    at = 0
    for found in _SLOT.finditer(text):
        mark = marks(event)[found[2]]
        slot = _Slot(found[1], found[2], found[3], found[4], names=mark in NAMING, side=mark is Mark.SIDE)
        pieces += [text[at : found.start()], slot]
        at = found.end()
    return tuple(piece for piece in (*pieces, text[at:]) if piece)
