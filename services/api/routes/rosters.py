"""Rosters: combatants from a spreadsheet, or from JSON."""

import asyncio
from typing import Annotated, Any

from fastapi import Query, Response
from typing_extensions import TypedDict

from events.model import Json, unknown
from rules.engine import Engine
from rules.registry import ENGINES
from services.api import bodies
from services.api.calls import Anyone, Running
from services.api.routing import Made, Router, sends, takes_file
from services.api.views import Outcome, outcome
from services.rosters.reader import read_roster
from services.rosters.template import template
from services.runtime.problems import Problem

router = Router(prefix="/v1", tags=["Rosters"])

_FILE = takes_file("A table, or JSON such as a `Roster`.")


class Roster(TypedDict):
    combatants: list[Json]
    """Sheets, ready for `POST /encounters` or a `join_roster`."""


@router.post("/encounters/{id}/roster", openapi_extra=_FILE)
async def join_roster(
    call: Running,
    note: Annotated[str | None, Query(description="As on an action.")] = None,
    expected_seq: Annotated[int | None, Query(description="As on an action.")] = None,
) -> Made[Outcome]:
    """Adds everyone in the file, in one `join_roster` record, or nobody. The body is the file itself."""
    file = await bodies.raw(call.request)
    idempotency = call.idempotency_key(repr((note, expected_seq)).encode() + file)
    sheets = await asyncio.to_thread(read_roster, call.latest.moment.engine, file)
    action = {"type": "join_roster", "combatants": sheets, "note": note, "expected_seq": expected_seq}
    declared = {name: value for name, value in action.items() if value is not None}
    return outcome(call.viewer, await call.core.referee.act(call.caller, call.encounter.id, declared, idempotency))


@router.post("/systems/{system}/roster", openapi_extra=_FILE)
async def read_roster_file(call: Anyone, system: str) -> Roster:
    """Reads a file into sheets, and stores nothing. The body is the file itself."""
    engine = _engine(system)
    return {"combatants": await asyncio.to_thread(read_roster, engine, await bodies.raw(call.request))}


@router.get("/systems/{system}/roster", responses=sends("text/csv"))
async def read_roster_template(call: Anyone, system: str) -> Response:
    """A CSV file with every column of the system's sheet, and example rows."""
    table = template(_engine(system))
    saved_as = {"Content-Disposition": f'attachment; filename="{system}-roster.csv"'}
    return Response(table, headers=saved_as, media_type="text/csv")


def _engine(system: str) -> Engine[Any]:
    if system not in ENGINES:
        raise Problem("not_found", unknown("system", system, ENGINES))
    return ENGINES[system]
