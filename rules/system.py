"""What a rule system gives the engine. `docs/adding-a-system.md` walks through it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Literal

from events.actions import Action, Deed
from events.common import Event
from events.formula import Formula
from events.sheets import Options, Sheet
from rules.state import Combatant, S
from rules.tactics import Tactics

if TYPE_CHECKING:
    from rules.play import Play

Counter = Literal["actions", "attacks", "hits", "defenses", "stopped", "damage_dealt", "damage_taken"]
Tally = Iterable[tuple[str, Counter, int]]


@dataclass(frozen=True, kw_only=True, eq=False)
class System(Generic[S]):
    """Tables and plain functions. The common actions and events are added by `rules.engine`."""

    name: str
    title: str
    version: int
    """Raised whenever the same state, action and dice would be decided differently."""

    state: type[S]
    sheet: type[Sheet]
    options: type[Options]

    # Combatants
    enter: Callable[[Any], Combatant]
    """A sheet, with its id and side settled, as a combatant whose tracks are full."""
    tracks: tuple[str, ...]
    """The fields of a combatant that the `hp` projection follows."""
    health: Callable[[Any], tuple[int, int]]
    """What a combatant has left, and has when whole."""
    adjustable: Mapping[str, Any]
    """The fields of a combatant that a GM may adjust, each with the type of its values."""

    # Dice
    purposes: Mapping[str, Formula | None]
    """Each purpose with its dice, or with None if `formula_for` must say."""
    formula_for: Callable[[S, Action, str, str], Formula | None] = lambda state, action, combatant, purpose: None
    """The dice that this action could lead a combatant to roll or to set aside for a purpose."""
    sealed_purposes: frozenset[str] = frozenset()
    """Rolls made before their target may know them. Only their owner is shown them."""

    # Deciding
    deciders: Mapping[type[Action], Callable[[Play[S], Any], None]]
    """A decider makes all its refusals before its first roll."""
    start: Callable[[Play[S]], None]
    settle: Callable[[Play[S]], None]
    """Runs after every action of a started fight: resolves what needs no answer, then asks or passes the turn."""
    after_join: Callable[[Play[S], str], None]
    after_leave: Callable[[Play[S], str], None]
    after_adjust: Callable[[Play[S], Any], None]
    """Given the combatant as they were before."""
    pending: Callable[[S], bool]
    """Whether a blow is still in the air."""
    candidates: Callable[[S, str], Iterable[Deed]]
    """What a combatant might do now, the best of each type first. The engine drops what a decider would refuse."""
    tactics: Tactics[S]

    # Reading
    reducers: Mapping[type[Event], Callable[[S, Any], S]]
    lines: Mapping[type[Event], str]
    """The narration of each event, in the template language of `projections.views.narration`."""
    formats: Mapping[str, Callable[[int], str]] = field(default_factory=dict)
    tallies: Mapping[type[Event], Callable[[Any], Tally]]
    """What an event adds to the `stats` projection."""
