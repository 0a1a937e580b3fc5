"""The events that all systems share, and the small values inside them."""

from typing import Annotated, Any, Generic, Literal

from pydantic import Field, JsonValue

from events.actions import SheetT
from events.growth import Added
from events.model import Json, Model
from events.rolls import Roll, Rolling, Sum
from events.secrecy import Many, MaybeWho, Of, Private, Public, Sealed, Side, Who
from events.sheets import Sheet


class Event(Model):
    """An outcome. A reducer applies it without consulting any rule."""

    type: Public[str]


class Prompt(Rolling):
    """A question that play waits on."""

    id: Public[str]
    kind: Public[str]
    options: tuple[str, ...]
    """The types of action that answer it."""
    purpose: Public[str | None] = None
    """For a `roll`: what the roll is for."""
    formula: str | None = None
    """For a `roll`: the dice."""


class Entanglement(Model):
    kind: Public[str]
    holder: Who
    held: Who
    weapon: Annotated[str | None, Of("held")]
    score: Public[int]


class Lock(Model):
    attacker: Who
    defender: Who
    ties: Public[int]


class Declared(Model):
    """An action, with the rolls given for it so far."""

    action: Json
    rolls: tuple[Roll, ...]
    modifiers: dict[str, int]
    """What came with each `roll` answer, by `combatant.purpose`, with `.2` and so on for a repeated roll."""


_NOTES = "sheet.notes"


class Change(Model):
    name: str
    was: JsonValue
    now: JsonValue


def _without_notes(changes: tuple[Change, ...]) -> tuple[Change, ...]:
    return tuple(change for change in changes if change.name != _NOTES)


def of_sheet(generic: Any, sheet: type[Sheet]) -> Any:
    """A shared action or event, as it is for one system's sheet."""
    return generic[sheet]


class Joined(Event, Generic[SheetT]):
    type: Public[Literal["joined"]] = "joined"
    combatant: Who
    sheet: SheetT
    """With a number in place of each track that was dice."""
    rolled: Added[tuple[Roll, ...]] = ()
    """The rolls of those tracks, each with its track as its purpose."""
    entered: Sealed[Json] = Field(default_factory=dict)
    """The combatant's own fields as they enter, but for those at their default. Format 1 lacks it."""


class Adjusted(Event, Generic[SheetT]):
    type: Public[Literal["adjusted"]] = "adjusted"
    combatant: Who
    changes: Annotated[tuple[Change, ...], Private("combatant", _without_notes)]
    tracks: Json
    """The new value of each track that was named."""
    sheet: SheetT | None
    """The whole new sheet, if it changed."""


class StatusChanged(Event):
    type: Public[Literal["status_changed"]] = "status_changed"
    combatant: Who
    status: Public[str]


class Revealed(Event):
    """A hidden combatant has acted, and is now veiled."""

    type: Public[Literal["revealed"]] = "revealed"
    combatant: Who


class InitiativeRolled(Event):
    type: Public[Literal["initiative_rolled"]] = "initiative_rolled"
    combatant: Who
    roll: Annotated[Sum, Of("combatant", total_aloud=True)]
    tie_break: Sealed[bool]


class OrderSet(Event):
    type: Public[Literal["order_set"]] = "order_set"
    order: Many


class RoundOpened(Event):
    type: Public[Literal["round_opened"]] = "round_opened"
    round: Public[int]


class TurnPassed(Event):
    type: Public[Literal["turn_passed"]] = "turn_passed"
    to: MaybeWho


class TurnGiven(Event):
    """By the GM, out of order. Whoever had the turn has not used it."""

    type: Public[Literal["turn_given"]] = "turn_given"
    combatant: Who


class Passed(Event):
    type: Public[Literal["passed"]] = "passed"
    actor: Who


class PromptOpened(Event):
    """Opens a prompt, or changes the options of the open one with the same id."""

    type: Public[Literal["prompt_opened"]] = "prompt_opened"
    id: Public[str]
    combatant: Who
    kind: Public[str]
    options: tuple[str, ...]


class PromptClosed(Event):
    type: Public[Literal["prompt_closed"]] = "prompt_closed"
    id: Public[str]
    combatant: Who


class RollAwaited(Rolling, Event):
    """The action has no effect yet. A `roll` prompt stands in place of all others."""

    type: Public[Literal["roll_awaited"]] = "roll_awaited"
    id: Public[str]
    purpose: Public[str]
    formula: str
    declared: Sealed[Declared]


class RollSupplied(Rolling, Event):
    type: Public[Literal["roll_supplied"]] = "roll_supplied"
    purpose: Public[str]


class RollWithdrawn(Rolling, Event):
    """A concession comes first. The action that waited for this roll is decided again after it, or lapses."""

    type: Public[Literal["roll_withdrawn"]] = "roll_withdrawn"


class ActionLapsed(Rolling, Event):
    """The action that waited for this roll is no longer possible, and has had no effect."""

    type: Public[Literal["action_lapsed"]] = "action_lapsed"
    purpose: Public[str]


class OrderFollowed(Event):
    type: Public[Literal["order_followed"]] = "order_followed"
    combatant: Who
    answer: str


class HoldTaken(Event):
    """A hold begins, or its holder's old one is replaced."""

    type: Public[Literal["hold_taken"]] = "hold_taken"
    kind: Public[str]
    holder: Who
    held: Who
    weapon: Annotated[str | None, Of("held")]
    score: Public[int]


class HoldEnded(Event):
    type: Public[Literal["hold_ended"]] = "hold_ended"
    holder: Who
    held: Who


class Ruled(Event):
    type: Public[Literal["ruled"]] = "ruled"


class Decided(Event):
    """The fight has been won or, after healing or a newcomer, is open again."""

    type: Public[Literal["decided"]] = "decided"
    decided: Public[bool]
    winner: Side


class Closed(Event):
    type: Public[Literal["closed"]] = "closed"
