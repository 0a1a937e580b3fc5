"""What a combatant is called, where two may share a name."""

from collections.abc import Container

from events.secrecy import GM
from rules.state import AnyState

THE_GM = "the GM"


def display_name(state: AnyState, id: str, hidden: Container[str] = ()) -> str:
    """`Jackal (jackal-2)` if there is another Jackal. One who is `hidden` does not count, or this would betray them."""
    if id == GM:
        return THE_GM
    name = state[id].name
    folded = name.casefold()
    others = (other for other in state.combatants.values() if other.id != id and other.id not in hidden)
    return f"{name} ({id})" if any(other.name.casefold() == folded for other in others) else name
