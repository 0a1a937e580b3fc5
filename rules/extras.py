"""What is a system's own in the checks, effects, conditions and moves that `rules.common` plays for all of them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from events.checks import MakeCheck
from events.effects import ApplyEffect, Effect
from events.formula import Formula, parse
from events.model import Json
from events.moves import SpecialMove
from events.rolls import Sum
from rules.state import Combatant

P = TypeVar("P")


class Spender(Protocol):
    """A move or a weapon."""

    @property
    def id(self) -> str | None: ...

    @property
    def spends(self) -> Mapping[str, int]: ...


class Harm(NamedTuple):
    damage: Sum
    by: str | None
    armor: bool
    """Whether worn armor meets it."""
    mega: bool


class Stock(NamedTuple):
    """What a GM may pick from, each as it would be typed."""

    moves: Sequence[Json] = ()
    conditions: Sequence[Json] = ()
    saves: Sequence[Json] = ()


def _listed_bonus(roll: Sum, roller: Combatant, name: str) -> Sum:
    return roll.plus(roller.sheet.checks.get(name, 0), name)


@dataclass(frozen=True, kw_only=True)
class Extras(Generic[P]):
    """`P` is the system's `Play`. With the defaults it has checks and lasting conditions, and refuses the rest."""

    # Checks
    die: Formula = parse("1D20")  # noqa: RUF009
    bonus: Callable[[Sum, Any, str], Sum] = _listed_bonus
    """A roll, with what a combatant adds to a check of this name."""
    check: type[MakeCheck] = MakeCheck

    # Effects
    hurt: Callable[[P, str, Harm], None] | None = None
    heal: Callable[[P, str, int], None] | None = None
    mega_damage: bool = False
    """Whether a formula may be in M.D."""
    effect: type[ApplyEffect] = ApplyEffect
    after_effect: Callable[[P, Effect, str | None, str], None] = lambda play, effect, actor, target: None
    """For each target who did not save."""

    in_the_air: Callable[[Any, str], Iterable[Effect]] = lambda state, id: ()
    """The effects of a combatant's attacks that may land with the next action, so that their rolls can be given."""

    # Conditions
    lose_turn: Callable[[P, str], None] | None = None
    """Spends a turn that is lost. Giving it says that the flow of play calls `rules.common.durations`."""

    # Moves
    moves: Callable[[Any], Sequence[SpecialMove]] = lambda sheet: ()
    weapons: Callable[[Any], Sequence[Spender]] = lambda sheet: ()

    stock: Stock = Stock()  # noqa: RUF009

    @property
    def purposes(self) -> dict[str, Formula | None]:
        return {"check": self.die, "save": self.die, "damage": None, "heal": None}
