"""Everyone in a log, whether or not they are still in the fight."""

from dataclasses import dataclass, replace

from events.record import Author
from events.timeline import rewound_to
from projections.audit.chain import kind
from projections.fold.moment import Moment
from projections.views.names import display_name
from projections.views.viewer import Viewer
from services.encounters.history import History, LoadedEncounter
from services.runtime.pacing import Pace


@dataclass
class Member:
    id: str
    name: str
    rewound: bool
    """Whether their joining is undone."""
    until: int | None = None
    """If so, the last record at which they were in the fight."""


@dataclass
class Cast:
    combatants: list[Member]
    authors: list[Author]
    """Whoever wrote a record, those of an imported file too. Empty for a player or a spectator."""
    imported_to: int | None
    """The last record that came from a file, if any did."""


async def cast(history: History, latest: LoadedEncounter, viewer: Viewer) -> Cast:
    encounter, head, pace = latest.encounter, latest.moment, Pace()
    lines = await history.lines(encounter, head.seq)

    def members(moment: Moment) -> dict[str, Member]:
        hidden = viewer.lens(moment.state, head.state).hidden
        seen = (id for id in moment.state.combatants if id not in hidden)
        return {id: Member(id, display_name(moment.state, id, hidden), id not in head.state.combatants) for id in seen}

    authors: dict[str, Author] = {}
    joins: set[int] = set()
    combatants, imported_to = members(head), None
    async for record in history.log.records(encounter, 0, head.seq):
        seq = record["seq"]
        authors[record["by"]["seat"]] = record["by"]
        if kind(record) == "imported":
            imported_to = seq - 1
        elif seq > 1 and any(event["type"] == "joined" for event in record["events"]):
            joins.add(seq)
        elif joins and rewound_to(record) and not joins.isdisjoint(lines.changed_by(seq)[0]):
            for id, member in members(await history.at(encounter, seq - 1)).items():
                if member.rewound:
                    combatants[id] = replace(member, until=seq - 1)
                else:
                    combatants.setdefault(id, member)
        await pace.rest()
    sees_all = not viewer.lens(head.state, head.state).restricted
    return Cast(list(combatants.values()), list(authors.values()) if sees_all else [], imported_to)
