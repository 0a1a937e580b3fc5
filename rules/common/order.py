"""The order as the GM gives it: an ambush, a tabletop's tracker, a held action."""

from collections.abc import Callable
from typing import Any

from events.actions import NextRound, Reorder, Start
from events.common import OrderSet, TurnGiven, TurnPassed
from events.conditions import TURNS
from rules.common.durations import end_turn
from rules.common.gate import require_started
from rules.play import Play
from rules.refusals import NotNow
from rules.state import AnyState, S
from rules.system import System
from rules.words import listed

MOST_NAMED = 5


def taking_order(open_round: Callable[[Play[S], Any], None]) -> Callable[[Play[S], Any], None]:
    """Makes the decider of `start` or `next_round` take an `order` in place of initiative."""

    def decide(play: Play[S], action: Start | NextRound) -> None:
        if action.order:
            if play.state.status != ("setup" if isinstance(action, NextRound) else "active"):  # Else it is refused.
                _require_everyone(play.state, action.order)
            play.emit(OrderSet(order=action.order))
            play.order_given = True
        open_round(play, action)

    return decide


def reorder(system: System[S], play: Play[S], action: Reorder) -> None:
    state = play.state
    require_started(state)
    if action.order:
        _require_everyone(state, action.order)
    if turn := action.turn if action.turn != state.turn else None:
        _require_can_act(system, state, turn)
    order = action.order or _moved_up(state, turn)
    if order == state.order and not turn:
        raise NotNow("no_effect", "The order and the turn are that way already.")
    if order != state.order:
        play.emit(OrderSet(order=order))
    if turn:
        end_turn(play, state.turn, turns=0)
        play.emit(TurnGiven(combatant=turn))
        play.emit(TurnPassed(to=turn))
        system.after_turn_given(play, turn)


def _moved_up(state: AnyState, id: str | None) -> tuple[str, ...]:
    """To just before whoever has the turn or, once the round has run out, to the end."""
    if not id:
        return state.order
    others = [other for other in state.order if other != id]
    place = others.index(state.turn) if state.turn else len(others)
    return (*others[:place], id, *others[place:])


def _require_everyone(state: AnyState, order: tuple[str, ...]) -> None:
    """Those who are down may be left out. They go last if they come round."""
    if missing := [f"`{combatant.id}`" for combatant in state.standing if combatant.id not in order]:
        if len(missing) > MOST_NAMED:
            missing[MOST_NAMED - 1 :] = [f"{len(missing) - MOST_NAMED + 1} more"]
        raise NotNow("against_the_rules", f"The order must name everyone who is active: add {listed(missing)}.")


def _require_can_act(system: System[S], state: S, id: str) -> None:
    combatant = state[id]
    if not combatant.active:
        raise NotNow(
            "not_active", f"Only the active have turns, and {combatant.name}'s status is `{combatant.status}`."
        )
    if condition := combatant.forbidding(TURNS):
        raise NotNow("against_the_rules", f"{combatant.name}'s condition, {condition.name!r}, forbids every turn.")
    if not system.has_time(combatant):
        detail = f"{combatant.name} has no {system.tactics.unit}s left in this round, and a new order gives none."
        raise NotNow("cannot_pay", detail)
