"""The state of a duel."""

from typing import Annotated

from pydantic import Field

from events.duel.events import Cover, Kind
from events.duel.moves import DuelMove
from events.duel.sheet import DuelOptions, DuelSheet, DuelWeapon
from events.model import Model
from events.rolls import Sum
from events.secrecy import Many, Mark, Of, Public, Sealed, Who
from events.tracks import full
from rules.state import Combatant, State, identity


class Incoming(Model):
    """An attack that waits for its target's turn."""

    attacker: Who = Field(validation_alias="from", serialization_alias="from")
    kind: Public[Kind]
    score: Public[int]
    damage: Sealed[int]
    unarmed: Annotated[bool, Of("attacker")] = False
    """Whether it is a blow whose damage is a die, rolled already, and not its score."""
    twenty: Annotated[bool, Of("attacker")]
    blockable: Annotated[bool, Of("attacker")]
    avoidable: Annotated[bool, Of("attacker")]
    move: Annotated[DuelMove | None, Of("attacker")] = None
    bonus: Annotated[Sum | None, Of("attacker")] = None
    """What the attacker's conditions add to its damage."""

    @property
    def in_melee(self) -> bool:
        return self.kind not in ("shot", "force")

    @property
    def is_maneuver(self) -> bool:
        return self.kind not in ("melee", "shot", "force")


class Duelist(Combatant):
    sheet: DuelSheet
    hp: int
    wielding: str | None
    dropped: tuple[str, ...] = ()
    """The weapons on the ground, the latest last."""
    disarmed: Public[bool] = False
    prone: Public[bool] = False
    cover: Public[Cover] = "none"
    hold_contested: Public[bool] = False
    """Whether their next escape is against their holder's roll."""
    in_range_of: Many = ()
    incoming: Public[tuple[Incoming, ...]] = ()
    """In the order made."""

    @property
    def weapon(self) -> DuelWeapon | None:
        return next((weapon for weapon in self.sheet.weapons if weapon.id == self.wielding), None)

    def melee_from(self, id: str) -> Incoming | None:
        return next((attack for attack in self.incoming if attack.attacker == id and attack.in_melee), None)


class Duel(State[Duelist]):
    options: Public[DuelOptions]
    lock_rolls: Annotated[dict[str, int], Mark.BY_WHO] = Field(default_factory=dict)
    """The rolls made so far in the first of `locks`, which is the one being fought."""


def enter(sheet: DuelSheet) -> Duelist:
    return Duelist(**identity(sheet), hp=full(sheet.hp), wielding=sheet.weapons[0].id if sheet.weapons else None)
