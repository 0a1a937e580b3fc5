"""How the shared events change the state."""

from collections.abc import Callable, Mapping
from typing import Any, get_args

from events import common as e
from events.common import Entanglement, Event, Prompt, of_sheet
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


def _roll_supplied(state: AnyState, event: e.RollSupplied) -> AnyState:
    return state.but(prompts=state.waiting.prompts if state.waiting else (), waiting=None)


def _hold_taken(state: AnyState, event: e.HoldTaken) -> AnyState:
    hold = Entanglement(kind=event.kind, holder=event.holder, held=event.held, weapon=event.weapon, score=event.score)
    return state.but(entanglements=tuple(({h.holder: h for h in state.entanglements} | {hold.holder: hold}).values()))


def _hold_ended(state: AnyState, event: e.HoldEnded) -> AnyState:
    return state.but(entanglements=tuple(hold for hold in state.entanglements if hold.holder != event.holder))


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
        e.RollSupplied: _roll_supplied,
        e.OrderFollowed: unchanged,
        e.HoldTaken: _hold_taken,
        e.HoldEnded: _hold_ended,
        e.Ruled: unchanged,
        e.Decided: lambda state, event: state.but(decided=event.decided, winner=event.winner),
        e.Closed: lambda state, event: state.but(status="closed", turn=None, prompts=(), waiting=None),
    }
