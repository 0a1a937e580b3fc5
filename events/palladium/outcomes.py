"""The events of a Palladium fight. Those about a blow are about the oldest one still in the air."""

from typing import Annotated, Literal, TypeVar

from events.common import Event
from events.growth import Added
from events.moves import SpecialMove
from events.rolls import Kept, Sum
from events.secrecy import MaybeWho, Of, Public, Who

T = TypeVar("T")
Actors = Annotated[T, Of("actor")]
Targets = Annotated[T, Of("target")]
Check = Annotated[Sum, Of("actor", total_aloud=True)]
Defense = Literal["parry", "dodge", "auto_dodge", "entangle"]


class AttacksRefilled(Event):
    """Any attacks that were borrowed have been paid back."""

    type: Public[Literal["attacks_refilled"]] = "attacks_refilled"
    combatant: Who
    attacks_left: int
    turns_to_skip: Added[int] = 0
    """Under `dodge_loses_turn`: one for each attack that was borrowed."""


class AttackSpent(Event):
    type: Public[Literal["attack_spent"]] = "attack_spent"
    combatant: Who
    attacks_left: int
    on_turn: Public[bool]
    """Whether it used up the turn, as a paid defense does not."""


class AttackBorrowed(Event):
    type: Public[Literal["attack_borrowed"]] = "attack_borrowed"
    combatant: Who
    attacks_borrowed: int


class TurnGivenUp(Event):
    """Under `dodge_loses_turn`, a dodge has been paid for with the dodger's next turn."""

    type: Public[Literal["turn_given_up"]] = "turn_given_up"
    combatant: Who
    turns_to_skip: int


class TurnSkipped(Event):
    type: Public[Literal["turn_skipped"]] = "turn_skipped"
    combatant: Who
    turns_to_skip: int


class GuardChanged(Event):
    """Striking with two weapons leaves a fighter off guard, and unable to parry."""

    type: Public[Literal["guard_changed"]] = "guard_changed"
    combatant: Who
    off_guard: bool


class ArmorChanged(Event):
    """The GM has given, replaced or taken away worn armor."""

    type: Public[Literal["armor_changed"]] = "armor_changed"
    combatant: Who
    armor_sdc: int | None
    armor_mdc: Added[int | None] = None


class BodyChanged(Event):
    """The GM has given or taken away a mega-damage body, or hit points."""

    type: Public[Literal["body_changed"]] = "body_changed"
    combatant: Who
    hp: int | None
    mdc: int | None


class Acted(Event):
    """Something that the rules do not follow, such as moving."""

    type: Public[Literal["acted"]] = "acted"
    actor: Who


class Attack(Event):
    """What a strike records whether or not it is on target."""

    actor: Who
    target: Who
    weapon: Actors[str | None]
    second_weapon: Actors[str | None]
    ranged: Public[bool]
    returned: Public[bool]
    """Whether it is the return blow of a simultaneous attack."""
    roll: Check
    move: Added[Actors[SpecialMove | None]] = None


class Missed(Attack):
    type: Public[Literal["missed"]] = "missed"
    fumble: Actors[bool]
    """A natural 1."""


class Struck(Attack):
    """A blow is on target, and now in the air."""

    type: Public[Literal["struck"]] = "struck"
    critical: Actors[bool]
    blunt: Actors[bool]
    damage: Actors[str]
    second_damage: Actors[str | None]
    kept: Kept
    second_kept: Kept
    mega: Added[Actors[bool]] = False


class Fell(Event):
    type: Public[Literal["fell"]] = "fell"
    actor: Who
    against: Public[int]
    """What it takes to roll with the fall."""
    damage: Actors[str]
    kept: Kept
    mega: Added[Actors[bool]] = False


class Reaction(Event):
    """A roll made against a blow."""

    actor: Who
    striker: MaybeWho
    roll: Check
    against: Public[int]
    needed_20: Annotated[bool, Of("striker")]
    """Whether nothing but a natural 20 would do."""


class Defended(Reaction):
    type: Public[Literal["defended"]] = "defended"
    defense: Public[Defense]
    weapon: Actors[str | None]
    natural_20: Actors[bool]
    stopped: Public[bool]


class RolledWithPunch(Reaction):
    type: Public[Literal["rolled_with_punch"]] = "rolled_with_punch"
    halved: Public[bool]


class HitTaken(Event):
    """The target lets one chance to meet the blow go by."""

    type: Public[Literal["hit_taken"]] = "hit_taken"
    actor: Who
    at: Public[Literal["defend", "impact"]]
    forced: Public[bool]
    """Whether there was no other answer."""


class Bounced(Event):
    type: Public[Literal["bounced"]] = "bounced"
    target: Who
    natural_ar: int


class Loss(Event):
    """What each track lost, and what it now stands at."""

    actor: MaybeWho
    """Who rolled the damage: in a fall, the target."""
    target: Who
    damage: Actors[Sum]
    armor_lost: Targets[int]
    sdc_lost: Targets[int]
    hp_lost: Targets[int]
    armor_sdc: Targets[int | None]
    sdc: Targets[int]
    hp: Targets[int | None]
    mega: Added[Actors[bool]] = False
    """Whether `damage` is mega-damage."""
    scaled: Added[Literal["up", "down"] | None] = None
    """`up`: mega-damage counted a hundredfold. `down`: ordinary damage counted 1 for each full 100."""
    armor_mdc_lost: Added[Targets[int]] = 0
    mdc_lost: Added[Targets[int]] = 0
    armor_mdc: Added[Targets[int | None]] = None
    mdc: Added[Targets[int | None]] = None


class Damaged(Loss):
    """The blow lands: what each track lost, and what it now stands at."""

    type: Public[Literal["damaged"]] = "damaged"
    fall: Public[bool]


class Hurt(Loss):
    """An effect or a condition deals damage."""

    type: Public[Literal["hurt"]] = "hurt"


class Healed(Event):
    """What each track gained, and what it now stands at."""

    type: Public[Literal["healed"]] = "healed"
    combatant: Who
    hp_gained: int
    sdc_gained: int
    mdc_gained: int
    hp: int | None
    sdc: int
    mdc: int | None


class BlowLapsed(Event):
    """The blow ends with no effect: one of the two has left, or its target is dead."""

    type: Public[Literal["blow_lapsed"]] = "blow_lapsed"
    target: Who


class HoldRenewed(Event):
    type: Public[Literal["hold_renewed"]] = "hold_renewed"
    actor: Who
    roll: Check


class EscapeTried(Event):
    type: Public[Literal["escape_tried"]] = "escape_tried"
    actor: Who
    holder: MaybeWho
    roll: Check
    against: Public[int]
    natural_20: Actors[bool]
    freed: Public[bool]
