"""What happens in a duel.

Each attack that waits in `incoming` leaves it by exactly one of `attack_stopped`, `attack_landed`, `lock_formed` and
`attack_lapsed`.
"""

from typing import Annotated, Literal

from events.common import Event
from events.duel.moves import DuelMove
from events.growth import Added
from events.rolls import Sum
from events.secrecy import Many, MaybeWho, Of, Public, Sealed, Who

Kind = Literal["melee", "shot", "disarm", "knockdown", "restrain", "force"]
Cover = Literal["none", "semi", "full"]
Miss = Literal["no_score", "blaster", "cover"]
Stop = Literal["blocked", "avoided", "resisted"]
FailedDefense = Literal["none", "too_low", "useless"]
Lapse = Literal["left", "target_down", "no_weapon", "already_held", "no_grip"]
Part = Literal["action", "attack", "move"]
Hindrance = Literal["defeated", "held", "prone", "disarmed", "pushed", "hindered"]

Score = Annotated[Sum, Of("actor", total_aloud=True)]


class AttackRolled(Event):
    actor: Who
    targets: Many
    kind: Public[Kind]
    weapon: Annotated[str | None, Of("actor")]
    """Null when unarmed."""
    score: Score
    move: Added[Annotated[DuelMove | None, Of("actor")]] = None


class AttackMade(AttackRolled):
    """It now waits for each of its targets."""

    type: Public[Literal["attack_made"]] = "attack_made"
    damage: Sealed[int] = 0
    """What it does if it lands."""
    twenty: Annotated[bool, Of("actor")] = False
    """Whether a disarm, knockdown or restraint has the 20 that it needs against a defense."""
    blockable: Annotated[bool, Of("actor")] = True
    avoidable: Annotated[bool, Of("actor")] = True
    bonus: Added[Annotated[Sum | None, Of("actor")]] = None
    """What the attacker's conditions add to its damage."""


class AttackMissed(AttackRolled):
    """It missed at once, and needs no answer."""

    type: Public[Literal["attack_missed"]] = "attack_missed"
    why: Annotated[Miss, Of("actor")]


class DefenseRolled(Event):
    type: Public[Literal["defense_rolled"]] = "defense_rolled"
    actor: Who
    defense: Public[Literal["block", "avoid", "force_block"]]
    score: Score


class AttackResolved(Event):
    attacker: Who
    defender: Who
    kind: Public[Kind]


class AttackStopped(AttackResolved):
    type: Public[Literal["attack_stopped"]] = "attack_stopped"
    score: Public[int]
    how: Public[Stop]
    """`resisted`: a disarm, knockdown or restraint was not beaten, but lacked its 20."""


class AttackLanded(AttackResolved):
    """What it does follows, as events of their own."""

    type: Public[Literal["attack_landed"]] = "attack_landed"
    score: Public[int]
    defense: Public[FailedDefense]
    """`useless`: it scored higher, but does nothing against this shot, or the Force."""


class AttackLapsed(AttackResolved):
    """It was not stopped, and can no longer do anything."""

    type: Public[Literal["attack_lapsed"]] = "attack_lapsed"
    why: Public[Lapse]


class LockFormed(AttackResolved):
    type: Public[Literal["lock_formed"]] = "lock_formed"
    score: Public[int]


class LockRolled(Event):
    type: Public[Literal["lock_rolled"]] = "lock_rolled"
    actor: Who
    roll: Score


class LockTied(Event):
    type: Public[Literal["lock_tied"]] = "lock_tied"
    attacker: Who
    defender: Who
    ties: Public[int]


class LockEnded(Event):
    type: Public[Literal["lock_ended"]] = "lock_ended"
    attacker: Who
    defender: Who
    winner: MaybeWho


class DamageTaken(Event):
    type: Public[Literal["damage_taken"]] = "damage_taken"
    combatant: Who
    by: MaybeWho
    damage: Annotated[int, Of("combatant")]
    hp: Annotated[Sum, Of("combatant")]
    working: Added[Sum | None] = None
    """How a move, a condition or a save made `damage`."""


class Healed(Event):
    type: Public[Literal["healed"]] = "healed"
    combatant: Who
    hp: Annotated[Sum, Of("combatant")]


class Disarmed(Event):
    type: Public[Literal["disarmed"]] = "disarmed"
    combatant: Who
    weapon: str


class WeaponReadied(Event):
    type: Public[Literal["weapon_readied"]] = "weapon_readied"
    combatant: Who
    weapon: str
    recovered: Public[bool]


class WeaponRemoved(Event):
    """The GM took a wielded or dropped weapon off the sheet."""

    type: Public[Literal["weapon_removed"]] = "weapon_removed"
    combatant: Who
    weapon: str
    disarmed: Public[bool]
    """Whether they still are."""


class PostureChanged(Event):
    type: Public[Literal["posture_changed"]] = "posture_changed"
    combatant: Who
    prone: Public[bool]


class CoverChanged(Event):
    type: Public[Literal["cover_changed"]] = "cover_changed"
    combatant: Who
    cover: Public[Cover]


class AllEngaged(Event):
    """Everyone who has not left is in range of everyone else. It lists nobody, as the pairs may be thousands."""

    type: Public[Literal["all_engaged"]] = "all_engaged"


class RangeChanged(Event):
    type: Public[Literal["range_changed"]] = "range_changed"
    actor: Who
    other: Who
    in_range: Public[bool]


class Disengaged(Event):
    """The actor is in nobody's range."""

    type: Public[Literal["disengaged"]] = "disengaged"
    actor: Who


class HoldContested(Event):
    """The holder has attacked the held, whose next escape is against the holder's roll."""

    type: Public[Literal["hold_contested"]] = "hold_contested"
    holder: Who
    held: Who


class EscapeTried(Event):
    type: Public[Literal["escape_tried"]] = "escape_tried"
    actor: Who
    holder: MaybeWho
    roll: Score
    against: Annotated[Sum, Of("holder", total_aloud=True)]
    """The holder's roll if the hold was contested, and otherwise its score."""
    contested: Public[bool]
    escaped: Public[bool]


class ForceUsed(Event):
    type: Public[Literal["force_used"]] = "force_used"
    actor: Who


class TurnSpent(Event):
    type: Public[Literal["turn_spent"]] = "turn_spent"
    actor: Who


class ActionLost(Event):
    """What has just landed forbids all or part of the actor's action."""

    type: Public[Literal["action_lost"]] = "action_lost"
    actor: Who
    part: Public[Part]
    why: Public[Hindrance]
