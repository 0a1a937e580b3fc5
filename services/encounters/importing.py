"""Making an encounter from an export. Its records are staged out of sight, and appear all at once or not at all."""

import asyncio
import io
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import IO, NoReturn

from events.record import MAX_RECORDS
from projections.audit.chain import Anchors, Chain, kind
from projections.audit.file import Found, read
from projections.audit.report import Fault, Report
from projections.audit.shape import as_record
from projections.audit.verifier import Survey, Verifier
from projections.fold.cursor import KeptMoments
from projections.fold.moment import FoldedRecord, Moment
from rules.refusals import Malformed
from services.access.callers import Caller
from services.encounters import new_record
from services.encounters.new_record import PendingRecord
from services.encounters.referee import NewEncounter, Referee, WriteResult
from services.encounters.spill import spilling
from services.encounters.staging import Staging
from services.encounters.usable import check_usable
from services.runtime.pacing import aside_each
from services.runtime.problems import Problem
from services.store.encounter import Encounter
from services.store.errors import RedisError
from services.store.log import FAMILY_BYTES, Log
from services.store.receipts import NO_KEY, IdempotencyKey

# Each leaves room for a full family's export, which may also have been indented or saved as UTF-16.
MAX_BYTES, MAX_STORED, MAX_SECONDS = 4 * FAMILY_BYTES, 2 * FAMILY_BYTES, 3600
OPENING = 2**18
"""Bytes that are looked at before the rest of a file has come."""


def check_opening(opening: bytes) -> None:
    """Refuses a file whose first record is wrong."""
    if (first := next(read(io.BytesIO(opening)), None)) and not first.cut_short:
        list(_chained([first]))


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
            return await _stage(log, id, file)
    except BaseException as error:
        with suppress(RedisError):
            await log.unstage(id)
        if isinstance(error, TimeoutError):
            raise Malformed("limit_exceeded", f"Folding this file took over {MAX_SECONDS} seconds.") from None
        raise


async def _stage(log: Log, id: str, file: IO[bytes]) -> Moment:
    staging = Staging(log, id)
    with spilling() as kept:
        async for folded in aside_each(_verified(file, kept)):
            if folded:
                await staging.add(PendingRecord(last := folded))
            if staging.family_bytes > MAX_STORED:
                detail = f"Its records and snapshots would take over {MAX_STORED >> 20:,} MiB."
                raise Malformed("limit_exceeded", detail)
    await staging.flush()
    return last.after


def _verified(file: IO[bytes], kept: KeptMoments) -> Iterator[FoldedRecord | None]:
    """The file's records, folded: at least one. Forged dice or outcomes are let in, so a dispute can be reviewed.

    It gives None for each step of the first pass, so that its caller can pause there too.
    """
    survey = Survey()
    for found in _chained(read(file)):
        survey.note(found)
        yield None
    verifier = Verifier(survey, kept=kept)
    for found in read(file):
        if not (folded := verifier.follow(found)):
            _refuse(verifier.report.records, found.line, verifier.replay.lost)
        try:
            if not verifier.replay.faithful:
                check_usable(folded)
        except Fault as fault:
            _refuse(folded.after.seq, found.line, fault)
        yield folded


def _chained(records: Iterable[Found]) -> Iterator[Found]:
    """Checks shapes and hashes, so that a file is read no further than its first bad record."""
    report = Report()
    chain = Chain(report, Anchors())
    for found in records:
        try:
            if found.fault:
                raise Fault(found.fault)
            chain.follow(record := as_record(found.value), found.line)
        except Fault as fault:
            report.chain.fail(report.records + 1, found.line, fault)
        if report.chain.failed:
            break
        if record["seq"] > MAX_RECORDS and kind(record) not in ("closed", "forked", "imported"):
            raise Malformed("limit_exceeded", f"An encounter has at most {MAX_RECORDS:,} records.")
        yield found
    chain.finish()
    if report.chain.failed:
        _refuse(report.chain.seq, report.chain.line, report.chain.detail)


def _refuse(seq: int | None, line: int | None, why: object) -> NoReturn:
    where = f"Record {seq}, at line {line}: " if line else ""
    raise Problem("bad_import", f"{where}{why} Nothing was imported.", seq=seq, line=line)
