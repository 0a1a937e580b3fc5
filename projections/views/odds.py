"""Odds, as one viewer may know them."""

from events.model import Json
from projections.fold.moment import Moment
from projections.views.viewer import Viewer
from rules.knowledge import UNSEEN, as_known, asked_of, nameable
from rules.odds.answers import answers, odds


def odds_for(viewer: Viewer, moment: Moment) -> list[Json]:
    """A player's are for their own combatants. Raises `TooLarge`."""
    engine, sight = moment.engine, viewer.lens(moment.state, moment.state)
    tactics, known = engine.system.tactics, as_known(engine.system, moment.state, sight)
    shown = []
    for id in asked_of(known, sight):
        if UNSEEN in (*tactics.threats(known, id), *(hold.holder for hold in known.holds_on(id))):
            continue
        deeds = list(filter(nameable, answers(engine, known, id)))
        for each in odds(engine, known, deeds, sight.veiled if sight.restricted else None):
            shown.append(each._asdict() | {"action": each.action.declared(), "cost_unit": tactics.unit})
    return shown
