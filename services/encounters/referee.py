"""Every write: load the state, decide, append one record, answer."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from typing import Literal, NamedTuple
from weakref import WeakValueDictionary

from events.model import Json
from events.record import MAX_RECORDS
from events.timeline import Fork, Noted, Rewind
from projections.fold.moment import FoldedRecord, Moment
from rules.dice.source import Dice
from rules.refusals import Malformed, NotNow, Refusal
from services.access.callers import SEE_EVERYTHING, Caller, check_rights
from services.encounters import new_record
from services.encounters.history import History, LoadedEncounter
from services.encounters.new_record import PendingRecord
from services.runtime.problems import STATUS, Problem
from services.store import keys
from services.store.encounter import Encounter
from services.store.grants import Grants
from services.store.log import Log, StaleHead
from services.store.receipts import NO_KEY, Gone, IdempotencyKey, Repeated

MAX_FORKS, MAX_FORK_DEPTH = 1000, 100


class WriteResult(NamedTuple):
    encounter: Encounter
    folded: FoldedRecord
    repeated: bool = False
    """Whether this is the answer to an earlier request with the same idempotency key."""


class Referee:
    def __init__(self, log: Log, history: History, grants: Grants) -> None:
        self._log, self._history, self._grants = log, history, grants
        # Writers in one process take turns, and so race only with other processes.
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def new_id(self, idempotency: IdempotencyKey) -> str:
        """A retry lands in the partition of its first try, where its receipt is."""
        return keys.new_id(random.Random(idempotency.field or None).choice(self._log.db.partitions))

    async def create(self, caller: Caller, declared: Json, idempotency: IdempotencyKey = NO_KEY) -> WriteResult:
        id = self.new_id(idempotency)
        try:
            await idempotency.check_in(self._log.db, keys.partition_key(keys.partition_of(id), "receipts"))
            pending = new_record.creation(id, caller.author, declared)
            return await self.begin(Encounter(id, pending.folded.after.setting.name, caller.id), pending, idempotency)
        except Repeated as repeated:
            return await self.answer_again(id, repeated)

    async def fork(
        self, caller: Caller, parent: LoadedEncounter, declared: Json, asked: Fork, idempotency: IdempotencyKey = NO_KEY
    ) -> WriteResult:
        id = keys.new_id(keys.partition_of(parent.encounter.id))
        try:
            await idempotency.check_in(self._log.db, keys.of(parent.encounter.id, "receipts"))
            await self.check_room_for_a_fork(parent.encounter)
            at = await self._history.moment(parent, asked.at or parent.moment.seq)
            pending = new_record.fork(id, parent, at, caller.author, declared, asked)
            encounter = parent.encounter.forked(id, pending.folded.after.setting.name, at.seq)
            seats = await self._seats_to_copy(parent.encounter) if asked.copy_seats else None
            return await self.begin(encounter, pending, idempotency, seats)
        except Repeated as repeated:
            return await self.answer_again(id, repeated)
        except Refusal as refusal:
            raise redact_refusal(refusal, caller, parent.moment) from None

    async def begin(
        self,
        encounter: Encounter,
        pending: PendingRecord,
        idempotency: IdempotencyKey,
        seats: dict[str, bytes] | None = None,
    ) -> WriteResult:
        await self._log.begin(encounter, pending.entry, idempotency, seats)
        self._history.remember(LoadedEncounter(encounter, pending.folded.after, pending.secret))
        return WriteResult(encounter, pending.folded)

    async def act(
        self, caller: Caller, id: str, declared: Json, idempotency: IdempotencyKey = NO_KEY, dice: Dice | None = None
    ) -> WriteResult:
        async def decide(latest: LoadedEncounter) -> PendingRecord:
            action = latest.moment.engine.read_action(declared)
            check_rights(caller, action, latest.moment)
            _check_head(latest.moment, action.expected_seq, closing=action.type == "close")
            return new_record.action(latest, caller.author, declared, action, dice)

        return await self._append(caller, id, idempotency, decide)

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
            _check_head(latest.moment, asked.expected_seq)
            to = asked.to if isinstance(asked, Rewind) else _destination(latest.moment, how)
            return new_record.rewind(latest, caller.author, declared, how, await self._history.moment(latest, to))

        return await self._append(caller, id, idempotency, decide)

    async def reveal(
        self, caller: Caller, id: str, declared: Json, asked: Noted, idempotency: IdempotencyKey = NO_KEY
    ) -> WriteResult:
        async def decide(latest: LoadedEncounter) -> PendingRecord:
            _check_head(latest.moment, asked.expected_seq)
            return new_record.reveal(latest, caller.author, declared)

        return await self._append(caller, id, idempotency, decide)

    async def answer_again(self, id: str, repeated: Repeated) -> WriteResult:
        seq, _, made = repeated.result.partition(" ")
        encounter = (await self._log.head(made or id)).encounter
        return WriteResult(encounter, await self._history.folded_at(encounter, int(seq)), repeated=True)

    async def _append(
        self,
        caller: Caller,
        id: str,
        idempotency: IdempotencyKey,
        decide: Callable[[LoadedEncounter], Awaitable[PendingRecord]],
    ) -> WriteResult:
        try:
            async with self._turns.setdefault(id, asyncio.Lock()):
                latest = self._history.cached(id) or await self._history.latest(id)
                while not (written := await self._try(caller, latest, idempotency, decide)):
                    latest = await self._history.latest(id)
                return written
        except Repeated as repeated:
            return await self.answer_again(id, repeated)
        except Gone:
            self._history.forget(id)
            raise

    async def _try(
        self,
        caller: Caller,
        latest: LoadedEncounter,
        idempotency: IdempotencyKey,
        decide: Callable[[LoadedEncounter], Awaitable[PendingRecord]],
    ) -> WriteResult | None:
        """None if `latest` turns out not to be the head."""
        encounter = latest.encounter
        try:
            pending = await decide(latest)
        except Refusal as refusal:
            # The head is read first, so a racing twin that caused this refusal has left its receipt by then.
            head = await self._log.head(encounter.id)
            await idempotency.check_in(self._log.db, keys.of(encounter.id, "receipts"))
            if head.hash != latest.moment.hash:
                return None
            raise redact_refusal(refusal, caller, latest.moment) from None
        try:
            await self._log.append(encounter.id, pending.entry, idempotency)
        except StaleHead:
            return None
        self._history.remember(LoadedEncounter(encounter, pending.folded.after, pending.secret or latest.secret))
        return WriteResult(encounter, pending.folded)

    async def check_room_for_a_fork(self, parent: Encounter) -> None:
        if len(parent.ancestors) >= MAX_FORK_DEPTH:
            raise Malformed("limit_exceeded", f"Forks nest at most {MAX_FORK_DEPTH} deep: fork an ancestor instead.")
        if await self._log.family_size(parent.root) > MAX_FORKS:
            raise Malformed("limit_exceeded", f"A family has at most {MAX_FORKS:,} forks: export it, and import that.")

    async def _seats_to_copy(self, parent: Encounter) -> dict[str, bytes]:
        seats = await self._grants.seats(parent.id)
        guests = (seat for seat in seats if seat.role not in SEE_EVERYTHING and not seat.revoked_at)
        return {seat.id: seat.model_dump_json().encode() for seat in guests}


def _check_head(moment: Moment, expected_seq: int | None, *, closing: bool = False) -> None:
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


def redact_refusal(refusal: Refusal, caller: Caller, moment: Moment) -> Refusal:
    """The refusal as this caller may hear it."""
    refusal.detail = caller.viewer.refusal(refusal, moment.state)
    if STATUS[refusal.code] == 409:
        refusal.extra["current_seq"] = moment.seq
    return refusal
