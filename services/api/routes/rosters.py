"""Rosters: combatants from a spreadsheet or from JSON, and back as a table."""

from typing import Annotated, Any

from fastapi import Query, Response
from typing_extensions import TypedDict

from events.model import Json, unknown
from rules.engine import Engine
from rules.registry import ENGINES
from services.api import bodies
from services.api.calls import Anyone, Call, Running, Watching
from services.api.routing import Made, Router, sends, takes_file
from services.api.views import Outcome, outcome
from services.encounters.from_saved import filled_in
from services.rosters.reader import RosterWarning, read_roster
from services.rosters.template import template
from services.rosters.writer import without_defaults, write_roster
from services.runtime.pacing import aside
from services.runtime.problems import Problem

router = Router(prefix="/v1", tags=["Rosters"])

ROSTER_FILE = takes_file("CSV, a workbook, or JSON such as a `Roster`.")


class Roster(TypedDict):
    combatants: list[Json]
    """Sheets, ready for `POST /encounters` or a `join_roster`."""
    warnings: list[RosterWarning]


class RosterOutcome(Outcome):
    warnings: list[RosterWarning]


@router.post("/encounters/{id}/roster", openapi_extra=ROSTER_FILE)
async def join_roster(
    call: Running,
    note: Annotated[str | None, Query(description="As on an action.")] = None,
    expected_seq: Annotated[int | None, Query(description="As on an action.")] = None,
) -> Made[RosterOutcome]:
    """Adds everyone in the file, in one `join_roster` record, or nobody. The body is the file itself."""
    file = await roster_file(call)
    idempotency = call.idempotency_key(repr((note, expected_seq)).encode() + file)
    moment = call.latest.moment
    present = [combatant.name for combatant in moment.state.combatants.values()]
    sheets, warnings = await aside(lambda: read_roster(moment.engine, file, present))
    action = {"type": "join_roster", "combatants": sheets, "note": note, "expected_seq": expected_seq}
    declared = {name: value for name, value in action.items() if value is not None}
    written = await call.core.referee.act(call.caller, call.encounter.id, declared, idempotency)
    answer, repeated = await outcome(call.viewer, written)
    return Made({**answer, "warnings": warnings}, repeated)


@router.get("/encounters/{id}/roster", responses=sends("text/csv"))
async def export_roster(call: Watching) -> Response:
    """The sheets that you may see, as a CSV roster that reads in again unchanged. Wounds are no part of a sheet."""
    moment = call.latest.moment

    def written() -> str:
        model, seen = moment.engine.system.sheet, call.viewer.view(moment, moment.state)["state"]["combatants"]
        return write_roster(
            model, [without_defaults(model, each["sheet"]) for each in seen.values() if "sheet" in each]
        )

    table = await aside(written)
    return _csv(f"\ufeff{table}", f"fracas-{call.encounter.id}")  # Without the mark, Excel does not read UTF-8.


@router.post("/systems/{system}/roster", openapi_extra=ROSTER_FILE)
async def read_roster_file(call: Anyone, system: str) -> Roster:
    """Reads a file into sheets, and stores nothing. The body is the file itself."""
    engine = engine_named(system)
    file = await roster_file(call)
    sheets, warnings = await aside(lambda: read_roster(engine, file))
    whole = await filled_in(call.core.sheets, call.caller, system, {"combatants": sheets})
    return {"combatants": whole["combatants"], "warnings": warnings}


@router.get("/systems/{system}/roster", responses=sends("text/csv"))
async def read_roster_template(call: Anyone, system: str) -> Response:
    """A CSV file with every column of the system's sheet, and example rows."""
    return _csv(template(engine_named(system)), system)


async def roster_file(call: Call) -> bytes:
    """A fight can hold more sheets than one request brings, so even its own roster may have to come in parts."""
    try:
        return await bodies.raw(call.request)
    except Problem as too_large:
        hint = "Split the rows between several files, each with the headings, and add them one after another."
        raise Problem("too_large", f"{too_large.detail} {hint}") from None


def _csv(table: str, name: str) -> Response:
    saved_as = f'attachment; filename="{name}-roster.csv"'
    headers = {"Content-Disposition": saved_as, "X-Content-Type-Options": "nosniff"}
    return Response(table, headers=headers, media_type="text/csv")


def engine_named(system: str) -> Engine[Any]:
    if system not in ENGINES:
        raise Problem("not_found", unknown("system", system, ENGINES))
    return ENGINES[system]
