"""Standing orders: which answer a sheet gives without being asked."""

from collections.abc import Sequence

from events.actions import Deed
from events.sheets import Orders


def ordered(orders: Orders, choices: Sequence[Deed], *, prompted: bool) -> Deed | None:
    """The first possible `always`; else the only answer that `never` leaves; else None, and the player is asked."""
    for wanted in orders.always:
        for choice in choices:
            if choice.type == wanted and (prompted or choice.defends):
                return choice
    left = [choice for choice in choices if choice.type not in orders.never]
    if prompted and len(left) < len(choices) and len({choice.type for choice in left}) == 1:
        return left[0]
    return None
