"""One action being decided: the state so far, the events so far, and the dice."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, Generic, NamedTuple, Protocol

from events.common import Event, Prompt, PromptClosed, PromptOpened
from events.formula import Formula
from events.rolls import Roll, Source, Sum
from events.secrecy import GM
from rules.dice.carried import CarriedDice
from rules.dice.source import Dice, RollNeeded, TableDice
from rules.extras import Extras
from rules.state import S


class Rules(Protocol):
    """All that a play needs of a `System`, which is itself made of functions that take a play."""

    @property
    def purposes(self) -> Mapping[str, Formula | None]: ...

    @property
    def extras(self) -> Extras[Any]: ...


class Question(NamedTuple):
    combatant: str
    kind: str
    options: tuple[str, ...]


def roll_key(combatant: str, purpose: str, earlier: Iterable[Roll]) -> str:
    """`kara.attack`, then `kara.attack.2`: ties and standing orders make one action call for a roll again."""
    made = sum(roll.combatant == combatant and roll.purpose == purpose for roll in earlier)
    return f"{combatant}.{purpose}.{made + 1}" if made else f"{combatant}.{purpose}"


class Play(Generic[S]):
    """A scratch pad that lives for one call of `decide`, so that a rule reads top to bottom."""

    forecasts = False
    """Whether it only works out the odds of an answer, in which what conditions do each round has no part."""

    def __init__(
        self,
        system: Rules,
        evolve: Callable[[S, Event], S],
        state: S,
        dice: Dice,
        seq: int,
        given: Iterable[Roll] = (),
    ) -> None:
        self.system, self.state = system, state
        self.events: list[Event] = []
        self.rolls: list[Roll] = []
        self.prompt: Prompt | None = None
        """The prompt that the action answers."""
        self.modifiers: Mapping[str, int] = {}
        """By combatant for all of their rolls, or by `roll_key` for one."""
        self.order_given = False
        """Whether the GM has given the order of the round that is opening, in place of initiative."""
        self._evolve, self._dice, self._seq = evolve, dice, seq
        self._given = list(given)
        self._prompts_opened = 0

    def emit(self, event: Event) -> None:
        self.events.append(event)
        self.state = self._evolve(self.state, event)

    def accept(self) -> None:
        """Says that no refusal follows, as a roll does. A decider need say it only before long work."""

    def roll(self, combatant: str, purpose: str, formula: Formula | None = None) -> Sum:
        """The purpose's own dice, plus any `modifier` that the roller declared, and their conditions."""
        modifier = self.modifiers.get(combatant, 0)
        if self._given and self.modifiers:  # Only a roll that was given can have a modifier of its own.
            modifier += self.modifiers.get(roll_key(combatant, purpose, self.rolls), 0)
        roll = self.plain_roll(combatant, purpose, formula).plus(modifier, "modifier")
        return roll if combatant == GM else self.state[combatant].modified(roll, purpose)

    def plain_roll(self, combatant: str, purpose: str, formula: Formula | None = None, kept: Roll | None = None) -> Sum:
        """A roll that nothing adds to, such as damage. `kept` is what `set_aside` returned earlier."""
        formula = formula or self.system.purposes[purpose]
        assert formula, f"{purpose} has no dice of its own"
        if not formula.dice:
            return Sum.of(formula.value(()))
        roll = kept or self.set_aside(combatant, purpose, formula) or _throw(self._dice, combatant, purpose, formula)
        self.rolls.append(roll)
        return Sum.of(roll.value)

    def roll_unasked(self, combatant: str, purpose: str, formula: Formula) -> Roll:
        """A roll that the server makes in every dice mode. An event must keep it, as the record's `rolls` do not."""
        return _throw(self._dice, combatant, purpose, formula, unasked=True)

    def set_aside(self, combatant: str, purpose: str, formula: Formula) -> Roll | None:
        """Takes a roll that was given with this action, without using it yet."""
        for position, roll in enumerate(self._given):
            if (roll.combatant, roll.purpose, roll.formula) == (combatant, purpose, formula.text):
                return self._given.pop(position)
        return None

    def ask(self, *questions: Question) -> None:
        """Makes these the open prompts. One that is open already keeps its id."""
        wanted = {question[:2] for question in questions}
        for prompt in self.state.prompts:
            if (prompt.combatant, prompt.kind) not in wanted:
                self.emit(PromptClosed(id=prompt.id, combatant=prompt.combatant))
        for combatant, kind, options in questions:
            asked = self.state.prompt_for(combatant)
            if not asked or asked.options != options:
                id = asked.id if asked else self._new_prompt_id()
                self.emit(PromptOpened(id=id, combatant=combatant, kind=kind, options=options))

    def _new_prompt_id(self) -> str:
        self._prompts_opened += 1
        id = f"{self._seq}-{self._prompts_opened}"
        # A concession and the action that it interrupted are two plays in one record.
        return self._new_prompt_id() if any(prompt.id == id for prompt in self.state.prompts) else id


class Accepted(Exception):
    """A `Rehearsal` has got past every refusal."""


class Rehearsal(Play[S]):
    """A play that goes only as far as it takes to know that the action is allowed."""

    def accept(self) -> None:
        raise Accepted


def _throw(dice: Dice, combatant: str, purpose: str, formula: Formula, *, unasked: bool = False) -> Roll:
    if isinstance(dice, CarriedDice):
        if carried := dice.take(combatant, purpose, formula):
            return carried
        dice = dice.fresh
    if unasked and isinstance(dice, TableDice):
        dice = dice.unasked
    faces = dice.throw(formula)
    if faces is None:
        raise RollNeeded(combatant, purpose, formula)
    return _roll(combatant, purpose, formula.text, faces, dice.source)


@lru_cache(maxsize=4096)
def _roll(combatant: str, purpose: str, formula: str, faces: tuple[int, ...], source: Source) -> Roll:
    """A simulation makes the same few again and again, so each is validated once."""
    return Roll(combatant=combatant, purpose=purpose, formula=formula, faces=faces, total=sum(faces), source=source)
