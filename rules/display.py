"""What a client must know to draw a system and label its choices. None of it decides anything."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Generic, Literal, NamedTuple

from events.actions import Action, Deed
from events.model import Json
from events.moves import Use
from rules.state import S

SHARED_ROLLS: Mapping[type[Action], tuple[str, ...]] = {Use: ("damage", "heal")}


class Tie(NamedTuple):
    """Where the state keeps something that joins two combatants. `source` and the rest name fields of one entry."""

    kind: Literal["blow", "hold", "lock"]
    at: str
    """A field of the state that holds one entry, or a list of them."""
    source: str
    target: str | None
    """None when `at` is a field of each combatant, who is then the target."""
    score: str | None = None
    names: tuple[str, ...] = ()
    """What it is called: the first of these that has a value."""


@dataclass(frozen=True, kw_only=True)
class Display(Generic[S]):
    """Every field has a default. The hooks' answers go to the actor's player, so they read only the actor."""

    # The state. A path is dotted, and starts at a combatant.
    full: Mapping[str, str] = field(default_factory=dict)
    """The path of each track's full value, where that is not the sheet's field of the same name."""
    traits: tuple[str, ...] = ()
    """Fields of the sheet that belong on a card."""
    blows: tuple[Tie, ...] = ()
    near: str | None = None
    """The field of a combatant that lists who is in melee range."""

    # Actions
    rolls: Mapping[type[Action], tuple[str, ...]] = field(default_factory=dict)
    """The purposes that an action's actor may roll. By default the one of its name, and `initiative` for `start`."""
    skips: Callable[[S, Action, str], bool] = lambda state, action, purpose: False
    """Whether this choice leaves out one of its action's rolls."""
    weapon_fields: tuple[str, ...] = ("weapon",)
    """The fields of an action that name one of the actor's weapons."""
    no_defense: tuple[type[Action], ...] = ()
    """Answers that do not try to stop anything, besides those that give up."""

    # Labels
    implied: Callable[[S, Deed], Json] = lambda state, deed: {}
    """What the rules will assume that a choice does not say, such as its weapon."""
    asks: tuple[str, ...] = ()
    """Fields that have one value in `choices`, and that a person should get to change."""
    phrases: Mapping[str, str] = field(default_factory=dict)
    """How a field's value is said, as in `{} range`."""
