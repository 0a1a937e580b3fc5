"""The fold: from one moment of an encounter and the next record, the next moment."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from pydantic_core import to_json

from events.actions import Deed
from events.common import Adjusted, Event, Joined
from events.record import Record
from events.timeline import (
    TIMELINE_EVENTS,
    Created,
    DeadlinesSet,
    DiceMode,
    Forked,
    Imported,
    Replayed,
    Rewound,
    is_action,
)
from projections.fold.stats import Stats, counted
from rules.absence import idle, unanswered
from rules.engine import Engine
from rules.registry import ENGINES, engine_of
from rules.state import AnyState

VERSION = 2
"""Raise it when a reducer or a projection changes. Older snapshots and projections are then folded again."""

SNAPSHOT_EVERY = 16
COMBATANT_BYTES = 2**11
"""An allowance for what a combatant has beside their sheet."""


class Setting(NamedTuple):
    """An encounter's name and settings, which a rewind does not change."""

    name: str
    began: str
    """When this encounter was created, forked or imported."""
    dice: DiceMode
    deadline: int | None
    meta: Mapping[str, str]
    commitment: str
    secret: str | None = None
    """Revealed by `close`."""
    imported: bool = False
    turn_deadline: int | None = None

    @property
    def answer_deadline(self) -> int | None:
        return self.deadline or self.turn_deadline


class Rest(NamedTuple):
    """What the last correction has yet to do."""

    written_by: int = 0
    """The seq of its last record. A moment before that is halfway through it."""
    left: tuple[int, ...] = ()
    """The old records that it stopped short of."""
    why: str = ""


NO_REST = Rest()


class Moment(NamedTuple):
    """An encounter just after one record."""

    seq: int
    hash: str
    time: str
    setting: Setting
    state: AnyState
    stats: Stats
    undo_to: int | None = None
    redo: tuple[int, ...] = ()
    asked: Mapping[str, str] = {}
    """Under a deadline: since when each open question has waited."""
    bulk: int = 0
    """The bytes of JSON in the combatants' sheets, which is most of what a large state costs to keep and to show."""
    bot_moves: int | None = None
    """How many moves the sheets' bots have made since a person's. None while they rest, as after a rewind."""
    in_bots_run: bool = False
    """Whether one undo would take back a bot's next action together with the last."""
    rest: Rest = NO_REST
    last_heard: int = 0
    """The round in which a person last added a record."""

    @property
    def weight(self) -> int:
        """About its bytes as JSON, for a cache."""
        return self.bulk + COMBATANT_BYTES * (len(self.state.combatants) + 2)

    @property
    def halfway(self) -> bool:
        """Whether more records of a correction follow. An encounter never stands at such a moment."""
        return self.seq < self.rest.written_by

    @property
    def to_carry(self) -> tuple[int, ...]:
        return () if self.halfway or self.state.status == "closed" else self.rest.left

    @property
    def clock_stopped(self) -> bool:
        """Whether a whole round has gone by with no person acting. The clock then does nothing until one does."""
        could_go_on = self.setting.turn_deadline or (self.setting.deadline and self.bot_moves)
        return bool(could_go_on) and self.state.round > self.last_heard + 1

    @property
    def engine(self) -> Engine[Any]:
        return ENGINES[self.state.system]


class FoldedRecord(NamedTuple):
    record: Record
    events: Sequence[Event]
    after: Moment


def fold(before: Moment | None, record: Record, rewound: Moment | None = None) -> FoldedRecord:
    """`rewound` is the moment that a rewind goes back to."""
    if before is None:
        return _created(record)
    if not is_action(record):
        told, after = [TIMELINE_EVENTS[each["type"]].model_validate(each) for each in record["events"]], before
        for event in told:
            after = _about_the_log(after, record, event, rewound)
        running = {} if isinstance(told[0], Rewound | Replayed | Forked | DeadlinesSet) else before.asked
        after = after._replace(last_heard=after.state.round)
        return FoldedRecord(record, told, _clocked(after, running))
    engine, state = before.engine, before.state
    events = engine.read_events(record["events"])
    for event in events:
        state = engine.evolve(state, event)
    return played(before, record, events, state)


def played(before: Moment, record: Record, events: Sequence[Event], state: AnyState) -> FoldedRecord:
    """Folds an action whose events have already been applied, giving `state`."""
    if not is_action(record):  # A remark.
        return fold(before, record)
    setting = before.setting._replace(secret=record["secret"]) if "secret" in record else before.setting
    stats = counted(before.engine.system, before.stats, events)
    is_answer, by_bot = "answers" in record, record["by"]["role"] == "bot"
    mid_prompt = record["action"]["type"] == "check" and before.state.prompts
    undo_to = (
        before.undo_to if is_answer or mid_prompt or before.halfway or (by_bot and before.in_bots_run) else before.seq
    )
    in_run = (
        by_bot and not before.halfway and (before.in_bots_run or not is_answer) and state.round == before.state.round
    )
    heard = max(before.state.round, state.round - 1)  # Rounds in which every turn was lost are nobody's silence.
    after = Moment(
        seq=record["seq"],
        hash=record["hash"],
        time=record["time"],
        setting=setting,
        state=state,
        stats=stats,
        undo_to=undo_to,
        bulk=before.bulk + _growth(before.state, events),
        bot_moves=_bot_moves(before, record),
        in_bots_run=in_run,
        rest=before.rest,
        last_heard=before.last_heard if _unattended(record) else heard,
    )
    return FoldedRecord(record, events, _clocked(after, _still_running(before, record)))


def _unattended(record: Record) -> bool:
    """Whether it was written with no person asking: by the clock, or by a sheet's own bot."""
    return record["by"]["seat"] in ("bot", "clock")


def _bot_moves(before: Moment, record: Record) -> int:
    """Only a person starts the count again, or bots and the clock would keep each other going for ever."""
    by_bot = record["by"]["seat"] == "bot"
    return (before.bot_moves or 0) + by_bot if _unattended(record) and not before.halfway else 0


def _created(record: Record) -> FoldedRecord:
    created = Created.model_validate(record["events"][0])
    engine = engine_of(created.system)
    joined = engine.read_events(record["events"][1:])
    state = engine.first_state(engine.system.options.model_validate(created.options))
    for event in joined:
        state = engine.evolve(state, event)
    setting = Setting(created.name, record["time"], created.dice, created.deadline, created.meta, record["commitment"])
    setting = setting._replace(turn_deadline=created.turn_deadline)
    first = Moment(1, record["hash"], record["time"], setting, state, {}, bulk=_growth(None, joined))
    return FoldedRecord(record, [created, *joined], first)


def _about_the_log(before: Moment, record: Record, event: Event, rewound: Moment | None) -> Moment:
    setting = before.setting._replace(commitment=record.get("commitment", before.setting.commitment))
    after = before._replace(seq=record["seq"], hash=record["hash"], time=record["time"], setting=setting)
    if isinstance(event, Rewound | Forked | Imported):
        after = after._replace(bot_moves=None, in_bots_run=False)
    match event:
        case Rewound(how=how) if rewound:
            redo = before.redo[:-1] if how == "redo" else (*before.redo, before.seq)
            after = after._replace(state=rewound.state, stats=rewound.stats, bulk=rewound.bulk)
            return after._replace(undo_to=rewound.undo_to, redo=redo, rest=_rest_after(rewound))
        case Replayed(last=last, left=left, stopped=stopped):
            rest = Rest(last, left, stopped.detail if stopped else "")
            return after._replace(undo_to=after.seq - 1, redo=(), rest=rest, bot_moves=0, in_bots_run=False)
        case Rewound():
            raise ValueError(f"Record {record['seq']} is a rewind, and needs the moment that it goes back to.")
        case Forked(name=name, deadline=deadline, turn_deadline=turn_deadline):
            forked = setting._replace(name=name, began=after.time, imported=False)
            return after._replace(
                setting=forked._replace(deadline=deadline, turn_deadline=turn_deadline),
                redo=(),
                rest=_rest_after(before),
            )
        case Imported():  # No clock runs on a copy.
            copied = setting._replace(began=after.time, deadline=None, turn_deadline=None, imported=True)
            return after._replace(setting=copied, redo=())
        case DeadlinesSet(deadline=deadline, turn_deadline=turn_deadline):
            return after._replace(setting=setting._replace(deadline=deadline, turn_deadline=turn_deadline))
    return after


def _rest_after(moment: Moment) -> Rest:
    """To go on from halfway through a correction is to give up all that came later."""
    return NO_REST if moment.halfway else moment.rest


def _still_running(before: Moment, record: Record) -> Mapping[str, str]:
    """A deed starts the turn's clock again, since the next turn may be the same combatant's. A check takes no turn."""
    kind = record["action"]["type"]
    if before.setting.turn_deadline and kind != "check" and issubclass(before.engine.actions.get(kind, object), Deed):
        ended = [each.key for each in idle(before.engine.system, before.state)]
        return {key: since for key, since in before.asked.items() if key not in ended}
    return before.asked


def _clocked(moment: Moment, running: Mapping[str, str]) -> Moment:
    """Notes since when each open question has waited: its time in `running`, or else now."""
    if not moment.setting.answer_deadline or moment.clock_stopped:
        return moment._replace(asked={}) if moment.asked else moment
    open = unanswered(moment.engine.system, moment.state)
    if moment.setting.turn_deadline:
        open += idle(moment.engine.system, moment.state)
    return moment._replace(asked={question.key: running.get(question.key, moment.time) for question in open})


def _growth(before: AnyState | None, events: Sequence[Event]) -> int:
    """What the events add to `Moment.bulk`."""
    grown = 0
    for event in events:
        if event.type in ("joined", "adjusted") and isinstance(event, Joined | Adjusted) and event.sheet:
            was = before.combatants.get(event.combatant) if before else None
            grown += len(to_json(event.sheet)) - (len(to_json(was.sheet)) if was else 0)
    return grown
