"""One run: a variation's own actions, then the bots', until the fight is decided."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from events.actions import Action, NextRound, Start
from events.common import OrderFollowed
from events.conditions import TurnLost
from rules.bots import wishes
from rules.dice.seeded import SeededDice
from rules.engine import Decision, Engine
from rules.refusals import Refusal
from rules.state import AnyState

STEPS, STEPS_A_COMBATANT = 1000, 50


class Scenario(NamedTuple):
    engine: Engine[Any]
    state: AnyState
    seed: int
    opening: tuple[Action, ...] = ()
    """Played before the bots take over."""

    def dice(self, run: int, step: int) -> SeededDice:
        """Counted from the end of the opening, so that variations differ by what they change and not by their luck."""
        return SeededDice(self.seed, run, step - len(self.opening))


class Move(NamedTuple):
    action: Action
    step: int
    """With the seed and the run, it fixes the dice."""
    decision: Decision[Any]

    @property
    def next_step(self) -> int:
        """Each standing order that was followed, and each turn that was lost, is a step too."""
        happened = [*map(type, self.decision.events)]
        return self.step + 1 + happened.count(OrderFollowed) + happened.count(TurnLost)


def moves(scenario: Scenario, run: int, state: AnyState | None = None, step: int = 0) -> Iterator[Move]:
    """From the start of the run, or from where it was paused. Raises `Refusal` for an opening that is refused."""
    engine, state = scenario.engine, state or scenario.state
    while step < len(scenario.opening):
        action = scenario.opening[step]
        decision = engine.decide(state, action, scenario.dice(run, step), step)
        yield Move(action, step, decision)
        state, step = decision.state, step + 1
    while not state.decided and step < STEPS + STEPS_A_COMBATANT * len(state.combatants):
        if not (move := _bots_move(engine, state, scenario.dice(run, step), step)):
            return
        yield move
        state, step = move.decision.state, move.next_step


def _bots_move(engine: Engine[Any], state: AnyState, dice: SeededDice, step: int) -> Move | None:
    for action in _wishes(engine, state):
        try:  # A refusal comes before any roll, so it leaves the dice as they were.
            return Move(action, step, engine.decide(state, action, dice, step))
        except Refusal:
            continue
    return None


def _wishes(engine: Engine[Any], state: AnyState) -> Iterable[Action]:
    if awaited := state.awaited:
        return wishes(engine, state, awaited[0])
    opener = Start() if state.status == "setup" else NextRound()
    return [opener] if opener.type in engine.actions else []  # A duel in which nobody can act waits for a GM.
