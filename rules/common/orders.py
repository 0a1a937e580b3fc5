"""Standing orders: which answer a sheet gives without being asked."""

from collections.abc import Callable, Iterable

from events.actions import Deed
from events.sheets import Orders


def ordered(
    orders: Orders, candidates: Callable[[], Iterable[Deed]], allowed: Callable[[Deed], bool], *, prompted: bool
) -> Deed | None:
    """The first possible `always`; else the only answer that `never` leaves; else None, and the player is asked."""
    for wanted in orders.always:
        for choice in candidates():  # Lazily: on a turn in a crowd there are a thousand.
            if choice.type == wanted and (prompted or choice.defends) and allowed(choice):
                return choice
    if not prompted:
        return None
    choices = list(filter(allowed, candidates()))
    left = [choice for choice in choices if choice.type not in orders.never]
    if len(left) < len(choices) and len({choice.type for choice in left}) == 1:
        return left[0]
    return None
