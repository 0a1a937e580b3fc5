"""Odds, as one viewer may know them."""

from events.model import Json
from events.secrecy import named
from projections.fold.moment import Moment
from projections.views.viewer import Viewer
from rules.odds.answers import answers, odds


def odds_for(viewer: Viewer, moment: Moment) -> list[Json]:
    """A player's are for their own combatants. Raises `TooLarge`."""
    engine, state = moment.engine, moment.state
    tactics, lens = engine.system.tactics, viewer.lens(state, state)
    shown = []
    for id in state.awaited:
        foes = [*tactics.threats(state, id), *(hold.holder for hold in state.holds_on(id))]
        if lens.restricted and (id not in lens.own or not lens.hidden.isdisjoint(foes)):
            continue
        deeds = [deed for deed in answers(engine, state, id) if lens.hidden.isdisjoint(named(deed))]
        for each in odds(engine, state, deeds, lens.veiled if lens.restricted else None):
            shown.append(each._asdict() | {"action": each.action.declared(), "cost_unit": tactics.unit})
    return shown
