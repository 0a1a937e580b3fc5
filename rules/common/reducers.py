"""How the shared events change the state."""

from collections.abc import Callable, Mapping
from typing import Any, get_args

from events import common as e
from events import conditions as c
from events.checks import Checked
from events.common import Entanglement, Event, Prompt, of_sheet
from events.conditions import ActiveCondition
from events.effects import EffectBegan, Unaffected
from events.moves import PoolSpent
from events.names import folded
from rules.state import AnyState, Waiting, identity
from rules.system import System

Reducer = Callable[[Any, Any], Any]


def unchanged(state: Any, event: Event) -> Any:
    """For an event that is only told."""
    return state


def _adjusted(state: AnyState, event: e.Adjusted[Any]) -> AnyState:
    return state.changing(event.combatant, **event.tracks, **(identity(event.sheet) if event.sheet else {}))


def _revealed(state: AnyState, event: e.Revealed) -> AnyState:
    return state.changing(event.combatant, **identity(state[event.combatant].sheet.but(visibility="veiled")))


def _prompt_opened(state: AnyState, event: e.PromptOpened) -> AnyState:
    prompt = Prompt(id=event.id, combatant=event.combatant, kind=event.kind, options=event.options)
    return state.but(prompts=tuple(({p.id: p for p in state.prompts} | {prompt.id: prompt}).values()))


def _prompt_closed(state: AnyState, event: e.PromptClosed) -> AnyState:
    return state.but(prompts=tuple(prompt for prompt in state.prompts if prompt.id != event.id))


def _roll_awaited(state: AnyState, event: e.RollAwaited) -> AnyState:
    asked = {"combatant": event.combatant, "purpose": event.purpose, "formula": event.formula}
    prompt = Prompt(id=event.id, kind="roll", options=("roll",), **asked)
    return state.but(prompts=(prompt,), waiting=Waiting(declared=event.declared, prompts=state.prompts))


def _wait_over(state: AnyState, event: e.RollSupplied | e.RollWithdrawn) -> AnyState:
    return state.but(prompts=state.waiting.prompts if state.waiting else (), waiting=None)


def _hold_taken(state: AnyState, event: e.HoldTaken) -> AnyState:
    hold = Entanglement(kind=event.kind, holder=event.holder, held=event.held, weapon=event.weapon, score=event.score)
    return state.but(entanglements=tuple(({h.holder: h for h in state.entanglements} | {hold.holder: hold}).values()))


def _hold_ended(state: AnyState, event: e.HoldEnded) -> AnyState:
    return state.but(entanglements=tuple(hold for hold in state.entanglements if hold.holder != event.holder))


def _bearing(state: AnyState, id: str, name: str, *instead: ActiveCondition) -> AnyState:
    others = (each for each in state[id].conditions if folded(each.name) != folded(name))
    return state.changing(id, conditions=(*others, *instead))


def _condition_counted(state: AnyState, event: c.ConditionCounted) -> AnyState:
    counted = (
        each.but(turns_left=event.turns_left, mid_turn=False) if each.name == event.name else each
        for each in state[event.combatant].conditions
    )
    return state.changing(event.combatant, conditions=tuple(counted))


def _pool_spent(state: AnyState, event: PoolSpent) -> AnyState:
    return state.changing(event.combatant, pools=state[event.combatant].pools | {event.pool: event.left})


def reducers(system: System[Any]) -> Mapping[type[Event], Reducer]:
    _, combatant = get_args(system.state.model_fields["combatants"].annotation)

    def joined(state: AnyState, event: e.Joined[Any]) -> AnyState:
        newcomer = combatant.model_validate(event.entered | identity(event.sheet))
        return state.but(combatants=state.combatants | {event.combatant: newcomer})

    return {
        of_sheet(e.Joined, system.sheet): joined,
        of_sheet(e.Adjusted, system.sheet): _adjusted,
        e.StatusChanged: lambda state, event: state.changing(event.combatant, status=event.status),
        e.Revealed: _revealed,
        e.InitiativeRolled: unchanged,
        e.OrderSet: lambda state, event: state.but(order=event.order),
        e.RoundOpened: lambda state, event: state.but(status="active", round=event.round),
        e.TurnPassed: lambda state, event: state.but(turn=event.to),
        e.TurnGiven: unchanged,
        e.Passed: unchanged,
        e.PromptOpened: _prompt_opened,
        e.PromptClosed: _prompt_closed,
        e.RollAwaited: _roll_awaited,
        e.RollSupplied: _wait_over,
        e.RollWithdrawn: _wait_over,
        e.ActionLapsed: unchanged,
        e.OrderFollowed: unchanged,
        e.HoldTaken: _hold_taken,
        e.HoldEnded: _hold_ended,
        **dict.fromkeys((Checked, EffectBegan, Unaffected, c.ConditionFelt, c.TurnLost), unchanged),
        c.ConditionBegan: lambda state, event: _bearing(state, event.combatant, event.name, event.condition),
        c.ConditionCounted: _condition_counted,
        c.ConditionEnded: lambda state, event: _bearing(state, event.combatant, event.name),
        PoolSpent: _pool_spent,
        e.Ruled: unchanged,
        e.Decided: lambda state, event: state.but(decided=event.decided, winner=event.winner),
        e.Closed: lambda state, event: state.but(status="closed", turn=None, prompts=(), waiting=None),
    }
