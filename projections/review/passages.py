"""An entry of the log in words, for each of the formats that people read. None of it is escaped yet."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import NamedTuple

from events.model import Json
from events.record import GIVEN
from events.rolls import Roll
from events.secrecy import GM
from projections.fold.line import spans
from projections.review.filters import correction
from projections.review.rolls import given_with
from projections.views.names import display_name
from projections.views.visibility import EVERYTHING, Lens
from rules.state import AnyState

# Control characters but the tab and the newline, and those that reorder or hide text.
_INVISIBLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f\ufeff]")


class Passage(NamedTuple):
    seq: int
    time: str
    round: int
    seat: str
    role: str
    label: str
    on_behalf_of: str
    type: str
    undone: bool
    correction: str
    text: str
    """The narration alone. The note is kept apart, so that it cannot pass for the referee's words."""
    note: str
    rolls: str
    hash: str

    @property
    def author(self) -> str:
        who = f"{self.role} {self.seat}" if self.seat != self.role else self.role
        return (f"{self.label} ({who})" if self.label else who) + (self.on_behalf_of and f", for {self.on_behalf_of}")


def passage(entry: Json, state: AnyState, lens: Lens = EVERYTHING) -> Passage:
    """From an entry whose `text` does not quote the note, the state just after it, and what its reader may see."""
    action, by = entry["action"], entry["by"]
    note = action.get("note") or ""
    text = entry["text"]
    for verb in ("undid", "restored"):
        if seqs := entry.get(verb):
            text += f" This {verb} record{'s' * (len(seqs) > 1)} {_stretches(seqs)}."
    if amendment := entry.get("amendment"):
        text += f" ({_its_part(amendment)} by the correction in record {amendment['seq']}.)"
    return Passage(
        seq=entry["seq"],
        time=entry["time"],
        round=entry["round"],
        seat=by["seat"],
        role=by["role"],
        label=by["label"] or "",
        on_behalf_of=action.get("on_behalf_of") or "",
        type=action.get("type", ""),
        undone=entry["undone"],
        correction=correction(entry),
        text=text,
        note=note,
        rolls="; ".join(_rolls(entry, partial(_name, state, lens.hidden), lens)),
        hash=entry["hash"],
    )


def visible(text: str) -> str:
    return _INVISIBLE.sub("\ufffd", text.replace("\r\n", "\n"))


def _its_part(amendment: Json) -> str:
    if "carried_from" in amendment:
        return f"Carried from record {amendment['carried_from']}"
    return f"Put in place of record {amendment['replaces']}" if "replaces" in amendment else "Added"


def _name(state: AnyState, hidden: Collection[str], id: str) -> str:
    return display_name(state, id, hidden) if id in state.combatants or id == GM else id


def _rolls(entry: Json, name: Callable[[str], str], lens: Lens) -> list[str]:
    """Players are not shown the `rolls` of other seats' actions, so theirs cannot say which record gave a roll."""
    used = [Roll.model_validate(roll) for roll in entry["rolls"]]
    own = list(given_with(entry))
    earlier = [] if lens.restricted else [roll for roll in used if roll.source in GIVEN and roll not in own]
    return [
        *(_roll(roll, name(roll.combatant), ", given earlier" * (roll in earlier)) for roll in used),
        *(_roll(roll, name(roll.combatant), ", not used yet") for roll in own if roll not in used),
    ]


def _roll(roll: Roll, name: str, remark: str = "") -> str:
    showed = " ".join(map(str, roll.faces)) or f"total {roll.total}"
    return f"{name}, {roll.purpose.replace('_', ' ')} {roll.formula}: {showed} ({roll.source}{remark})"


def _stretches(seqs: Sequence[int]) -> str:
    """`3 to 5, 9`."""
    return ", ".join(f"{first} to {last}" if last > first else str(first) for first, last in spans(seqs))
