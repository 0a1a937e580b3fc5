"""Checks that the service can show and project an imported moment that its own rules did not make."""

import orjson

from events.sheets import MAX_COMBATANTS
from projections.audit.replay import explained
from projections.audit.report import Fault
from projections.fold.moment import FoldedRecord
from projections.fold.snapshots import restore, snapshot
from projections.review.passages import passage
from projections.views import readings
from projections.views.viewer import Viewer

_VIEWERS = (Viewer(""), Viewer("", frozenset()))


def check_usable(folded: FoldedRecord) -> None:
    """Does all that a request or a worker would do with it. Raises `Fault`."""
    moment, state = folded.after, folded.after.state
    if len(state.combatants) > MAX_COMBATANTS:
        raise Fault(f"An encounter has at most {MAX_COMBATANTS} combatants.")
    bonds = [id for hold in state.entanglements for id in (hold.holder, hold.held)]
    bonds += [id for lock in state.locks for id in (lock.attacker, lock.defender)]
    if strangers := {*state.order, *state.awaited, *bonds} - state.combatants.keys():
        raise Fault(f"It involves {min(strangers)!r}, who is not in the fight.")
    if any(id != combatant.id for id, combatant in state.combatants.items()):
        raise Fault("It has a combatant under two ids.")
    try:
        if intact := restore(snapshot(moment)) == moment:
            _exercise(folded)
    except Exception as error:  # Reducers and narration trust their events, so a forged one can raise anything.
        raise Fault(f"Its events cannot be shown or played on from: {explained(error)}") from None
    if not intact:
        raise Fault("Its events leave the fight with a value of the wrong kind.")


def _exercise(folded: FoldedRecord) -> None:
    moment, state = folded.after, folded.after.state
    for viewer in _VIEWERS:
        orjson.dumps([viewer.view(moment, state), viewer.record(folded, state)])
    passage(_VIEWERS[0].record(folded, state) | {"round": state.round, "undone": False}, state)
    projected = readings.project(moment)
    readings.Summary.model_validate(projected["summary"])
    readings.show("hp", projected["hp"], _VIEWERS[1].lens(state, state))
    moment.engine.choices(state)
