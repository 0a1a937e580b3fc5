"""What a bot does next: in a simulation, where it sees everything, and in live play, where it does not."""

from collections.abc import Iterator

from events.actions import Deed
from rules.engine import Engine
from rules.knowledge import as_known, nameable
from rules.sight import Sight
from rules.state import S


def wishes(engine: Engine[S], state: S, id: str) -> Iterator[Deed]:
    """Best first. The engine follows an `always` by itself. A `never` is heeded while anything else can be done."""
    if (orders := state[id].sheet.orders) and orders.never:
        yield from (deed for deed in _wishes(engine, state, id) if deed.type not in orders.never)
    yield from _wishes(engine, state, id)


def _wishes(engine: Engine[S], state: S, id: str) -> Iterator[Deed]:
    yield from engine.system.tactics.bot(state, id)
    yield from engine.system.candidates(state, id)


def live_move(engine: Engine[S], state: S, id: str) -> Deed | None:
    """Like a player, it picks from the fight as it knows it, and picks again if something unseen is in the way."""
    known = _as_known_to(engine, state, id)
    for deed in wishes(engine, known, id):
        if nameable(deed) and engine.allows(known, deed) and engine.allows(state, deed):
            return deed.but(prompt=prompt.id) if (prompt := state.prompt_for(id)) else deed
    return None


def _as_known_to(engine: Engine[S], state: S, id: str) -> S:
    """It also knows its friends when it sees them, or a band of veiled goblins would fall on each other."""
    sight, side = Sight.for_player({id}, state, state), state[id].side
    known = as_known(engine.system, state, sight)
    friends = {other: known[other].but(side=side) for other in sight.veiled if state[other].side == side}
    return known.but(combatants=known.combatants | friends)
