"""What a combatant is called, where two may share a name."""

from collections.abc import Container

from events.secrecy import GM
from rules.state import AnyState

THE_GM = "the GM"


def display_name(state: AnyState, id: str, hidden: Container[str] = ()) -> str:
    """`Jackal (jackal-2)` if there is another Jackal. One who is `hidden` does not count, or this would betray them."""
    if id == GM:
        return THE_GM
    name: str = state[id].name
    folded = name.casefold()
    for other_id, other in state.combatants.items():
        if other_id != id and other.name.casefold() == folded and other_id not in hidden:
            return f"{name} ({id})"
    return name
