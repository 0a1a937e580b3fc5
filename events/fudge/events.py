"""What happens in a Fudge fight."""

from typing import Annotated, Literal

from events.common import Event
from events.fudge.actions import Intention
from events.fudge.moves import FudgeSpecialMove
from events.growth import Added
from events.rolls import Sum
from events.secrecy import Many, MaybeWho, Of, Public, Who

AttackKind = Literal["melee", "ranged", "thrown"]
Effect = Literal["none", "respect", "impressed", "hesitant", "awed", "cowed"]
ActorsRoll = Annotated[Sum, Of("actor", total_aloud=True)]
TargetsRoll = Annotated[Sum, Of("target", total_aloud=True)]
OwnRoll = Annotated[Sum, Of("combatant", total_aloud=True)]


class Spent(Event):
    type: Public[Literal["spent"]] = "spent"
    actor: Who
    seconds: Public[int]
    on: Public[str]
    """The type of the action."""


class Refilled(Event):
    """Everyone has these seconds, and has done nothing yet."""

    type: Public[Literal["refilled"]] = "refilled"
    seconds: Public[int]


class Moved(Event):
    type: Public[Literal["moved"]] = "moved"
    actor: Who
    yards: Public[int]


class Drawn(Event):
    type: Public[Literal["drawn"]] = "drawn"
    actor: Who
    weapon: str


class Thrown(Event):
    """The weapon is no longer ready."""

    type: Public[Literal["thrown"]] = "thrown"
    actor: Who
    weapon: str


class Attacked(Event):
    """Unless it missed, the attack is now pending."""

    type: Public[Literal["attacked"]] = "attacked"
    actor: Who
    target: Who
    kind: Public[AttackKind]
    weapon: Annotated[str | None, Of("actor")]
    weapon_damage: Annotated[int, Of("actor")]
    roll: ActorsRoll
    difficulty: Public[int]
    missed: Public[bool]
    move: Added[Annotated[FudgeSpecialMove | None, Of("actor")]] = None


class Defended(Event):
    type: Public[Literal["defended"]] = "defended"
    actor: Who
    defense: Public[str]
    weapon: str | None
    roll: ActorsRoll
    stopped: Public[bool]


class Undefended(Event):
    type: Public[Literal["undefended"]] = "undefended"
    actor: Who


class AttackDropped(Event):
    """One of the two has left, or the target is dead, so the pending attack ends with no effect."""

    type: Public[Literal["attack_dropped"]] = "attack_dropped"
    actor: Who
    target: Who


class Hit(Event):
    type: Public[Literal["hit"]] = "hit"
    actor: Who
    target: Who
    degree: Public[int]
    force: Annotated[Sum, Of("actor")]
    """The damage before armor."""
    armor: Annotated[int, Of("target")]
    damage: int


class Hurt(Event):
    """An effect or a condition deals damage."""

    type: Public[Literal["hurt"]] = "hurt"
    actor: MaybeWho
    target: Who
    force: Annotated[Sum, Of("actor")]
    """The damage before armor."""
    armor: Annotated[int, Of("target")]
    damage: int


class Healed(Event):
    type: Public[Literal["healed"]] = "healed"
    combatant: Who
    gained: int
    body: int
    penalty: int


class BodyLost(Event):
    type: Public[Literal["body_lost"]] = "body_lost"
    combatant: Who
    cause: Public[Literal["blow", "bleeding"]]
    lost: int
    body: int
    penalty: int


class PenaltyChanged(Event):
    type: Public[Literal["penalty_changed"]] = "penalty_changed"
    combatant: Who
    penalty: int


class ConsciousnessRolled(Event):
    type: Public[Literal["consciousness_rolled"]] = "consciousness_rolled"
    combatant: Who
    roll: OwnRoll
    conscious: Public[bool]


class BleedingStarted(Event):
    type: Public[Literal["bleeding_started"]] = "bleeding_started"
    combatant: Who


class BleedingStopped(Event):
    type: Public[Literal["bleeding_stopped"]] = "bleeding_stopped"
    combatant: Who
    healed: Public[bool]
    """False for someone who has died or left."""


class HealingRolled(Event):
    type: Public[Literal["healing_rolled"]] = "healing_rolled"
    actor: Who
    target: Who
    roll: ActorsRoll
    success: Public[bool]


class FatigueRolled(Event):
    type: Public[Literal["fatigue_rolled"]] = "fatigue_rolled"
    combatant: Who
    roll: OwnRoll
    tired: Public[bool]
    stamina: int
    exhausted: bool


class ExhaustionChanged(Event):
    type: Public[Literal["exhaustion_changed"]] = "exhaustion_changed"
    combatant: Who
    exhausted: bool


class InitiativeKept(Event):
    """The holder may press in the round that opens."""

    type: Public[Literal["initiative_kept"]] = "initiative_kept"
    combatant: Who


class InitiativeTaken(Event):
    type: Public[Literal["initiative_taken"]] = "initiative_taken"
    combatant: Who
    by_attack: Public[bool]
    """False when it only fell to them because its holder is down."""


class Pressed(Event):
    type: Public[Literal["pressed"]] = "pressed"
    actor: Who
    target: Who
    paces: Public[int]


class ReparteeTraded(Event):
    type: Public[Literal["repartee_traded"]] = "repartee_traded"
    actor: Who
    target: Who
    intention: Public[Intention]
    helpers: Many
    roll: ActorsRoll
    retort: TargetsRoll
    degree: Public[int]
    force: Annotated[Sum | None, Of("actor")]
    """The damage before the target's guard. Null unless the attacker won."""
    guard: Annotated[Sum | None, Of("target")]
    damage: int


class PresenceRolled(Event):
    type: Public[Literal["presence_rolled"]] = "presence_rolled"
    actor: Who
    roll: ActorsRoll


class PresenceFelt(Event):
    type: Public[Literal["presence_felt"]] = "presence_felt"
    actor: Who
    target: Who
    roll: TargetsRoll
    degree: Public[int]
    effect: Public[Effect]
