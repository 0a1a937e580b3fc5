"""The answers that a seat gets: the view, a record, and its choices. Each passes through one `Lens`."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from events.actions import Action
from events.common import Event, Joined, OrderSet
from events.conditions import EndCondition
from events.model import Json
from events.record import Record
from events.rolls import Roll
from events.secrecy import named, naming_fields
from events.timeline import is_action
from projections.fold.deadlines import due
from projections.fold.moment import FoldedRecord, Moment
from projections.views.names import display_name
from projections.views.narration import narrate
from projections.views.shown import MomentView, ToCarry
from projections.views.visibility import EVERYTHING, Lens
from rules import knowledge
from rules.refusals import Refusal
from rules.sight import unmarked_fields
from rules.state import AnyState

_OPEN_FIELDS = (
    "format",
    "encounter",
    "seq",
    "time",
    "by",
    "answers",
    "amendment",
    "rules",
    "commitment",
    "prev",
    "hash",
)


class Viewer(NamedTuple):
    seat: str
    own: frozenset[str] | None = None
    """A player's combatants, or none for a spectator. None for those who see everything."""
    quotes_notes: bool = True
    """Whether a record's `text` ends with its note. False for a reader that shows the note apart."""

    def lens(self, then: AnyState, now: AnyState) -> Lens:
        return EVERYTHING if self.own is None else Lens.for_player(self.own, then, now)

    def view(self, moment: Moment, now: AnyState) -> MomentView:
        setting, lens = moment.setting, self.lens(moment.state, now)
        return {
            "seq": moment.seq,
            "hash": moment.hash,
            "time": moment.time,
            "dice": {"mode": setting.dice, "commitment": setting.commitment, "secret": setting.secret},
            "deadline": setting.deadline,
            "turn_deadline": setting.turn_deadline,
            "clock_stopped": moment.clock_stopped,
            "due": [each._asdict() for each in due(moment) if each.combatant not in lens.hidden],
            "meta": {} if lens.restricted else setting.meta,
            "imported": setting.imported,
            "can_undo": moment.undo_to is not None and moment.state.status != "closed",
            "can_redo": bool(moment.redo),
            "to_carry": _to_carry(moment, lens),
            "state": lens.show_state(moment.engine.system, moment.state),
        }

    def record(self, folded: FoldedRecord, now: AnyState, sequel: Sequence[str] = ()) -> Json:
        """The record with its `text`, or a stub if this viewer may see nothing of it. `sequel` is told after it."""
        record, events, after = folded
        system, lens = after.engine.system, self.lens(after.state, now)
        if not lens.restricted:
            sentences = [*narrate(system, events, after.state, lens), *sequel]
            return {**record, "text": self._text(folded, lens, sentences, record["action"])}
        if not (action := self._action(folded, lens)):
            # A new turn order with no visible cause would reveal that someone hidden has joined.
            events = [event for event in events if not isinstance(event, OrderSet)]
        sentences = [*narrate(system, events, after.state, lens), *sequel]
        if not action and not sentences:
            return {"seq": record["seq"], "hash": record["hash"]}
        stored: Mapping[str, object] = record
        shown: Json = {name: stored[name] for name in _OPEN_FIELDS if name in stored}
        if after.state.status == "closed" and "secret" in record:  # Any sooner, it would give away veiled dice.
            shown["secret"] = record["secret"]
        if record["format"] > 1:  # Seats have been shown these events of format 1, and clients may count on them.
            events = [event for event in events if not _all_secret(event, after, lens)]
        rolls = _rolls(record, lens, system.sealed_purposes)
        return shown | {
            "action": action,
            "rolls": rolls,
            "events": lens.show_all(events),
            "text": self._text(folded, lens, sentences, action),
        }

    def choices(self, moment: Moment) -> list[Action]:
        return knowledge.choices(moment.engine, moment.state, self.lens(moment.state, moment.state))

    def _text(self, folded: FoldedRecord, lens: Lens, sentences: Sequence[str], action: Json) -> str:
        by_clock = folded.record["by"]["role"] == "clock"
        if by_clock and (actor := folded.after.state.combatants.get(action.get("actor", ""))):
            name = display_name(folded.after.state, actor.id, lens.hidden)
            sentences = [f"Time is up, so the clock answers for {name}.", *sentences]
        if folded.record["by"]["seat"] in ("bot", "clock") and folded.after.clock_stopped:
            sentences = [*sentences, "Nobody has acted for a whole round, so the clock stops until someone does."]
        return " ".join([*sentences, f'"{action["note"]}"'] if self.quotes_notes and action.get("note") else sentences)

    def _action(self, folded: FoldedRecord, lens: Lens) -> Json:
        declared = folded.record["action"]
        if not is_action(folded.record) and declared["type"] != "remark":
            return {name: declared[name] for name in ("type", "to", "at", "record", "note") if name in declared}
        joined = [event for event in folded.events if isinstance(event, Joined)]
        try:
            action = folded.after.engine.read_action(declared)
        except Refusal:  # An imported record, of an action that this version would not take.
            return {}
        if not lens.sees(action) or (joined and not any(map(lens.sees, joined))):
            return {}
        if isinstance(action, EndCondition) and folded.events[0].gm_only:
            return {}
        if folded.record["by"]["seat"] == self.seat and lens.hidden.isdisjoint(named(action)):
            return _as_its_author_gave(folded.record)
        return {name: value for name, value in lens.show(action).items() if name in declared and value is not None}


def _to_carry(moment: Moment, lens: Lens) -> ToCarry | None:
    if not (left := moment.to_carry):
        return None
    detail = None if lens.restricted else moment.rest.why
    return {"from": left[0], "next": left[1] if left[1:] else None, "left": len(left), "detail": detail}


def _as_its_author_gave(record: Record) -> Json:
    """A GM who corrects a player's action may put in anyone's dice."""
    declared = record["action"]
    if "amendment" not in record or not declared.get("rolls"):
        return declared
    own = {
        key: roll for key, roll in declared["rolls"].items() if key.rpartition(".")[0] in ("", declared.get("actor"))
    }
    return declared | {"rolls": own} if own else {name: value for name, value in declared.items() if name != "rolls"}


def _all_secret(event: Event, after: Moment, lens: Lens) -> bool:
    """Whether it has no more to show than whom it concerns. Its type alone would say which veiled track had moved."""
    kind = type(event)
    if not _is_bare(kind) or lens.sees_unmarked(event, inner=False):
        return False
    return not narrate(after.engine.system, [event], after.state, lens)


@cache
def _is_bare(event: type[Event]) -> bool:
    unmarked = unmarked_fields(event)
    return bool(unmarked) and event.model_fields.keys() == {"type", *unmarked, *naming_fields(event)}


def _rolls(record: Record, lens: Lens, sealed: frozenset[str]) -> list[Json]:
    rolls = map(Roll.model_validate, record["rolls"])
    open = (roll for roll in rolls if roll.purpose not in sealed or roll.combatant in lens.own)
    return lens.show_all([roll for roll in open if lens.sees_all_of(roll.combatant)])
