"""Who may act, and when: the checks that come before any system's own."""

from collections.abc import Collection

from events.actions import Action, Adjust, Deed, Leave, SupplyRoll
from events.checks import MakeCheck
from events.common import Prompt
from events.conditions import DEFENSES, EndCondition
from events.effects import ApplyEffect
from events.house_rules import SetOptions
from events.model import unknown
from events.secrecy import GM, named
from rules.refusals import Malformed, NotNow
from rules.state import AnyState, Combatant

OUT_OF_REACH = ("dead", "defeated", "left")


def check_names(action: Action, known: Collection[str]) -> None:
    for id in () if _is_gms_roll(action) else named(action):
        check_name(id, known)


def check_name(id: str, known: Collection[str]) -> None:
    if id not in known:
        raise Malformed("unknown_combatant", unknown("combatant", id, known))


def admit(state: AnyState, action: Action) -> Prompt | None:
    """Refuses an action whose moment this is not. Returns the prompt that it answers."""
    if state.status == "closed":
        raise NotNow("encounter_closed", "The encounter is closed. To play on, fork it from an earlier record.")
    prompt = state.prompt_for(action.actor) if isinstance(action, Deed) else None
    if action.prompt is not None and not (prompt and prompt.id == action.prompt):
        raise NotNow("stale_prompt", f"Prompt {action.prompt!r} is not open to this actor. Read the state again.")
    if isinstance(action, Deed):
        prompt = _admit_check(state, action) if isinstance(action, MakeCheck) else _admit_deed(state, action, prompt)
        if action.actor != GM and state[action.actor].conditions:
            _require_allowed(state[action.actor], action, prompt)
        return prompt
    if state.waiting and isinstance(action, Adjust | Leave | SetOptions | ApplyEffect | EndCondition):
        raise NotNow(
            "roll_awaited", f"An action is waiting for a roll. Give the roll, or undo, before `{action.type}`."
        )
    if state.prompts and not action.interrupts:
        raise _prompt_open(state, state.prompts[0])
    return None


def require_started(state: AnyState) -> None:
    if state.status == "setup":
        raise NotNow("not_started", "The fight has not started: the GM must `start` it.")


def require_target(actor: Combatant, target: Combatant, *, active: bool = False) -> None:
    if target.id == actor.id:
        raise NotNow("bad_target", f"{actor.name} cannot be their own target.")
    if target.status in OUT_OF_REACH or (active and not target.active):
        raise NotNow("bad_target", f"{target.name} cannot be a target: their status is `{target.status}`.")


def _is_gms_roll(action: Action) -> bool:
    return type(action) is SupplyRoll and action.actor == GM


def _admit_check(state: AnyState, check: MakeCheck) -> Prompt | None:
    """At any time, and it answers nothing. But only one action can wait for a roll."""
    rolling = state.waiting or any(prompt.kind == "roll" for prompt in state.prompts)
    if rolling and {"check", f"{check.actor}.check"}.isdisjoint(check.rolls or ()):
        raise NotNow("roll_awaited", "An action is waiting for a roll already, so give this check's roll with it.")
    return None


def _require_allowed(actor: Combatant, deed: Deed, prompt: Prompt | None) -> None:
    """So that play can always go on, no condition forbids a pass, taking a hit, or every answer to a prompt."""
    if deed.gives_up or (prompt and all(actor.forbidding(option) for option in prompt.options) and not deed.is_defense):
        return
    if deed.type != "roll" and (condition := actor.forbidding(deed.type, *[DEFENSES] * deed.is_defense)):
        what = f"`{deed.type}`" if deed.type in condition.forbids else "every defense"
        raise NotNow("against_the_rules", f"{actor.name}'s condition, {condition.name!r}, forbids {what}.")


def _admit_deed(state: AnyState, deed: Deed, prompt: Prompt | None) -> Prompt | None:
    if not state.prompts:  # `start` itself may be waiting for a roll.
        require_started(state)
    if prompt and prompt.kind in deed.answers:
        return prompt
    if state.prompts:
        raise _prompt_open(state, prompt or state.prompts[0], with_options=prompt is not None)
    if deed.actor == GM:
        raise NotNow("no_prompt", "No roll of the GM's is awaited.")
    actor = state[deed.actor]
    if not deed.on_turn:
        raise NotNow("no_prompt", f"`{deed.type}` answers a prompt, and {actor.name} has not been asked anything.")
    if not actor.active:
        raise NotNow("not_active", f"Only the active act, and {actor.name}'s status is `{actor.status}`.")
    if state.turn is None:
        raise NotNow("out_of_turn", "It is nobody's turn: the GM must open the next round.")
    if state.turn != actor.id:
        whose = state[state.turn]
        theirs, yours = (whose.id, actor.id) if whose.name == actor.name else (whose.name, actor.name)
        raise NotNow("out_of_turn", f"It is {theirs}'s turn, not {yours}'s.")
    return None


def _prompt_open(state: AnyState, prompt: Prompt, *, with_options: bool = False) -> NotNow:
    options = f" with one of: {', '.join(f'`{option}`' for option in prompt.options)}" if with_options else ""
    asked = "The GM" if prompt.combatant == GM else state[prompt.combatant].name
    return NotNow("prompt_open", f"{asked} must first answer the `{prompt.kind}` prompt{options}.")
