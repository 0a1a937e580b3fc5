"""What one seat may see, field by field. It is the only reader of the marks in `events.secrecy`."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from enum import Enum
from functools import cache, partial
from typing import Any, NamedTuple, Self, TypeVar, get_args

from events.model import Model
from events.rolls import Sum
from events.secrecy import Mark, Of, Private, marks, named, naming_fields, subjects_field
from events.sheets import Visibility
from rules.state import AnyState, Combatant
from rules.system import System

T = TypeVar("T")
MAX_MEMO = 16
"""Results kept on one combatant. Seats that are denied the same combatants share theirs."""


class Withheld(Enum):
    WITHHELD = "withheld"


WITHHELD = Withheld.WITHHELD


@dataclass(frozen=True)
class Aloud:
    """A sum of which only the total may be known."""

    total: int


@dataclass(frozen=True)
class Sight:
    """At one moment. The default is a GM's, who sees everything."""

    restricted: bool = False
    own: frozenset[str] = frozenset()
    veiled: frozenset[str] = frozenset()
    hidden: frozenset[str] = frozenset()
    winner: str | None = None
    """The side that has won, unless all its members are hidden."""

    @classmethod
    def for_player(cls, own: Collection[str], then: AnyState, now: AnyState) -> Self:
        """Whoever is concealed either `then` or `now` is concealed, so that history gives away no present secret."""
        states = (then,) if then is now else (then, now)
        others = [c for state in states for c in state.combatants.values() if c.visibility != "open"]
        hidden = frozenset([c.id for c in others if c.visibility == "hidden"]).difference(own)
        veiled = frozenset([c.id for c in others]).difference(own, hidden)
        seen = then.winner and any(c.side == then.winner and c.id not in hidden for c in then.combatants.values())
        return cls(True, frozenset(own), veiled, hidden, then.winner if seen else None)

    def concealing(self, id: str, visibility: Visibility) -> Self:
        """This sight, also denied what one combatant's visibility at some other moment hid."""
        if not self.restricted or id in self.own or visibility == "open":
            return self
        if visibility == "hidden":
            return replace(self, hidden=self.hidden | {id})
        return replace(self, veiled=self.veiled | {id})

    def sees_all_of(self, id: str | None) -> bool:
        return id not in self.veiled and id not in self.hidden

    def sees(self, model: Model) -> bool:
        """False for a model that is the GM's alone, or would not make sense without someone who is hidden."""
        if self.restricted and model.gm_only:
            return False
        if not (hidden := self.hidden):
            return True
        if (group := subjects_field(type(model))) and hidden.issuperset(getattr(model, group)):
            return False
        return hidden.isdisjoint([getattr(model, name) for name in subject_fields(type(model))])

    def sees_unmarked(self, model: Model, *, inner: bool) -> bool:
        """An `inner` model that names nobody is plain data, allowed with its parent."""
        kind = type(model)
        if _is_combatant(kind):  # Whoever else it names, as a duelist does those in range.
            return self.sees_all_of(model.id)  # type: ignore[attr-defined]
        if not naming_fields(kind):
            return inner
        return bool(subject_fields(kind)) and all(map(self.sees_all_of, named(model)))

    def waits_on_gm(self, state: AnyState) -> bool:
        """Whether all whom play is waiting for are hidden, or it waits for a roll of the GM's own."""
        if self.restricted and state.prompts and not state.awaited:
            return True
        return bool(self.hidden and state.awaited) and self.hidden.issuperset(state.awaited)

    def read(self, model: Model, name: str) -> Any:
        """One field, or as much of it as may be seen, or `WITHHELD`. Models within it are the caller's to go into."""
        value = getattr(model, name)
        return _rules(type(model))[name](self, model, value) if self.restricted else value

    def recall(self, make: Callable[[Self, System[Any], Combatant], T], system: System[Any], combatant: Combatant) -> T:
        """What `make` gives, worked out once: an action leaves most combatants the very objects that they were."""
        key, memo = (make, self.restricted, self.veiled, self.hidden, combatant.id in self.own), combatant.memo()
        found: T | None = memo.get(key)
        if found is None:
            if len(memo) == MAX_MEMO:
                memo.clear()
            found = memo[key] = make(self, system, combatant)
        return found


@cache
def unmarked_fields(model: type[Model]) -> tuple[str, ...]:
    return tuple(name for name, mark in marks(model).items() if mark is None)


Rule = Callable[[Sight, Model, Any], Any]
"""From a model and the value of one of its fields, what may be seen of that value. The whole is the same object."""


class Guard(NamedTuple):
    name: str
    rule: Rule
    nests: bool
    """Whether the field holds models that have marks of their own."""


@cache
def guards(model: type[Model]) -> tuple[Guard, ...]:
    """The fields that need a look even when the unmarked ones are seen."""
    every = (
        Guard(
            name, _for_field(model, name, _rule(mark or Mark.PUBLIC)), _has_marks(model.model_fields[name].annotation)
        )
        for name, mark in marks(model).items()
    )
    return tuple(guard for guard in every if guard.nests or guard.rule is not _whole)


@cache
def _rules(model: type[Model]) -> dict[str, Rule]:
    return {name: _for_field(model, name, _rule(mark) if mark else _unmarked) for name, mark in marks(model).items()}


def _for_field(model: type[Model], name: str, rule: Rule) -> Rule:
    annotation = model.model_fields[name].annotation
    return partial(_unnamed, rule) if Sum in (annotation, *get_args(annotation)) else rule


def _unnamed(rule: Rule, sight: Sight, model: Model, value: Any) -> Any:
    """A secret condition shows in a sum as a modifier with no name."""
    seen = rule(sight, model, value)
    return seen.without_secrets() if type(seen) is Sum else seen


def _rule(mark: Mark | Of | Private) -> Rule:
    if isinstance(mark, Mark):
        return _RULES[mark]
    return partial(_of, mark) if isinstance(mark, Of) else partial(_private, mark)


def _whole(sight: Sight, model: Model, value: Any) -> Any:
    return value


def _unmarked(sight: Sight, model: Model, value: Any) -> Any:
    return value if sight.sees_unmarked(model, inner=False) else WITHHELD


def _of(mark: Of, sight: Sight, model: Model, value: Any) -> Any:
    if sight.sees_all_of(getattr(model, mark.owner)):
        return value
    return Aloud(value.total) if mark.total_aloud and isinstance(value, Sum) else WITHHELD


def _private(mark: Private, sight: Sight, model: Model, value: Any) -> Any:
    if (owner := getattr(model, mark.owner)) in sight.own:
        return value
    return mark.rest(value) if mark.rest and sight.sees_all_of(owner) else WITHHELD


def _many(sight: Sight, model: Model, ids: tuple[str, ...]) -> tuple[str, ...]:
    hidden = sight.hidden
    return tuple(id for id in ids if id not in hidden) if hidden and not hidden.isdisjoint(ids) else ids


_RULES: dict[Mark, Rule] = {
    Mark.PUBLIC: _whole,
    Mark.WHO: _whole,
    Mark.SEALED: lambda sight, model, value: WITHHELD,
    Mark.MAYBE_WHO: lambda sight, model, id: None if id in sight.hidden else id,
    Mark.MANY: _many,
    Mark.BY_WHO: lambda sight, model, by_id: {id: each for id, each in by_id.items() if id not in sight.hidden},
    Mark.SIDE: lambda sight, model, side: side if side == sight.winner else None,
}


def _has_marks(annotation: Any) -> bool:
    if isinstance(annotation, type) and issubclass(annotation, Model):
        return any(marks(annotation).values()) or bool(guards(annotation))
    return any(map(_has_marks, get_args(annotation)))


@cache
def subject_fields(model: type[Model]) -> tuple[str, ...]:
    """Those that name someone without whom the model would not make sense."""
    return tuple(name for name, mark in marks(model).items() if mark is Mark.WHO)


@cache
def _is_combatant(model: type[Model]) -> bool:
    """`isinstance` is slow on a pydantic model, and this is asked of every one that is shown."""
    return issubclass(model, Combatant)
