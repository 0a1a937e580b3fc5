"""A condition: as it is written down, as a combatant bears it, and what happens to it."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, TypeAdapter, model_validator

from events.actions import Action, example
from events.common import Event
from events.formula import MAX_LENGTH, Formula, parse, refuse_range
from events.intake import new_only
from events.model import Count, Flag, Input, Int, Label, Model
from events.names import ByName, Name
from events.secrecy import Public, Sealed, Who

MAX_ROUNDS, MAX_TURNS = 1000, 100
ALL, DEFENSES, TURNS = "all", "defenses", "turns"
AMOUNTS = ("damage", "second_damage", "heal")
"""The purposes that `all` leaves out."""

_COUNT: TypeAdapter[int] = TypeAdapter(Count)


def _number_or_formula(given: Any) -> Any:
    """Checked ahead of the union, which would find fault with each of its forms."""
    if not isinstance(given, str):
        return _COUNT.validate_python(given)
    parse(given)
    return given


_Text = Annotated[str, Field(max_length=MAX_LENGTH, examples=["2D6+4"])]
Amount = Annotated[Count | _Text, BeforeValidator(_number_or_formula), new_only(refuse_range)]


class Amounts(Input):
    damage: Amount | None = None
    """A formula or a number."""
    heal: Amount | None = None
    """A formula or a number."""

    @property
    def purpose(self) -> str:
        return "damage" if self.heal is None else "heal"

    @property
    def formula(self) -> Formula | None:
        amount = self.damage if self.heal is None else self.heal
        return None if amount is None else parse(str(amount))

    @property
    def mega(self) -> bool:
        return isinstance(self.damage, str) and parse(self.damage).mega


class EachRound(Amounts):
    """What befalls the bearer as each round ends. It ignores armor."""

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if (self.damage is None) == (self.heal is None):
            raise ValueError("Give either `damage` or `heal`, and not both.")
        return self


class Condition(Input):
    """With neither `rounds` nor `turns`, it lasts until it is ended. With both, until either runs out."""

    name: Label
    """It replaces a condition of the same name, in any letter case."""
    modifiers: ByName[Int] = Field(default_factory=dict)
    """Added to the bearer's rolls, by purpose. `all` is every purpose but damage and healing."""
    forbids: Annotated[tuple[Name, ...], Field(max_length=50)] = ()
    """Types of action; or `defenses`, so that blows land unmet; or `turns`, so that each turn is lost."""
    each_round: EachRound | None = None
    rounds: Annotated[int, Field(ge=1, le=MAX_ROUNDS, strict=True)] | None = None
    """It ends as this many rounds have ended. The round in which it begins is the first."""
    turns: Annotated[int, Field(ge=1, le=MAX_TURNS, strict=True)] | None = None
    """It ends when its bearer has had, or lost, this many turns that began after it."""
    secret: Flag = False
    """Only a GM and an auditor see who bears it. Others see an unnamed modifier."""


class Concealable(Model):
    secret: bool = False

    @property
    def gm_only(self) -> bool:
        return self.secret


class ActiveCondition(Concealable):
    """A condition that somebody bears."""

    bearer: Who
    name: Public[str]
    modifiers: dict[str, int] = Field(default_factory=dict)
    forbids: tuple[str, ...] = ()
    each_round: EachRound | None = None
    last_round: int | None = None
    """It ends as this round does."""
    turns_left: int | None = None
    """It ends when its bearer has had, or lost, this many more turns."""
    mid_turn: bool = False
    """Whether it began in the turn that its bearer is having, which is then not one of `turns_left`."""

    def modifier(self, purpose: str) -> int:
        return self.modifiers.get(purpose, 0) + (0 if purpose in AMOUNTS else self.modifiers.get(ALL, 0))


class EndCondition(Action):
    """End one of a combatant's conditions."""

    model_config = example(type="end_condition", actor="ogre", name="dazzled")
    interrupts = True
    type: Public[Literal["end_condition"]] = "end_condition"
    actor: Who
    name: Sealed[Label]


class ConditionBegan(Event, Concealable):
    type: Public[Literal["condition_began"]] = "condition_began"
    combatant: Who
    name: Public[str]
    condition: ActiveCondition


class ConditionCounted(Event, Concealable):
    """Its bearer's turn is over, and it has not run out."""

    type: Public[Literal["condition_counted"]] = "condition_counted"
    combatant: Who
    name: str
    turns_left: int


class ConditionFelt(Event, Concealable):
    """A round ends, and its damage or healing follows."""

    type: Public[Literal["condition_felt"]] = "condition_felt"
    combatant: Who
    name: Public[str]


class ConditionEnded(Event, Concealable):
    type: Public[Literal["condition_ended"]] = "condition_ended"
    combatant: Who
    name: Public[str]
    expired: bool
    """False when the GM ended it."""


class TurnLost(Event):
    type: Public[Literal["turn_lost"]] = "turn_lost"
    combatant: Who
    condition: Public[str | None]
    """Null for one that is secret."""
