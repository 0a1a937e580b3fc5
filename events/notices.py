"""What a player may say for their own combatant at any time, so that a fight by post needs no moderator."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from events.actions import Action, Seq, example
from events.common import Event
from events.secrecy import Public, Who
from events.sheets import Orders, SpokenOrders


class Notice(Action):
    """It is no `Deed`: it takes no turn, answers no prompt, is in no `choices`, and reveals nobody hidden."""

    interrupts = True
    gm_judges: ClassVar[tuple[str, ...]] = ("modifier",)
    actor: Who


class SetOrders(Notice):
    """Replace a combatant's standing orders."""

    model_config = example(type="set_orders", actor="kara", orders="", note="Back from holiday.")
    type: Public[Literal["set_orders"]] = "set_orders"
    orders: SpokenOrders
    """Such as "always parry; never dodge". Empty or null for none."""


class Concede(Notice):
    """Give up, and leave the fight."""

    model_config = example(type="concede", actor="kara")
    type: Public[Literal["concede"]] = "concede"


class Remark(Notice):
    """Put a word or an objection on the record. It changes nothing, and is never undone."""

    model_config = example(type="remark", actor="kara", note="That was out of range.", about=1)
    type: Public[Literal["remark"]] = "remark"
    note: Public[Annotated[str, Field(min_length=1, max_length=10_000)]]
    about: Public[Seq | None] = None
    """The record that it is about."""


class OrdersGiven(Event):
    type: Public[Literal["orders_given"]] = "orders_given"
    combatant: Who
    orders: Orders | None


class Conceded(Event):
    type: Public[Literal["conceded"]] = "conceded"
    combatant: Who


class Remarked(Event):
    type: Public[Literal["remarked"]] = "remarked"
    combatant: Who
    about: Public[int | None]
