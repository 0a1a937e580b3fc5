"""Conditions through time. A system's flow of play calls `end_turn` and `end_round`."""

from events.conditions import TURNS, ActiveCondition, ConditionCounted, ConditionFelt, TurnLost
from events.secrecy import GM
from rules.common import conditions
from rules.common.effects import can_affect, deliver, roll_amount
from rules.common.turns import give_turn
from rules.play import Play
from rules.state import Combatant, S
from rules.system import System

MAX_TURNS_LOST = 1000
"""One after another. Past this, play waits for the GM."""


def end_turn(play: Play[S], id: str | None, turns: int = 1) -> None:
    """They have had, or lost, this many turns: none, if the GM gave theirs to someone else."""
    for condition in play.state[id].conditions if id else ():
        if condition.turns_left is None:
            continue
        left = condition.turns_left - max(turns - condition.mid_turn, 0)
        if left <= 0:
            conditions.end(play, condition, expired=True)
        elif left != condition.turns_left or condition.mid_turn:
            _count(play, condition, left)


def end_round(play: Play[S]) -> None:
    """First all that happens each round, and then the durations."""
    borne = [condition for bearer in play.state.combatants.values() for condition in bearer.conditions]
    for condition in () if play.forecasts else borne:
        _feel(play, condition)
    for condition in borne:
        if condition.last_round is not None and condition.last_round <= play.state.round:
            conditions.end(play, condition, expired=True)


def lose_turns(system: System[S], play: Play[S]) -> int:
    """Settles the fight until the turn rests with someone who may take it, or nobody. Returns how many were lost."""
    for lost in range(MAX_TURNS_LOST):
        system.settle(play)
        id = play.state.turn
        if not id or play.state.prompts or not (condition := play.state[id].forbidding(TURNS)):
            return lost
        assert system.extras.lose_turn, "no other system takes a condition that forbids turns"
        play.emit(TurnLost(combatant=id, condition=None if condition.secret else condition.name))
        count_as_lost(play, id)
        system.extras.lose_turn(play, id)
    system.settle(play)
    give_turn(play, None)
    return MAX_TURNS_LOST


def count_as_lost(play: Play[S], id: str) -> None:
    """A turn that a condition takes away counts for that condition, though the turn began first."""
    for condition in play.state[id].conditions:
        if condition.mid_turn and condition.turns_left and TURNS in condition.forbids:
            _count(play, condition, condition.turns_left)


def will_have_a_turn(combatant: Combatant) -> bool:
    """Sooner or later, with no help from the GM."""
    for condition in combatant.conditions:
        if TURNS in condition.forbids and condition.last_round is None and condition.turns_left is None:
            return False
    return combatant.active


def _feel(play: Play[S], condition: ActiveCondition) -> None:
    """The bearer rolls it, unless it is secret (ruling)."""
    id, amounts = condition.bearer, condition.each_round
    if amounts and can_affect(play.state[id], amounts):
        play.emit(ConditionFelt(combatant=id, name=condition.name, secret=condition.secret))
        deliver(play, id, amounts, roll_amount(play, GM if condition.secret else id, amounts), by=None, armor=False)


def _count(play: Play[S], condition: ActiveCondition, left: int) -> None:
    play.emit(
        ConditionCounted(combatant=condition.bearer, name=condition.name, secret=condition.secret, turns_left=left)
    )
