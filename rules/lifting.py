"""From an event as an earlier format stored it to the same event as it is stored today."""

from typing import Any

from events.model import Json
from rules.state import entered
from rules.system import System


def lifted(system: System[Any], event: Json) -> Json:
    """Format 1 did not store how a combatant enters, so each sheet keeps the reading that it had then."""
    if event["type"] != "joined" or "entered" in event:
        return event
    sheet = system.sheet.model_validate(event["sheet"])
    return event | {"entered": sheet.entered_in_format_1() or entered(system.enter(sheet))}
