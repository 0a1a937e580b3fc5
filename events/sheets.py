"""What every system's sheet and options have in common."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, ClassVar, Literal, TypeVar

from pydantic import BeforeValidator, Field

from events.growth import Added
from events.model import Count, Flag, Id, Input, Int, Json, Label, Meta, Note
from events.names import ByName as ByName
from events.names import HasId, distinct
from events.names import Name as Name
from events.names import folded as folded
from events.secrecy import Private

MAX_COMBATANTS = 200
Visibility = Literal["open", "veiled", "hidden"]
WeaponId = Label
"""Any text: unlike a combatant's id, it is never part of a path or of a roll's key."""


class Orders(Input):
    """Standing orders: answers that a combatant gives without being asked."""

    always: tuple[Label, ...] = Field(default=(), max_length=20)
    """The first of these that is possible is taken."""
    never: tuple[Label, ...] = Field(default=(), max_length=20)
    """When these leave one answer, it is taken."""


def _read_orders(given: Any) -> Any:
    """Reads orders as they are spoken: "always parry; never roll with a punch"."""
    if not isinstance(given, str):
        return given
    orders: dict[str, list[str]] = {"always": [], "never": []}
    for clause in re.split(r"[;,.\n]|\s(?=(?:always|never)\b)", given.lower()):
        words = [word for word in clause.split() if word not in ("a", "an", "the", "and")]
        if not words:
            continue
        if words[0] not in orders or len(words) < 2:
            raise ValueError(f"Cannot read the order {clause.strip()[:60]!r}: write 'always parry; never dodge'.")
        orders[words[0]].append("_".join(words[1:]))
    return orders


SpokenOrders = Annotated[Orders | None, BeforeValidator(_read_orders, json_schema_input_type=Orders | str | None)]


class Sheet(Input):
    column_aliases: ClassVar[dict[str, str]] = {
        **dict.fromkeys(("character", "character name", "combatant"), "name"),
        **dict.fromkeys(("team", "faction"), "side"),
        **dict.fromkeys(("quantity", "qty", "copies"), "count"),
        "standing orders": "orders",
    }
    """Other headings for the columns of a roster, each with the dotted path of its field."""
    column_links: ClassVar[dict[str, str]] = {}
    """Fields that name an entry of another field, so that a roster can check them."""

    name: Label
    id: Id | None = None
    """Made from the name when absent."""
    side: Label | None = None
    """Those on one side are allies. Without one, a combatant fights alone, on a side named by their id."""
    visibility: Visibility = "open"
    """What players and spectators see of this combatant."""
    count: Annotated[int, Field(ge=1, le=MAX_COMBATANTS, strict=True)] = 1
    """Makes this many numbered copies, on one side."""
    orders: SpokenOrders = None
    """Standing orders, such as "always parry; never roll with a punch"."""
    bot: Added[Flag] = False
    """A bot plays for this combatant, by itself."""
    meta: Meta = Field(default_factory=dict)
    checks: Added[ByName[Int]] = Field(default_factory=dict)
    """Bonuses to checks and saves, by name."""
    pools: Added[ByName[Count]] = Field(default_factory=dict)
    """The full amount of each thing that is spent, such as PPE or ammunition."""
    notes: Added[Annotated[Note | None, Private("id")]] = None
    """Free text that no rule reads. Only a GM, an auditor and this combatant's player see it."""

    def implied(self, path: Sequence[str]) -> int | None:
        """The number that the rules assume where the sheet gives none, so that `adjust` can add to it."""
        return 0 if len(path) == 2 and path[0] == "checks" else None

    @classmethod
    def spell(cls, path: Sequence[str], value: object) -> str | None:
        """The system's own word for a value, if the narration should use one."""
        return None

    def displaced(self, values: Mapping[tuple[str, ...], object]) -> Json:
        """What `adjust` must clear to make room for these values, each under its path."""
        return {}

    def entered_in_format_1(self) -> Json | None:
        """What a `joined` of format 1 means by this sheet. It can never change. None leaves it to `System.enter`."""
        return None


class Options(Input):
    """The disputed rulings of a system, as one encounter plays them."""


_Weapon = TypeVar("_Weapon", bound=HasId)
Weapons = Annotated[tuple[_Weapon, ...], Field(max_length=50, fail_fast=True), distinct("weapons")]
