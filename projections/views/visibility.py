"""Models as JSON, with no more in them than a `Sight` allows."""

from collections.abc import Collection
from functools import cache
from typing import Any

from events.model import Json, Model
from rules.sight import WITHHELD, Aloud, Sight, guards, unmarked_fields
from rules.state import AnyState, Combatant
from rules.system import System


class Lens(Sight):
    """What it gives may be shared with other requests: copy before changing it."""

    def show(self, model: Model, *, inner: bool = False) -> Json:
        shown, kind = model.dump(), type(model)
        if not self.restricted:
            return shown
        keys = _keys(kind)
        if (unmarked := unmarked_fields(kind)) and not self.sees_unmarked(model, inner=inner):
            for name in unmarked:
                shown.pop(keys[name], None)
        for name, rule, nests in guards(kind):
            if (key := keys[name]) in shown:
                seen = rule(self, model, whole := getattr(model, name))
                if seen is WITHHELD:
                    del shown[key]
                elif seen is not whole or (nests and seen):
                    shown[key] = self._plain(seen)
        return shown

    def show_all(self, models: Collection[Model]) -> list[Json]:
        return [self.show(model) for model in models if self.sees(model)]

    def show_state(self, system: System[Any], state: AnyState) -> Json:
        shown = self.show(state.but(combatants={}))
        shown["combatants"] = {
            id: self.recall(Lens._show_combatant, system, combatant)
            for id, combatant in state.combatants.items()
            if id not in self.hidden
        }
        shown["waiting_on_gm"] = not self.hidden.isdisjoint(state.awaited)
        if self.waits_on_gm(state):
            shown |= {"turn": None, "waiting_on_gm": True}
        return shown

    def _show_combatant(self, system: System[Any], combatant: Combatant) -> Json:
        return self.show(combatant, inner=True) | {"health": health_word(system, combatant)}

    def _plain(self, value: Any) -> Any:
        match value:
            case tuple() | list():
                return [self._plain(item) for item in value if not isinstance(item, Model) or self.sees(item)]
            case dict():
                return {
                    k: self._plain(item) for k, item in value.items() if not isinstance(item, Model) or self.sees(item)
                }
            case Aloud(total):
                return {"total": total}
            case Model():
                return self.show(value, inner=True) if self.sees(value) else None
        return value


EVERYTHING = Lens()


@cache
def _keys(model: type[Model]) -> dict[str, str]:
    return {name: field.serialization_alias or name for name, field in model.model_fields.items()}


def health_word(system: System[Any], combatant: Combatant) -> str:
    """All that players learn of a veiled combatant's tracks."""
    left, whole = system.health(combatant)
    if combatant.status not in ("active", "left"):
        return "down"
    if left >= whole:
        return "unhurt"
    return "hurt" if left * 2 > whole else "badly hurt" if left * 4 > whole else "barely standing"
