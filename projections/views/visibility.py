"""The one filter between the game and a player's eyes. It shows what `events.secrecy` marks as allowed, and no more."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Any, Self

from events.model import Json, Model
from events.rolls import Sum
from events.secrecy import Mark, Of, Private, marks, named, naming_fields
from events.sheets import Visibility
from rules.state import AnyState, Combatant
from rules.system import System


class Withheld(Enum):
    WITHHELD = "withheld"


WITHHELD = Withheld.WITHHELD


@dataclass(frozen=True)
class Aloud:
    """A sum of which only the total may be known."""

    total: int


@dataclass(frozen=True)
class Lens:
    """What one viewer may see at one moment. The default is a GM's, and shows everything."""

    restricted: bool = False
    own: frozenset[str] = frozenset()
    veiled: frozenset[str] = frozenset()
    hidden: frozenset[str] = frozenset()
    sides: frozenset[str] = field(default_factory=frozenset)
    """The sides that have a member who is not hidden."""

    @classmethod
    def for_player(cls, own: Collection[str], then: AnyState, now: AnyState) -> Self:
        """Whoever is concealed either `then` or `now` is concealed, so that history gives away no present secret."""
        others = [c for state in (then, now) for c in state.combatants.values() if c.id not in own]
        hidden = frozenset(c.id for c in others if c.visibility == "hidden")
        veiled = frozenset(c.id for c in others if c.visibility == "veiled")
        sides = frozenset(c.side for c in then.combatants.values() if c.id not in hidden)
        return cls(True, frozenset(own), veiled - hidden, hidden, sides)

    def concealing(self, id: str, visibility: Visibility) -> Self:
        """This lens, also hiding what one combatant's visibility at some other moment hid."""
        if not self.restricted or id in self.own or visibility == "open":
            return self
        return (
            replace(self, hidden=self.hidden | {id})
            if visibility == "hidden"
            else replace(self, veiled=self.veiled | {id})
        )

    def sees_all_of(self, id: str | None) -> bool:
        return id not in self.veiled and id not in self.hidden

    def sees(self, model: Model) -> bool:
        """False for a model that would not make sense without someone who is hidden."""
        return not self.hidden or not any(
            mark is Mark.WHO and getattr(model, name) in self.hidden for name, mark in marks(type(model)).items()
        )

    def read(self, model: Model, name: str, *, inner: bool = False) -> Any:
        """One field, or `WITHHELD`. An `inner` model that names nobody is plain data, allowed with its parent."""
        value = getattr(model, name)
        if not self.restricted:
            return value
        match marks(type(model))[name]:
            case Mark.PUBLIC | Mark.WHO:
                return value
            case Mark.MAYBE_WHO:
                return None if value in self.hidden else value
            case Mark.MANY:
                return tuple(id for id in value if id not in self.hidden)
            case Mark.SIDE:
                return value if value in self.sides else None
            case Of(owner, total_aloud):
                if self.sees_all_of(getattr(model, owner)):
                    return value
                return Aloud(value.total) if total_aloud and isinstance(value, Sum) else WITHHELD
            case Private(owner, rest):
                if getattr(model, owner) in self.own:
                    return value
                return rest(value) if rest and self.sees_all_of(getattr(model, owner)) else WITHHELD
            case None if isinstance(model, Combatant):  # Whoever else it names, as a duelist does those in range.
                return value if self.sees_all_of(model.id) else WITHHELD
            case None if not naming_fields(type(model)):
                return value if inner else WITHHELD
            case None if Mark.WHO in marks(type(model)).values() and all(map(self.sees_all_of, named(model))):
                return value
        return WITHHELD

    def show(self, model: Model, *, inner: bool = False) -> Json:
        if not self.restricted:
            return model.dump()
        fields = type(model).model_fields
        values = (
            (info.serialization_alias or name, self.read(model, name, inner=inner)) for name, info in fields.items()
        )
        return {key: self._plain(value) for key, value in values if value is not WITHHELD}

    def show_all(self, models: Collection[Model]) -> list[Json]:
        return [self.show(model) for model in models if self.sees(model)]

    def show_state(self, system: System[Any], state: AnyState) -> Json:
        shown = self.show(state)
        for id, combatant in shown["combatants"].items():
            combatant["health"] = health_word(system, state[id])
        shown["waiting_on_gm"] = not self.hidden.isdisjoint(state.awaited)
        if state.awaited and self.hidden.issuperset(state.awaited):
            shown["turn"] = None
        return shown

    def _plain(self, value: Any) -> Any:
        match value:
            case Model():
                return self.show(value, inner=True) if self.sees(value) else None
            case Aloud(total):
                return {"total": total}
            case tuple() | list():
                return [self._plain(item) for item in value if not isinstance(item, Model) or self.sees(item)]
            case dict():
                return {
                    k: self._plain(item) for k, item in value.items() if not isinstance(item, Model) or self.sees(item)
                }
        return value


EVERYTHING = Lens()


def health_word(system: System[Any], combatant: Combatant) -> str:
    """All that players learn of a veiled combatant's tracks."""
    left, whole = system.health(combatant)
    if combatant.status not in ("active", "left"):
        return "down"
    if left >= whole:
        return "unhurt"
    return "hurt" if left * 2 > whole else "badly hurt" if left * 4 > whole else "barely standing"
