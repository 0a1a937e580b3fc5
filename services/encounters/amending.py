"""Amendments and carries: reading the old line, and storing its correction as one write."""

from collections.abc import Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

import orjson

from events.amendments import MAX_CARRIED, Amend, Carry
from events.model import Json
from projections.fold.line import spans
from projections.fold.moment import FoldedRecord
from projections.views.corrections import Correction
from rules.amending.past import Past, remembered
from rules.amending.plan import Plan, amending, carrying, shows_earlier_dice
from rules.refusals import Malformed, Refusal
from services.access.callers import Caller
from services.encounters import new_correction
from services.encounters.from_saved import filled_in
from services.encounters.history import History, LoadedEncounter
from services.encounters.new_record import PendingRecord
from services.encounters.reading import amended_records, read_correction
from services.encounters.referee import Referee, check_head, with_current_seq
from services.runtime.pacing import Pace, aside
from services.runtime.problems import Problem
from services.store.receipts import IdempotencyKey

LOOK_BACK = 200
"""How many actions are searched for the one that gave a roll."""
MAX_CARRIED_MIB = 16
"""Redis serves nobody else while it stores a correction."""


class Corrected(NamedTuple):
    correction: Correction
    repeated: bool = False


class Amender:
    def __init__(self, referee: Referee, history: History) -> None:
        self._referee, self._history = referee, history

    async def correct(
        self, caller: Caller, latest: LoadedEncounter, declared: Json, asked: Amend | Carry, idempotency: IdempotencyKey
    ) -> Corrected:
        if asked.preview:
            return Corrected(await self._preview(caller, latest, declared, asked))

        async def decide(latest: LoadedEncounter) -> PendingRecord:
            *leading, last = await self._records(caller, latest, declared, asked)
            pace, entries = Pace(), []
            for folded in leading:
                entries.append(await PendingRecord(folded).entry())
                await pace.rest()
            return PendingRecord(last, leading=entries)

        encounter, marker, repeated = await self._referee.append(latest.encounter.id, idempotency, decide)
        if "amendment" in marker.record:
            marker = await self._history.folded_at(encounter, marker.record["amendment"]["seq"])
        return Corrected(await read_correction(self._history, encounter, marker), repeated)

    async def _preview(
        self, caller: Caller, latest: LoadedEncounter, declared: Json, asked: Amend | Carry
    ) -> Correction:
        try:
            records = await self._records(caller, latest, declared, asked)
        except Refusal as refusal:
            raise with_current_seq(refusal, latest.moment) from None
        amended = await amended_records(self._history, latest.encounter, records[0].record)
        return Correction(records[0], amended, latest.moment, records[-1].after)

    async def _records(
        self, caller: Caller, latest: LoadedEncounter, declared: Json, asked: Amend | Carry
    ) -> list[FoldedRecord]:
        head = latest.moment
        check_head(head, asked.expected_seq)
        fill = partial(filled_in, self._referee.sheets, caller, head.state.system)
        for field in ("actions", "before"):
            if new := declared.get(field):
                whole = [await fill(each, latest.encounter) if _joins(each) else each for each in new]
                declared = declared | {field: whole}
        plan = await (self._amend(latest, declared, asked) if isinstance(asked, Amend) else self._carry(latest, asked))
        start = await self._history.moment(latest, plan.to or head.seq)
        work, pace = new_correction.correction(latest, caller.author, declared, asked, plan, start), Pace()
        records: list[FoldedRecord] = []
        joins = any(map(_joins, plan.new))
        while piece := await aside(lambda: list(islice(work, 1)), None if joins else max(head.bulk, start.bulk)):
            records += filter(None, piece)
            await pace.rest()
        return records

    async def _amend(self, latest: LoadedEncounter, declared: Json, asked: Amend) -> Plan:
        head, record = latest.moment, asked.record
        if record > head.seq:
            raise Problem("unknown_record", f"There is no record {record}: the log runs from 1 to {head.seq}.")
        lines = await self._history.lines(latest.encounter, head.seq)
        if not lines.is_action(record):
            raise Malformed.of([("record", f"Record {record} is not an action, and only an action can be corrected.")])
        if record not in lines.to(head.seq):
            detail = f"Record {record} is undone. If a correction carried it, correct the record that it became."
            raise Problem("not_on_the_line", detail)
        later = lines.actions_to(head.seq, after=record - 1)
        if (room := MAX_CARRIED - len(later) - len(head.to_carry)) < 0:
            detail = f"A correction carries at most {MAX_CARRIED:,} records. For one this old, `adjust` what it led to."
            raise Malformed("limit_exceeded", detail)
        line = await self._recall(latest, later)
        if asked.rolls and shows_earlier_dice(line[0]):
            earlier = lines.actions_to(record - 1)[::-1][: min(LOOK_BACK, room)]
            line = await self._recall(latest, earlier[::-1]) + line
        return amending(declared, line, await self._recall(latest, head.to_carry))

    async def _carry(self, latest: LoadedEncounter, asked: Carry) -> Plan:
        if not (left := latest.moment.to_carry):
            raise Problem("nothing_to_carry", "No correction has left anything to carry.")
        if asked.first and asked.first not in left:
            detail = f"Record {asked.first} is not among those left to carry, which begin with record {left[0]}."
            raise Problem("nothing_to_carry", detail)
        return carrying(asked.first, await self._recall(latest, left))

    async def _recall(self, latest: LoadedEncounter, seqs: Sequence[int]) -> list[Past]:
        """These actions, each read against the state that it met."""
        history, found, size = self._history, {}, 0
        for first, last in spans(sorted(set(seqs))):
            before = await history.at(latest.encounter, first - 1)
            async for record, _, after in history.walk(latest.encounter, before, last):
                if (size := size + len(orjson.dumps(record))) > MAX_CARRIED_MIB * 2**20:
                    raise Malformed("limit_exceeded", f"A correction carries at most {MAX_CARRIED_MIB} MiB of records.")
                found[after.seq] = await aside(partial(remembered, after.engine, before.state, record), after.bulk)
                before = after
        return [found[seq] for seq in seqs]


def _joins(action: Json) -> bool:
    return action.get("type") in ("join", "join_roster")
