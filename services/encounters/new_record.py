"""Builds each kind of record: decided, hashed and folded, but not yet stored."""

import secrets
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from events.actions import Action, Close
from events.common import Event
from events.growth import stored
from events.model import Json
from events.record import FORMAT, Author, Record, check_hashable, digest
from events.rolls import Roll
from events.sequels import Sequel
from events.timeline import Created, Fork, Forked, Imported, Parent, Rewound, SecretRevealed, SetDeadlines
from projections.audit.campaign import settings_kept
from projections.fold.moment import FoldedRecord, Moment, fold, played
from projections.fold.snapshots import Snapshot, is_due, snapshot
from projections.views.visibility import EVERYTHING
from rules import knowledge
from rules.creation import first_events, read_creation
from rules.dice.committed import CommittedDice, commitment
from rules.dice.source import Dice, TableDice
from rules.engine import Engine
from rules.intake import vet, vet_action
from rules.permissions import check_given_rolls
from rules.refusals import Malformed, NotNow
from rules.registry import ENGINES
from rules.sequels import arrivals
from rules.sight import Sight
from services.encounters.history import LoadedEncounter
from services.runtime import clock
from services.runtime.pacing import aside
from services.store.log import LogEntry


class PendingRecord(NamedTuple):
    folded: FoldedRecord
    secret: str = ""
    """The new dice secret, if the record commits to one."""
    leading: Sequence[LogEntry] = ()
    """Records that come just before it, and are appended with it or not at all."""

    async def entry(self) -> LogEntry:
        due = is_due(self.folded.record)
        body, parts = await aside(lambda: snapshot(self.folded.after), self.folded.after.bulk) if due else Snapshot()
        return LogEntry(self.folded.record, body, self.secret, parts, self.leading)


def creation(id: str, by: Author, declared: Json) -> PendingRecord:
    vet(asked := read_creation(declared))
    engine, secret = ENGINES[asked.system], _new_secret()
    events = first_events(asked, CommittedDice(secret, id, 1, None))
    record = seal(id, None, engine, by, {"type": "create", **declared}, events, commitment=commitment(secret))
    return PendingRecord(fold(None, record), secret)


def sequel(
    id: str, earlier: LoadedEncounter, by: Author, declared: Json, asked: Sequel[Any], name: str
) -> PendingRecord:
    vet(asked)
    end, secret = earlier.moment, _new_secret()
    previous = Parent(id=earlier.encounter.id, seq=end.seq, hash=end.hash)
    created = Created(**settings_kept(end), name=name, meta=asked.meta, previous=previous)
    dice = CommittedDice(secret, id, 1, None)
    events = [created, *arrivals(end.engine, end.state.options, asked, end.state.combatants, dice)]
    record = seal(id, None, end.engine, by, {"type": "sequel", **declared}, events, commitment=commitment(secret))
    return PendingRecord(fold(None, record), secret)


def action(
    latest: LoadedEncounter,
    by: Author,
    declared: Json,
    action: Action,
    dice: Dice | None = None,
    sight: Sight = EVERYTHING,
) -> PendingRecord:
    id, before = latest.encounter.id, latest.moment
    check_given_rolls(before.setting.dice, action.rolls)
    if not dice:
        committed = CommittedDice(latest.secret, id, before.seq + 1, action.entropy)
        dice = TableDice(committed) if before.setting.dice == "table" else committed
    decision = knowledge.decide(before.engine, before.state, sight, action, dice, before.seq + 1)
    vet_action(action, before.state, decision.state)
    if decision.reduced:
        declared = declared | {"rolls": declared["rolls"] | decision.reduced}
    extra = {"answers": decision.answers} if decision.answers else {}
    if isinstance(action, Close):
        extra["secret"] = latest.secret
    record = seal(id, before, before.engine, by, declared, decision.events, decision.rolls, **extra)
    return PendingRecord(played(before, record, decision.events, decision.state))


def rewind(
    latest: LoadedEncounter, by: Author, declared: Json, how: Literal["rewind", "undo", "redo"], to: Moment
) -> PendingRecord:
    before = latest.moment
    action = {"type": how, **declared}
    record = seal(latest.encounter.id, before, before.engine, by, action, [Rewound(how=how, to=to.seq)])
    return PendingRecord(fold(before, record, to))


def fork(id: str, parent: LoadedEncounter, at: Moment, by: Author, declared: Json, asked: Fork) -> PendingRecord:
    if at.state.status == "closed":
        raise NotNow(
            "encounter_closed", f"At record {at.seq} the encounter is closed: fork it `at` one before `close`."
        )
    event = Forked(
        name=asked.name or f"{parent.encounter.name[:170]}, from record {at.seq}",
        parent=Parent(id=parent.encounter.id, seq=at.seq, hash=at.hash),
        deadline=parent.moment.setting.deadline if asked.copy_seats else None,
        turn_deadline=parent.moment.setting.turn_deadline if asked.copy_seats else None,
    )
    return _committing(id, at, by, {"type": "fork", **declared}, event)


def reveal(latest: LoadedEncounter, by: Author, declared: Json) -> PendingRecord:
    action = {"type": "reveal_secret", **declared}
    return _committing(latest.encounter.id, latest.moment, by, action, SecretRevealed(), secret=latest.secret)


def deadlines(latest: LoadedEncounter, by: Author, asked: SetDeadlines) -> PendingRecord:
    before, action = latest.moment, {"type": "set_deadlines", **asked.model_dump(exclude_unset=True)}
    event = asked.over(before.setting.deadline, before.setting.turn_deadline)
    return PendingRecord(fold(before, seal(latest.encounter.id, before, before.engine, by, action, [event])))


def imported(id: str, last: Moment, by: Author) -> PendingRecord:
    """The record that marks an import, after the file's last."""
    if last.state.status != "closed":
        return _committing(id, last, by, {"type": "import"}, Imported())
    return PendingRecord(fold(last, seal(id, last, last.engine, by, {"type": "import"}, [Imported()])))


def _committing(id: str, before: Moment, by: Author, action: Json, event: Event, **extra: str) -> PendingRecord:
    secret = _new_secret()
    record = seal(id, before, before.engine, by, action, [event], commitment=commitment(secret), **extra)
    return PendingRecord(fold(before, record), secret)


def _new_secret() -> str:
    return secrets.token_hex(32)


def check_storable(action: Json) -> None:
    try:
        check_hashable(action)
    except ValueError as error:
        raise Malformed("invalid_request", str(error)) from None


def seal(
    id: str,
    before: Moment | None,
    engine: Engine[Any],
    by: Author,
    action: Json,
    events: Sequence[Event],
    rolls: Sequence[Roll] = (),
    /,
    **extra: object,
) -> Record:
    check_storable(action)
    record: Any = {
        "format": FORMAT,
        "encounter": id,
        "seq": before.seq + 1 if before else 1,
        "time": clock.now(),
        "by": by,
        "action": action,
        "rules": engine.system.version,
        "rolls": [stored(roll) for roll in rolls],
        "events": [stored(event) for event in events],
        **extra,
        "salt": secrets.token_hex(16),
        "prev": before.hash if before else None,
    }
    sealed: Record = record | {"hash": digest(record)}
    return sealed
