"""One record in full, for whoever settles a dispute about it."""

from dataclasses import dataclass

from events.record import GIVEN, Author, Record
from events.rolls import Roll
from projections.review.rolls import first_given_in, given_with
from projections.review.workings import Working, Workings
from projections.views.shown import RecordJson
from projections.views.viewer import Viewer
from services.encounters.history import History, LoadedEncounter
from services.encounters.reading import entries

LOOK_BACK = 200
"""How many records are searched for the one that gave a roll."""


@dataclass
class Giver:
    seq: int
    by: Author


@dataclass
class RollDetails:
    roll: Roll
    whose: str
    """The name of the combatant whose roll it is."""
    used: bool
    """False for a roll that came with this record and was set aside, such as the damage of a blow in the air."""
    given: Giver | None
    """The record that it came with, which may be an earlier one. Null if the server rolled it."""


@dataclass
class RecordDetails:
    record: RecordJson
    """As the log has it."""
    declared: list[str]
    """Each field of the action, in words."""
    dice: list[RollDetails]
    arithmetic: list[Working]


async def record_details(history: History, latest: LoadedEncounter, viewer: Viewer, seq: int) -> RecordDetails:
    after = await history.moment(latest, seq)
    (entry,) = [entry async for entry in entries(history, latest, viewer, seq - 1, seq)]
    workings = Workings(entry, after, viewer.lens(after.state, latest.moment.state).hidden)
    line = (await history.lines(latest.encounter, seq)).to(seq)
    nearby = history.log.records(latest.encounter, max(0, seq - LOOK_BACK), seq)
    *_, record = records = [record async for record in nearby if record["seq"] in line or record["seq"] == seq]

    used = [Roll.model_validate(roll) for roll in entry.get("rolls", ())]
    used += [Roll.model_validate(roll) for event in entry.get("events", ()) for roll in event.get("rolled", ())]
    set_aside = [roll for roll in given_with({**record, "action": entry.get("action", {})}) if roll not in used]
    dice = []
    for roll in used + set_aside:
        giver = await _giver(history, latest, viewer, roll, records)
        dice.append(RollDetails(roll, workings.named(roll.combatant), roll in used, giver))
    return RecordDetails(entry, workings.declared(), dice, list(workings.arithmetic()))


async def _giver(
    history: History, latest: LoadedEncounter, viewer: Viewer, roll: Roll, records: list[Record]
) -> Giver | None:
    """None too if the viewer is shown nothing of that record."""
    for record in reversed(records) if roll.source in GIVEN else ():
        if roll in given_with(dict(record)):
            seq = first_given_in(record, roll)
            shown = viewer.record(await history.folded_at(latest.encounter, seq), latest.moment.state)
            return Giver(seq, shown["by"]) if "by" in shown else None
    return None
