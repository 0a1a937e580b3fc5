"""What the clock answers for, and how, when a player stays silent past the deadline."""

from collections.abc import Collection
from typing import NamedTuple

from events.actions import Action, Deed, NextRound, Pass
from rules.engine import Engine
from rules.knowledge import UNSEEN, as_known, nameable
from rules.odds.answers import Odds, answers, odds
from rules.odds.forecast import cost
from rules.odds.throws import TooLarge
from rules.sight import Sight
from rules.state import S
from rules.system import System


class Unanswered(NamedTuple):
    key: str
    """The same for as long as it stays open."""
    combatant: str | None
    prompt: str | None


def unanswered(system: System[S], state: S) -> list[Unanswered]:
    """Each prompt, even one that a `roll` has put aside; or else a turn with attacks incoming."""
    if prompts := state.waiting.prompts if state.waiting else state.prompts:
        return [Unanswered(prompt.id, prompt.combatant, prompt.id) for prompt in prompts]
    if state.turn and system.tactics.threats(state, state.turn):
        return [Unanswered(f"{state.turn} in round {state.round}", state.turn, None)]
    return []


def answer_for(engine: Engine[S], state: S, id: str) -> Deed | None:
    """The standing order, or else the best answer that is free. It knows only what the player would know."""
    if state.waiting:
        return None
    if (order := engine.standing_order(state)) and order.actor == id:
        return order
    tactics, orders = engine.system.tactics, state[id].sheet.orders
    sight = Sight.for_player({id}, state, state)
    known = as_known(engine.system, state, sight)
    defenses = (deed for deed in answers(engine, known, id) if deed.type not in tactics.escapes and nameable(deed))
    possible = [deed for deed in defenses if engine.spares_friends(state, deed) and engine.allows(state, deed)]
    wanted = [deed for deed in possible if not (orders and deed.type in orders.never)] or possible
    free = [deed for deed in wanted if cost(engine, known, deed) <= tactics.spare(state, id)] or wanted
    return next(iter(free), None) if len(free) < 2 else _best(engine, known, free, {*sight.veiled, UNSEEN})


def _best(engine: Engine[S], state: S, deeds: list[Deed], veiled: Collection[str]) -> Deed:
    try:
        return min(odds(engine, state, deeds, veiled), key=_risk).action
    except TooLarge:
        return deeds[0]


def _risk(each: Odds) -> tuple[float, ...]:
    """Harm counts before success: a defense that cannot stop every attack may still stop the worst."""
    return each.action.gives_up, each.down or 0, each.expected_damage or 0, -each.success


def idle(system: System[S], state: S) -> list[Unanswered]:
    """A turn with nothing to answer, or the end of a round, for which there is no combatant."""
    if state.status != "active" or state.decided or state.prompts or unanswered(system, state):
        return []
    return [Unanswered(f"idle: {state.turn} in round {state.round}", state.turn, None)]


def move_on(engine: Engine[S], state: S) -> Action | None:
    """Passes the turn, or opens the next round. None if the system has no such action, or refuses it."""
    action = Pass(actor=state.turn) if state.turn else NextRound()
    return action if action.type in engine.actions and engine.allows(state, action) else None
