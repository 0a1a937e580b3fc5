"""A sequel's first record, held against the fight that it follows."""

from collections.abc import Iterator
from typing import Any

from events.common import Event
from events.growth import stored
from events.model import Json
from events.record import Record
from events.sequels import Sequel
from events.timeline import Created, Parent
from projections.audit.report import Fault
from projections.fold.moment import FoldedRecord, Moment, fold
from projections.views.comparison import Difference, differences
from rules.dice.source import Dice
from rules.sequels import arrivals, carried, read_sequel
from rules.state import AnyState


def settings_kept(earlier: Moment) -> Json:
    """The fields of a sequel's `created` that are the earlier fight's."""
    shared = (Created.model_fields.keys() & earlier.setting._asdict().keys()) - {"name", "meta"}
    kept = {name: getattr(earlier.setting, name) for name in sorted(shared)}
    return kept | {"system": earlier.state.system, "options": stored(earlier.state.options)}


def first_events_alone(record: Record, dice: Dice) -> list[Event]:
    """Without the earlier fight, the record's word is taken for how each left it, if anybody could have."""
    first = fold(None, record)
    created, asked, moment = first.events[0], _asked(first), first.after
    if not isinstance(created, Created) or not created.previous:
        raise Fault("It is a sequel, and names no earlier fight.")
    if asked.expected_seq not in (None, created.previous.seq):
        raise Fault("Its `expected_seq` is not the record that it follows, so it would have been refused.")
    created = created.but(**settings_kept(moment), name=asked.name or created.name, meta=asked.meta)
    return [created, *arrivals(moment.engine, moment.state.options, asked, moment.state.combatants, dice)]


def changed_since(first: FoldedRecord, earlier: AnyState) -> dict[str, dict[str, Difference]]:
    """Where those who went on entered otherwise (`this`) than they would from that state (`other`)."""
    return differences(*entered_and_due(first, earlier))["combatants"]


def entered_and_due(first: FoldedRecord, earlier: AnyState) -> tuple[AnyState, AnyState]:
    """Two states that hold only those who went on: as they entered, and as they would from the `earlier` state."""
    asked, engine, state = _asked(first), first.after.engine, first.after.state
    present = [earlier[id] for id in asked.keep if id in earlier.combatants]
    entered = {id: state[id] for id in asked.keep if id in state.combatants}
    due = {each.id: carried(engine, state.options, each, rest=asked.rest) for each in present}
    return state.but(combatants=entered), state.but(combatants=due)


def broken_links(first: FoldedRecord, previous: Parent, named: FoldedRecord) -> Iterator[str]:
    """How a sequel fails to go on from `named`, which is the record with the hash that it gives."""
    earlier, writer = named.after, named.record["encounter"]
    if (writer, earlier.seq) != (previous.id, previous.seq):
        yield f"It names record {previous.seq} of {previous.id[:40]}, by the hash of record {earlier.seq} of {writer}."
    kept = settings_kept(first.after)
    if changed := [name for name, value in settings_kept(earlier).items() if kept[name] != value]:
        yield f"Its `{changed[0]}` is not that of the earlier fight."
        return
    for id, fields in changed_since(first, earlier.state).items():
        name, values = next(iter(fields.items()))
        if name == "present":
            yield f"`{id}` goes on, and was not in the earlier fight."
        else:
            entered, due = (str(value)[:80] for value in (values["this"], values["other"]))
            yield f"`{id}` comes in with `{name}` {entered}, and the earlier fight gives {due}."


def _asked(first: FoldedRecord) -> Sequel[Any]:
    declared = {name: value for name, value in first.record["action"].items() if name != "type"}
    return read_sequel(first.after.engine, declared)
