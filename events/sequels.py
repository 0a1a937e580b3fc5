"""What begins the next fight of a campaign."""

from typing import Generic

from pydantic import Field

from events.actions import Seq, SheetT, example
from events.model import Flag, Id, Input, Label, Meta
from events.sheets import MAX_COMBATANTS


class Sequel(Input, Generic[SheetT]):
    model_config = example(keep=["kara"], name="The ford", rest=True)
    keep: tuple[Id, ...] = Field(max_length=MAX_COMBATANTS)
    """Who goes on, with their wounds."""
    name: Label | None = None
    combatants: tuple[SheetT, ...] = Field(default=(), max_length=MAX_COMBATANTS)
    """Newcomers."""
    rest: Flag = False
    """Heals all who go on but the dead, and refills their pools. It mends no armor."""
    meta: Meta = Field(default_factory=dict)
    expected_seq: Seq | None = None
    """The earlier fight's last record."""
