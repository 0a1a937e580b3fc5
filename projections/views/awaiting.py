"""Whom play waits for, as one seat may know it."""

from projections.views.names import display_name
from rules.sight import Sight
from rules.state import AnyState

MOST_NAMED = 3


def awaited(state: AnyState, sight: Sight) -> list[str]:
    return [id for id in state.awaited if id not in sight.hidden]


def tell_awaited(state: AnyState, sight: Sight) -> str:
    """Empty before the fight, and once it is decided or closed."""
    if state.decided or not (state.status == "active" or state.prompts):
        return ""
    if not (ids := awaited(state, sight)):
        return "Waiting for the GM."
    names = [display_name(state, id, sight.hidden) for id in ids[:MOST_NAMED]]
    if not state.prompts:
        return f"It is {names[0]}'s turn."
    more = f" and {len(ids) - MOST_NAMED} more" if ids[MOST_NAMED:] else ""
    return f"Waiting for {', '.join(names)}{more} to {'roll' if state.waiting else 'answer'}."
