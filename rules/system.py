"""What a rule system gives the engine. `docs/adding-a-system.md` walks through it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, Literal

from events.actions import Action, Deed
from events.common import Event
from events.formula import Formula
from events.sheets import Options, Sheet
from rules.display import Display
from rules.extras import Extras
from rules.play import Play
from rules.state import Combatant, S
from rules.tactics import Tactics

Counter = Literal["actions", "attacks", "hits", "defenses", "stopped", "damage_dealt", "damage_taken"]
Tally = Iterable[tuple[str, Counter, int]]


@dataclass(frozen=True, kw_only=True, eq=False)
class System(Generic[S]):
    """Tables and plain functions. The common actions and events are added by `rules.engine`.

    In each group, what every system must say comes first. The defaults suit a system that lacks the feature.
    """

    name: str
    title: str
    version: int = 1
    """Raised whenever the same state, action and dice would be decided differently."""

    # Schemas
    state: type[S]
    sheet: type[Sheet]
    options: type[Options] = Options

    # Combatants
    enter: Callable[[Any], Combatant]
    """A sheet, with its id and side settled, as a combatant whose tracks are full."""
    tracks: tuple[str, ...]
    """The fields of a combatant that the `hp` projection follows."""
    health: Callable[[Any], tuple[int, int]]
    """What a combatant has left, and has when whole."""
    gear: tuple[str, ...] = ()
    """The tracks that a rest between fights does not restore, such as armor."""
    adjustable: Mapping[str, Any] = field(default_factory=dict)
    """The fields of a combatant that a GM may adjust, each with the type of its values. The sheet's always may be."""

    # Dice
    purposes: Mapping[str, Formula | None]
    """Each purpose with its dice, or with None if `formula_for` must say. Those of checks and effects are added."""
    formula_for: Callable[[S, Action, str, str], Formula | None] = lambda state, action, combatant, purpose: None
    """The dice that this action could lead a combatant to roll or to set aside for a purpose."""
    sealed_purposes: frozenset[str] = frozenset()
    """Rolls made before their target may know them. Only their owner is shown them."""

    # Actions
    deciders: Mapping[type[Action], Callable[[Play[S], Any], None]]
    """A decider makes all its refusals before its first roll."""
    candidates: Callable[[S, str], Iterable[Deed]]
    """What a combatant might do now, the best of each type first. The engine drops what a decider would refuse."""
    tactics: Tactics[S] = field(default_factory=Tactics)
    display: Display[S] = field(default_factory=Display)
    extras: Extras[Play[S]] = field(default_factory=Extras)
    """Its own part in checks, effects, conditions and moves."""

    # The flow of play. `rules.common.round_robin` has a `start` and a `settle` for one action each, in order.
    start: Callable[[Play[S]], None]
    settle: Callable[[Play[S]], None]
    """Runs after every action of a started fight: resolves what needs no answer, then asks or passes the turn."""
    pending: Callable[[S], bool] = lambda state: False
    """Whether a blow is still in the air."""
    has_time: Callable[[Any], bool] = lambda combatant: True
    """Whether a combatant has anything left to spend on a turn in this round."""
    after_turn_given: Callable[[Play[S], str], None] = lambda play, id: None
    after_join: Callable[[Play[S], str], None] = lambda play, id: None
    after_leave: Callable[[Play[S], str], None] = lambda play, id: None
    after_adjust: Callable[[Play[S], Any], None] = lambda play, before: None
    """Given the combatant as they were before."""

    # Events
    reducers: Mapping[type[Event], Callable[[S, Any], S]]
    lines: Mapping[type[Event], str]
    """The narration of each event, in the template language of `projections.views.narration`."""
    formats: Mapping[str, Callable[[int], str]] = field(default_factory=dict)
    tallies: Mapping[type[Event], Callable[[Any], Tally]] = field(default_factory=dict)
    """What an event adds to the `stats` projection."""

    def __post_init__(self) -> None:
        shared = {purpose: dice for purpose, dice in self.extras.purposes.items() if purpose not in self.purposes}
        object.__setattr__(self, "purposes", {**self.purposes, **shared})
