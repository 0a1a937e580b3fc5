"""Bots in live play. Each move is one record, decided on the head that it follows, so none is ever made twice."""

from collections.abc import Collection
from typing import NamedTuple

from events.record import Author
from events.timeline import Autoplay
from projections.fold.bots import most_moves, next_of
from projections.fold.moment import Moment
from rules.bots import live_move
from rules.common.gate import check_name, require_started
from rules.refusals import Refusal
from services.access.callers import Caller
from services.encounters import new_record
from services.encounters.history import History, LoadedEncounter
from services.encounters.new_record import PendingRecord
from services.encounters.referee import Referee, check_head, with_current_seq
from services.runtime.pacing import aside
from services.store.receipts import NO_KEY, IdempotencyKey, Receipts


class Played(NamedTuple):
    moment: Moment
    repeated: bool


class _MovedOn(Exception):
    """Someone else has written since the move was decided."""


class Bots:
    def __init__(self, referee: Referee, history: History, receipts: Receipts) -> None:
        self._referee, self._history, self._receipts = referee, history, receipts

    async def move(self, latest: LoadedEncounter, by: Author, id: str) -> None:
        """One move, unless the log has gone past `latest`."""
        if pending := await _decide(latest, by, id):
            await self._store(latest, pending)

    async def autoplay(
        self, caller: Caller, latest: LoadedEncounter, asked: Autoplay, idempotency: IdempotencyKey
    ) -> Played:
        """The receipt is stored with the last move. So a retry plays only what a killed process left unplayed."""
        async with self._receipts.once(idempotency, latest.encounter.id) as once:
            await once.check()
            _check(latest.moment, asked)
            by: Author = {**caller.author, "role": "bot"}
            return await self._play(latest, by, set(asked.combatants), idempotency)
        return Played(await self._history.at(latest.encounter, int(once.result)), repeated=True)

    async def _play(
        self, latest: LoadedEncounter, by: Author, ids: Collection[str], idempotency: IdempotencyKey
    ) -> Played:
        round, last_seq = latest.moment.state.round, latest.moment.seq + most_moves(latest.moment.state)

        def awaited(moment: Moment) -> str | None:
            return next_of(moment, ids) if moment.state.round == round and moment.seq < last_seq else None

        while (id := awaited(latest.moment)) and (pending := await _decide(latest, by, id)):
            is_last = not awaited(pending.folded.after)
            if not (played := await self._store(latest, pending, idempotency if is_last else NO_KEY)):
                latest = await self._history.latest(latest.encounter.id)
                if latest.moment.bot_moves is None:  # The GM has gone back, and bots do not play over that.
                    break
            elif is_last:
                return played
            else:
                latest = latest._replace(moment=played.moment)
        await self._receipts.add(idempotency, latest.encounter.id, str(latest.moment.seq))
        return Played(latest.moment, repeated=False)

    async def _store(
        self, latest: LoadedEncounter, pending: PendingRecord, idempotency: IdempotencyKey = NO_KEY
    ) -> Played | None:
        async def if_still_next(head: LoadedEncounter) -> PendingRecord:
            if head.moment.seq < latest.moment.seq:  # Only the cache is behind. The append checks the true head.
                return pending
            if head.moment.hash != latest.moment.hash:
                raise _MovedOn
            return pending

        try:
            written = await self._referee.append(latest.encounter.id, idempotency, if_still_next)
        except _MovedOn:
            return None
        return Played(written.folded.after, written.repeated)


def _check(moment: Moment, asked: Autoplay) -> None:
    for id in asked.combatants:
        check_name(id, moment.state.combatants)
    try:
        check_head(moment, asked.expected_seq)
        require_started(moment.state)
    except Refusal as refusal:
        raise with_current_seq(refusal, moment) from None


async def _decide(latest: LoadedEncounter, by: Author, id: str) -> PendingRecord | None:
    moment = latest.moment
    check_head(moment, None)

    def decide() -> PendingRecord | None:
        deed = live_move(moment.engine, moment.state, id)
        return new_record.action(latest, by, deed.declared(), deed) if deed else None

    return await aside(decide, moment.bulk)
