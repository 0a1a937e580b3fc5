"""Every write to a log: load the state, decide, store, answer.

There are two paths. `Referee.append` adds to an encounter that exists, and `Referee.begin` makes a new one. Each takes
a function that builds the record, and sees to idempotency, races and the cache.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Literal, NamedTuple
from weakref import WeakValueDictionary

from events.model import Json
from events.record import MAX_RECORDS
from events.timeline import Fork, Noted, Rewind, SetDeadlines
from projections.fold.moment import FoldedRecord, Moment
from rules.dice.source import AverageDice, Dice
from rules.refusals import Malformed, NotNow, Refusal
from services.access.callers import Caller, Reseated, check_rights
from services.access.seating import Seating
from services.encounters import new_record
from services.encounters.from_saved import filled_in
from services.encounters.history import History, LoadedEncounter, position
from services.encounters.new_record import PendingRecord
from services.runtime.pacing import aside
from services.runtime.problems import STATUS, Problem
from services.store import keys
from services.store.encounter import Encounter
from services.store.errors import Gone
from services.store.log import Log, StaleHead
from services.store.receipts import NO_KEY, IdempotencyKey, KeyReused, Receipts, Repeated
from services.store.sheets import SavedSheets

MAX_FORKS, MAX_FORK_DEPTH = 1000, 100


class WriteResult(NamedTuple):
    encounter: Encounter
    folded: FoldedRecord
    repeated: bool = False
    """Whether this is the answer to an earlier request with the same idempotency key."""


class NewEncounter(NamedTuple):
    encounter: Encounter
    last: PendingRecord
    """The record that makes it appear. Any of its own before this one have been staged with `Log.stage`."""
    seats: Mapping[str, bytes] = {}
    webhooks: Mapping[str, bytes] = {}


Decide = Callable[[LoadedEncounter], Awaitable[PendingRecord]]
Prepare = Callable[[str], Awaitable[NewEncounter]]


class Referee:
    def __init__(self, log: Log, history: History, seating: Seating, receipts: Receipts, sheets: SavedSheets) -> None:
        self.sheets = sheets
        self.log, self._history, self._seating, self._receipts = log, history, seating, receipts
        # Writers in one process take turns, and so race only with other processes.
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def create(self, caller: Caller, declared: Json, idempotency: IdempotencyKey = NO_KEY) -> WriteResult:
        async def prepare(id: str) -> NewEncounter:
            whole = await filled_in(self.sheets, caller, declared.get("system"), declared)
            pending = await aside(lambda: new_record.creation(id, caller.author, whole))
            return NewEncounter(Encounter(id, pending.folded.after.setting.name, caller.id), pending)

        return await self.begin(None, idempotency, prepare)

    async def fork(
        self, caller: Caller, parent: LoadedEncounter, declared: Json, asked: Fork, idempotency: IdempotencyKey = NO_KEY
    ) -> WriteResult:
        async def prepare(id: str) -> NewEncounter:
            await self.check_room_for_a_fork(parent.encounter)
            at = await self._history.moment(parent, asked.at or parent.moment.seq)
            pending = new_record.fork(id, parent, at, caller.author, declared, asked)
            encounter = parent.encounter.forked(id, pending.folded.after.setting.name, at.seq)
            seats = await self._seating.for_fork(parent.encounter) if asked.copy_seats else {}
            return NewEncounter(encounter, pending, seats)

        try:
            return await self.begin(parent, idempotency, prepare)
        except Refusal as refusal:
            raise with_current_seq(refusal, parent.moment) from None

    async def act(
        self, caller: Caller, id: str, declared: Json, idempotency: IdempotencyKey = NO_KEY, dice: Dice | None = None
    ) -> WriteResult:
        return await self.append(id, idempotency, self._deciding(caller, declared, dice))

    async def try_out(self, caller: Caller, id: str, declared: Json) -> None:
        """Raises what `act` would. No refusal depends on a die, so made-up ones do."""
        latest = await self._history.latest(id)
        try:
            await self._deciding(caller, declared, AverageDice())(latest)
        except Refusal as refusal:
            raise with_current_seq(refusal, latest.moment) from None

    def _deciding(self, caller: Caller, declared: Json, dice: Dice | None) -> Decide:
        def decide_now(latest: LoadedEncounter, declared: Json) -> PendingRecord:
            action = latest.moment.engine.read_action(declared)
            check_rights(caller, action, latest.moment)
            check_head(latest.moment, action.expected_seq, closing=action.type == "close")
            sight = caller.viewer.lens(latest.moment.state, latest.moment.state)
            return new_record.action(latest, caller.author, declared, action, dice, sight)

        async def decide(latest: LoadedEncounter) -> PendingRecord:
            if caller.seen_at not in (None, latest.encounter.revision):
                raise Reseated
            joins = declared.get("type") in ("join", "join_roster")  # With `count`, a few bytes bring many sheets.
            system = latest.moment.state.system
            whole = await filled_in(self.sheets, caller, system, declared, latest.encounter) if joins else declared
            return await aside(lambda: decide_now(latest, whole), None if joins else latest.moment.bulk)

        return decide

    async def rewind(
        self,
        caller: Caller,
        id: str,
        how: Literal["rewind", "undo", "redo"],
        declared: Json,
        asked: Noted,
        idempotency: IdempotencyKey = NO_KEY,
    ) -> WriteResult:
        async def decide(latest: LoadedEncounter) -> PendingRecord:
            check_head(latest.moment, asked.expected_seq)
            to = asked.to if isinstance(asked, Rewind) else _destination(latest.moment, how)
            return new_record.rewind(latest, caller.author, declared, how, await self._history.moment(latest, to))

        return await self.append(id, idempotency, decide)

    async def reveal(
        self, caller: Caller, id: str, declared: Json, asked: Noted, idempotency: IdempotencyKey = NO_KEY
    ) -> WriteResult:
        async def decide(latest: LoadedEncounter) -> PendingRecord:
            check_head(latest.moment, asked.expected_seq)
            return new_record.reveal(latest, caller.author, declared)

        return await self.append(id, idempotency, decide)

    async def set_deadlines(self, caller: Caller, id: str, asked: SetDeadlines) -> WriteResult:
        async def decide(latest: LoadedEncounter) -> PendingRecord:
            check_head(latest.moment, None)
            return new_record.deadlines(latest, caller.author, asked)

        return await self.append(id, NO_KEY, decide)

    async def append(self, id: str, idempotency: IdempotencyKey, decide: Decide) -> WriteResult:
        """Adds the record that `decide` builds. If another writer gets there first, `decide` is called again."""
        try:
            async with self._receipts.once(idempotency, id) as once, self._locks.setdefault(id, asyncio.Lock()):
                latest = self._history.cached(id) or await self._history.latest(id)
                while not (written := await self._try_append(latest, idempotency, decide)):
                    latest = await self._history.latest(id)
                return written
        except Gone:
            self._history.forget(id)
            raise
        return await self._earlier_result(id, once.result)

    async def begin(self, parent: LoadedEncounter | None, idempotency: IdempotencyKey, prepare: Prepare) -> WriteResult:
        """Makes the encounter that `prepare` builds for a new id: a fork or a sequel of `parent`, or one with none."""
        source = parent.encounter.id if parent else None
        id = keys.new_id(keys.partition_of(source)) if source else self._receipts.new_id(idempotency)
        async with self._receipts.once(idempotency, source or keys.partition_of(id)) as once:
            await once.check()
            encounter, last, seats, webhooks = await prepare(id)
            try:
                source_end = position(parent.moment) if parent else None
                await self.log.begin(encounter, await last.entry(), idempotency, seats, webhooks, source_end)
            except (Repeated, KeyReused):
                # After any other failure the staged records may be live. If they are not, they expire.
                await self.log.unstage(id)
                raise
            self._history.remember(LoadedEncounter(encounter, last.folded.after, last.secret))
            return WriteResult(encounter, last.folded)
        return await self._earlier_result(id, once.result)

    async def _try_append(
        self, latest: LoadedEncounter, idempotency: IdempotencyKey, decide: Decide
    ) -> WriteResult | None:
        """None if `latest` turns out not to be the head."""
        encounter = latest.encounter
        try:
            pending = await decide(latest)
        except Refusal as refusal:
            head = await self.log.head(encounter.id)
            if (head.hash, head.encounter.revision) != (latest.moment.hash, encounter.revision):
                return None
            raise with_current_seq(refusal, latest.moment) from None
        try:
            await self.log.append(encounter, await pending.entry(), idempotency)
        except StaleHead:
            return None
        self._history.remember(LoadedEncounter(encounter, pending.folded.after, pending.secret or latest.secret))
        return WriteResult(encounter, pending.folded)

    async def _earlier_result(self, id: str, result: str) -> WriteResult:
        """A receipt has the record's seq, and then the id of the encounter that it made, if it made one."""
        seq, _, made = result.partition(" ")
        encounter = (await self.log.head(made or id)).encounter
        return WriteResult(encounter, await self._history.folded_at(encounter, int(seq)), repeated=True)

    async def check_room_for_a_fork(self, parent: Encounter) -> None:
        if len(parent.ancestors) >= MAX_FORK_DEPTH:
            raise Malformed("limit_exceeded", f"Forks nest at most {MAX_FORK_DEPTH} deep: fork an ancestor instead.")
        if await self.log.family_size(parent.root) > MAX_FORKS:
            raise Malformed("limit_exceeded", f"A family has at most {MAX_FORKS:,} forks: export it, and import that.")


def check_head(moment: Moment, expected_seq: int | None, *, closing: bool = False) -> None:
    if expected_seq is not None and expected_seq != moment.seq:
        raise Problem("stale_seq", f"The last record is {moment.seq}, not {expected_seq}. Read the state again.")
    if moment.state.status == "closed":
        raise NotNow("encounter_closed", "The encounter is closed. To play on, fork it from an earlier record.")
    if moment.seq >= MAX_RECORDS and not closing:
        raise Malformed(
            "limit_exceeded", f"An encounter has at most {MAX_RECORDS:,} records: `close` it, and start anew."
        )


def _destination(moment: Moment, how: str) -> int:
    if how == "redo":
        if not moment.redo:
            raise Problem("nothing_to_redo", "Nothing has been undone since the last action.")
        return moment.redo[-1]
    if moment.undo_to is None:
        raise Problem("nothing_to_undo", "No action is left to undo.")
    return moment.undo_to


def with_current_seq(refusal: Refusal, moment: Moment) -> Refusal:
    if STATUS[refusal.code] == 409:
        refusal.extra["current_seq"] = moment.seq
    return refusal
