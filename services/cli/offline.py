"""A simulation played in this process, from a file, with no service."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError

from events.model import Json
from events.secrecy import naming_fields
from rules.creation import read_creation
from rules.refusals import Malformed, Refusal
from rules.registry import ENGINES
from rules.simulation.plans import Plan
from rules.simulation.progress import Progress, advance
from rules.simulation.report import result
from services.cli.encounters import show_warnings, whole_encounter
from services.cli.failures import Failed, Mistyped, Refused
from services.cli.options import given
from services.rosters.reader import read_roster
from services.runtime import clock

SLICE_SECONDS = 0.2


class Rehearsal:
    def __init__(self, content: bytes, system: str | None) -> None:
        system = system and system.lower()
        with _explained():
            declared = whole_encounter(content) or {"combatants": _roster(content, system)}
            asked = read_creation(declared | given(system=system))
            self._engine = ENGINES[asked.system]
            self.state = self._engine.open(asked.options, asked.combatants).state

    @property
    def phrasebook(self) -> Json:
        """As much of the service's description of the system as it takes to read a typed action."""
        actions = self._engine.actions.items()
        return {"actions": {name: a.model_json_schema() | {"x-combatants": naming_fields(a)} for name, a in actions}}

    def play(self, declared: Json) -> Iterator[Json]:
        """The simulation after each slice, much as the service shows one."""
        with _explained(declared):
            plan = Plan.model_validate({"seed": secrets.randbelow(2**32)} | declared)
            plan.check(self._engine, self.state)
        scenarios, progress = plan.scenarios(self._engine, self.state), Progress.fresh(len(plan.names))
        total = plan.runs * len(scenarios)
        while progress.done < total:
            progress = advance(scenarios, plan.runs, progress, clock.timer(SLICE_SECONDS))
            figures = [result(*each).model_dump() for each in zip(plan.names, progress.tallies, strict=True)]
            yield {"runs": plan.runs, "seed": plan.seed, "done": progress.done, "total": total, "variations": figures}


def _roster(content: bytes, system: str | None) -> list[Json]:
    if not system or system not in ENGINES:
        known = ", ".join(ENGINES)
        raise Mistyped(f"This is not a whole encounter in JSON. If it is a roster, give its --system: {known}.")
    roster = read_roster(ENGINES[system], content)
    show_warnings(roster.warnings)
    return roster.combatants


@contextmanager
def _explained(declared: Json | None = None) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise _failed(Malformed.invalid(error, declared)) from None
    except Refusal as refusal:
        raise _failed(refusal) from None


def _failed(refusal: Refusal) -> Failed:
    """In the words that the service would use."""
    errors = [{"field": field, "detail": detail} for field, detail in getattr(refusal, "faults", ())]
    return Refused({"code": refusal.code, "detail": refusal.detail, "errors": errors})
