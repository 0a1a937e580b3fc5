"""The state of a fight, as far as all systems agree on it. Each system extends both classes."""

from typing import Any, Generic, Literal, Self, TypeVar

from pydantic import Field

from events.common import Declared, Entanglement, Lock, Prompt
from events.conditions import ActiveCondition
from events.model import Json, Model
from events.rolls import Step, Sum
from events.secrecy import GM, Many, MaybeWho, Public, Sealed, Side, Who
from events.sheets import Options, Sheet, Visibility


class Combatant(Model):
    __slots__ = ("_memo",)

    id: Who
    name: Public[str]
    status: Public[str] = "active"
    visibility: Public[Visibility]
    side: str
    meta: dict[str, str]
    sheet: Sheet
    pools: dict[str, int] = Field(default_factory=dict)
    """What is left of each of the sheet's pools."""
    conditions: Public[tuple[ActiveCondition, ...]] = ()
    """Oldest first."""

    @property
    def active(self) -> bool:
        return self.status == "active"

    def modified(self, roll: Sum, purpose: str) -> Sum:
        """With what their conditions add to a roll for this purpose."""
        if not self.conditions:
            return roll
        steps = (Step(op="add", value=c.modifier(purpose), label=c.name, secret=c.secret) for c in self.conditions)
        return roll.with_steps(steps)

    def forbidding(self, *things: str) -> ActiveCondition | None:
        """The condition that forbids any of these, and one that is not secret if there are several."""
        if not self.conditions:
            return None
        found = (each for each in self.conditions if not set(things).isdisjoint(each.forbids))
        return min(found, key=lambda each: each.secret, default=None)

    def lasting(self) -> dict[str, Any]:
        """Beside their tracks and status, the fields that they take along to the next fight."""
        endless = tuple(each for each in self.conditions if each.last_round is None and each.turns_left is None)
        return {"pools": self.pools, "conditions": tuple(each.but(mid_turn=False) for each in endless)}

    def memo(self) -> dict[object, Any]:
        """For what has been worked out from this very object. It is no part of the value, and no copy inherits it."""
        try:
            found: dict[object, Any] = object.__getattribute__(self, "_memo")
        except AttributeError:
            object.__setattr__(self, "_memo", found := {})
        return found


def identity(sheet: Sheet) -> dict[str, Any]:
    """The fields of a combatant that come straight from their sheet."""
    return {field: getattr(sheet, field) for field in ("id", "name", "visibility", "side", "meta")} | {"sheet": sheet}


def entered(combatant: Combatant) -> Json:
    """What `joined` stores of a newcomer. Leaving out defaults lets a combatant gain fields and change no record."""
    return combatant.model_dump(mode="json", exclude=set(identity(combatant.sheet)), exclude_defaults=True)


class Waiting(Model):
    """An action that lacks a roll, and the prompts that it has put aside."""

    declared: Declared
    prompts: tuple[Prompt, ...]


C = TypeVar("C", bound=Combatant)


class State(Model, Generic[C]):
    system: Public[str]
    status: Public[Literal["setup", "active", "closed"]] = "setup"
    round: Public[int] = 0
    turn: MaybeWho = None
    order: Many = ()
    decided: Public[bool] = False
    winner: Side = None
    entanglements: Public[tuple[Entanglement, ...]] = ()
    locks: Public[tuple[Lock, ...]] = ()
    prompts: Public[tuple[Prompt, ...]] = ()
    combatants: Public[dict[str, C]] = Field(default_factory=dict)
    options: Public[Options]
    waiting: Sealed[Waiting | None] = None

    def __getitem__(self, id: str) -> C:
        return self.combatants[id]

    def changing(self, id: str, /, **changes: Any) -> Self:
        """A copy in which one combatant's fields have changed."""
        return self.but(combatants=self.combatants | {id: self.combatants[id].but(**changes)})

    @property
    def standing(self) -> list[C]:
        """The active combatants, in the order that they joined."""
        return [combatant for combatant in self.combatants.values() if combatant.status == "active"]

    @property
    def awaited(self) -> list[str]:
        """The combatants whom play is waiting for."""
        if self.prompts:
            return [prompt.combatant for prompt in self.prompts if prompt.combatant != GM]
        return [self.turn] if self.turn else []

    def prompt_for(self, id: str) -> Prompt | None:
        return next((prompt for prompt in self.prompts if prompt.combatant == id), None)

    def hold_by(self, id: str) -> Entanglement | None:
        return next((hold for hold in self.entanglements if hold.holder == id), None)

    def holds_on(self, id: str) -> list[Entanglement]:
        """Oldest first."""
        return [hold for hold in self.entanglements if hold.held == id]


AnyState = State[Any]
S = TypeVar("S", bound=AnyState)
