"""A player's orders, concession and remarks."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from events.actions import Action, Leave
from events.common import Event
from events.notices import Concede, Conceded, OrdersGiven, Remark, Remarked, SetOrders
from rules.common.gm import check_orders, leave
from rules.common.reducers import Reducer, unchanged
from rules.play import Play
from rules.refusals import Malformed
from rules.state import AnyState, S
from rules.system import System


def deciders(system: System[S]) -> Mapping[type[Action], Callable[[Play[S], Any], None]]:
    return {
        SetOrders: partial(set_orders, system),
        Concede: partial(concede, system),
        Remark: lambda play, action: None,  # Only rehearsed: `Engine.decide` gives it `remarked`.
    }


def set_orders(system: System[S], play: Play[S], action: SetOrders) -> None:
    orders = action.orders if action.orders and (action.orders.always or action.orders.never) else None
    check_orders(system, play.state[action.actor].sheet.but(orders=orders))
    play.emit(OrdersGiven(combatant=action.actor, orders=orders))


def concede(system: System[S], play: Play[S], action: Concede) -> None:
    play.emit(Conceded(combatant=action.actor))
    leave(system, play, Leave(actor=action.actor))


def remarked(action: Remark, seq: int) -> Remarked:
    if action.about and action.about >= seq:
        raise Malformed.of([("about", f"There is no record {action.about}: the log ends at {seq - 1}.")])
    return Remarked(combatant=action.actor, about=action.about)


def _orders_given(state: AnyState, event: OrdersGiven) -> AnyState:
    return state.changing(event.combatant, sheet=state[event.combatant].sheet.but(orders=event.orders))


REDUCERS: Mapping[type[Event], Reducer] = {OrdersGiven: _orders_given, Conceded: unchanged, Remarked: unchanged}
