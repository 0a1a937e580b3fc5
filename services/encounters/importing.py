"""Making an encounter from an export. Its records are staged out of sight, and appear all at once or not at all."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import IO, NoReturn

from events.record import MAX_RECORDS
from projections.audit.chain import kind
from projections.audit.file import read
from projections.audit.report import Fault
from projections.audit.verifier import Survey, Verifier
from projections.fold.moment import FoldedRecord, Moment
from rules.refusals import Malformed
from services.access.callers import Caller
from services.encounters import new_record
from services.encounters.new_record import PendingRecord
from services.encounters.referee import NewEncounter, Referee, WriteResult
from services.encounters.staging import Staging
from services.encounters.usable import check_usable
from services.runtime.pacing import Pace
from services.runtime.problems import Problem
from services.store.encounter import Encounter
from services.store.errors import RedisError
from services.store.log import FAMILY_BYTES, Log
from services.store.receipts import NO_KEY, IdempotencyKey

MAX_BYTES = 64 * 2**20
# A small file can describe a huge state and rewind to it again and again, so its size alone bounds neither of these.
MAX_STORED, MAX_SECONDS = 2 * FAMILY_BYTES, 600


async def import_file(
    referee: Referee, caller: Caller, file: IO[bytes], idempotency: IdempotencyKey = NO_KEY
) -> WriteResult:
    async def prepare(id: str) -> NewEncounter:
        last = await _stage_all(referee.log, id, file)
        return NewEncounter(Encounter(id, last.setting.name, caller.id), new_record.imported(id, last, caller.author))

    return await referee.begin(None, idempotency, prepare)


async def _stage_all(log: Log, id: str, file: IO[bytes]) -> Moment:
    try:
        async with asyncio.timeout(MAX_SECONDS):
            return await _stage(log, id, _verified(file))
    except BaseException as error:
        with suppress(RedisError):
            await log.unstage(id)
        if isinstance(error, TimeoutError):
            raise Malformed("limit_exceeded", f"Folding this file took over {MAX_SECONDS} seconds.") from None
        raise


async def _stage(log: Log, id: str, folded_records: AsyncIterator[FoldedRecord]) -> Moment:
    staging = Staging(log, id)
    async for folded in folded_records:
        if folded.after.seq > MAX_RECORDS and kind(folded.record) not in ("closed", "forked", "imported"):
            raise Malformed("limit_exceeded", f"An encounter has at most {MAX_RECORDS:,} records.")
        await staging.add(PendingRecord(folded))
        if staging.family_bytes > MAX_STORED:
            raise Malformed("limit_exceeded", f"Its records and snapshots would take over {MAX_STORED >> 20:,} MiB.")
    await staging.flush()
    return folded.after


async def _verified(file: IO[bytes]) -> AsyncIterator[FoldedRecord]:
    """The file's records, folded: at least one. Forged dice or outcomes are let in, so a dispute can be reviewed."""
    survey, pace = Survey(), Pace()
    for found in read(file):
        survey.note(found)
        await pace.rest()
    verifier = Verifier(survey)
    chain, replay = verifier.report.chain, verifier.replay
    for found in read(file):
        folded = verifier.follow(found)
        if chain.failed:
            break
        if not folded:
            _refuse(verifier.report.records, found.line, replay.lost)
        try:
            if not replay.faithful:
                check_usable(folded)
        except Fault as fault:
            _refuse(folded.after.seq, found.line, fault)
        yield folded
        await pace.rest()
    if verifier.finish().chain.failed:
        _refuse(chain.seq, chain.line, chain.detail)


def _refuse(seq: int | None, line: int | None, why: object) -> NoReturn:
    where = f"Record {seq}, at line {line}: " if line else ""
    raise Problem("bad_import", f"{where}{why} Nothing was imported.", seq=seq, line=line)
