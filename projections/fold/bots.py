"""When the combatants whose sheets say `bot` owe a move."""

from collections.abc import Container

from projections.fold.moment import Moment
from rules.state import AnyState

MOVES, MOVES_A_COMBATANT = 100, 10


def most_moves(state: AnyState) -> int:
    """How many moves bots make in a row. Two that cannot hurt each other would otherwise fill the log."""
    return MOVES + MOVES_A_COMBATANT * len(state.combatants)


def next_of(moment: Moment, ids: Container[str]) -> str | None:
    """The first of these whom play awaits. A roll that is awaited is a table's, which no bot makes."""
    state = moment.state
    if state.decided or state.waiting or moment.to_carry:
        return None
    return next((id for id in state.awaited if id in ids), None)


def bot_owed(moment: Moment) -> str | None:
    state = moment.state
    if moment.bot_moves is None or moment.bot_moves >= most_moves(state):
        return None
    return next_of(moment, [id for id in state.awaited if state[id].sheet.bot])
