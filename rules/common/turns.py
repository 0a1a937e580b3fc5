"""Initiative, the order, and passing the turn."""

from collections.abc import Callable, Sequence
from itertools import groupby

from events.actions import NextRound
from events.common import InitiativeRolled, OrderSet, TurnPassed
from events.rolls import Sum
from rules.common.gate import require_started
from rules.play import Play
from rules.refusals import NotNow
from rules.state import AnyState, S


def roll_initiative(play: Play[S], with_bonuses: Callable[[str, Sum], Sum] = lambda id, roll: roll) -> None:
    """Orders the active, highest first. Those who tie roll again, to settle only their own places."""
    if play.order_given:
        return

    def places(ids: Sequence[str], *, tie_break: bool) -> list[list[str]]:
        totals = {}
        for id in ids:
            roll = with_bonuses(id, play.roll(id, "initiative"))
            play.emit(InitiativeRolled(combatant=id, roll=roll, tie_break=tie_break))
            totals[id] = roll.total
        return [list(tied) for _, tied in groupby(sorted(ids, key=lambda id: -totals[id]), key=totals.get)]

    order: list[str] = []
    unsettled = places([combatant.id for combatant in play.state.standing], tie_break=False)
    while unsettled:
        if len(tied := unsettled.pop(0)) > 1:
            unsettled[:0] = places(tied, tie_break=True)
        else:
            order += tied
    play.emit(OrderSet(order=tuple(order)))


def following(state: AnyState, id: str | None) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Those after `id` in the order; then those from the top of the order down to `id`."""
    cut = state.order.index(id) + 1 if id in state.order else 0
    return state.order[cut:], state.order[:cut]


def give_turn(play: Play[S], to: str | None) -> None:
    if play.state.turn != to:
        play.emit(TurnPassed(to=to))


def require_round_over(state: AnyState, action: NextRound) -> None:
    require_started(state)
    if state.turn and not action.force:
        detail = f"{state[state.turn].name} can still act. To end the round anyway, set `force`."
        raise NotNow("round_not_over", detail)
