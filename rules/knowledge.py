"""The fight as one seat knows it: a state that the rules can run on, and that holds no secret.

A seat's choices, odds and refusals are worked out from it, so no rule has to be discreet.

| in the true state | in the known one |
|---|---|
| someone veiled | an ordinary fighter, on a side of their own, who has the fields that show |
| someone hidden | nobody; or `UNSEEN`, in a blow, a hold or a lock that involves one of the seat's own |
| a secret condition, or the prompt for a roll of the GM's own | nothing |
| any other withheld field | its default, or else an empty value |
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, TypeVar, get_origin

from pydantic.fields import FieldInfo

from events.actions import Action, Deed, SupplyRoll
from events.model import Model
from events.notices import Notice
from events.secrecy import named
from rules.common.gate import admit, check_name, check_names
from rules.common.given import read_rolls
from rules.dice.source import Dice
from rules.engine import Decision, Engine
from rules.refusals import NotNow, Refusal
from rules.sight import WITHHELD, Aloud, Sight, guards, subject_fields, unmarked_fields
from rules.state import AnyState, Combatant, S
from rules.system import System

UNSEEN = "_unseen_"
"""The id that stands for everyone hidden. It is in every known state, is never active, and may not be named."""

M = TypeVar("M", bound=Model)


def as_known(system: System[S], state: S, sight: Sight) -> S:
    if not sight.restricted:
        return state
    combatants = {UNSEEN: _unseen(system)}
    for id, combatant in state.combatants.items():
        if id not in sight.hidden:
            combatants[id] = sight.recall(_known_combatant, system, combatant)
    known = _known(state.but(combatants={}), sight, involved=False)
    return known.but(combatants=combatants, turn=None if sight.waits_on_gm(state) else known.turn)


def asked_of(known: AnyState, sight: Sight) -> list[str]:
    """The seat's combatants that have a choice to make. One who owes a roll has none."""
    rolling = {prompt.combatant for prompt in known.prompts if prompt.kind == "roll"}
    return [id for id in known.awaited if id not in rolling and (id in sight.own or not sight.restricted)]


def nameable(deed: Deed) -> bool:
    return UNSEEN not in named(deed)


def choices(engine: Engine[S], state: S, sight: Sight) -> list[Action]:
    if not sight.restricted:
        return engine.choices(state)
    known = as_known(engine.system, state, sight)
    found: list[Action] = []
    for id in asked_of(known, sight):
        prompt = known.prompt_for(id)
        found += (deed.but(prompt=prompt.id) if prompt else deed for deed in engine.deeds(known, id) if nameable(deed))
    return found


def decide(engine: Engine[S], state: S, sight: Sight, action: Action, dice: Dice, seq: int) -> Decision[S]:
    """`Engine.decide`, for an action that the fight as the seat knows it must allow first."""
    if not sight.restricted:
        return engine.decide(state, action, dice, seq)
    try:
        _rehearse(engine, as_known(engine.system, state, sight), action)
    except NotNow as refusal:
        if sight.waits_on_gm(state):
            refusal.detail = "Play is waiting on the GM."
        raise
    try:
        return engine.decide(state, action, dice, seq)
    except Refusal as refusal:
        # An answer to a `roll` prompt speaks only of the seat's own dice, and a notice of nobody else.
        if refusal.code == "bad_roll" or isinstance(action, Notice):
            raise
        raise NotNow("against_the_rules", "Something unseen prevents that. Do something else, or ask the GM.") from None


def _rehearse(engine: Engine[S], known: S, action: Action) -> None:
    """Refuses in the order that `Engine.decide` does."""
    seen = known.combatants.keys() - {UNSEEN}
    check_names(action, seen)
    for id in _rollers(action):
        check_name(id, seen)
    if isinstance(action, SupplyRoll):
        admit(known, action)
    else:
        read_rolls(engine.system, known, action, action)
        engine.rehearse(known, action)


def _rollers(action: Action) -> Iterator[str]:
    return (key.rpartition(".")[0] for key in sorted(action.rolls or ()) if "." in key)


def _known_combatant(sight: Sight, system: System[Any], combatant: Combatant) -> Combatant:
    stand_in = _ordinary(system, combatant.id, combatant.name) if combatant.id in sight.veiled else None
    return _known(combatant, sight, involved=combatant.id in sight.own, stand_in=stand_in)


def _known(model: M, sight: Sight, *, involved: bool, stand_in: Model | None = None, inner: bool = False) -> M:
    """`involved` says that the model is part of one of the seat's own combatants."""
    kind = type(model)
    guesses, changes = stand_in.__dict__ if stand_in else _blanks(kind), {}
    if (unmarked := unmarked_fields(kind)) and not sight.sees_unmarked(model, inner=inner):
        changes = {name: guesses[name] for name in unmarked}
    for name, rule, nests in guards(kind):
        if name not in changes:
            seen = rule(sight, model, whole := getattr(model, name))
            if seen is WITHHELD or type(seen) is Aloud:
                seen = guesses[name]
            elif nests and seen:
                seen = _within(seen, sight, involved)
            if seen is not whole:
                changes[name] = seen
    if not sight.sees(model):
        changes |= {name: UNSEEN for name in subject_fields(kind) if getattr(model, name) in sight.hidden}
    return model.but(**changes) if changes else model


def _within(value: Any, sight: Sight, involved: bool) -> Any:
    def noticed(model: Model) -> bool:
        return sight.sees(model) or (not model.gm_only and (involved or not sight.own.isdisjoint(named(model))))

    if isinstance(value, tuple):
        return tuple(_within(item, sight, involved) for item in value if not isinstance(item, Model) or noticed(item))
    if isinstance(value, dict):
        kept = {key: item for key, item in value.items() if not isinstance(item, Model) or noticed(item)}
        return {key: _within(item, sight, involved) for key, item in kept.items()}
    if isinstance(value, Model):
        return _known(value, sight, involved=involved, inner=True) if noticed(value) else None
    return value


@cache
def _blanks(model: type[Model]) -> dict[str, Any]:
    return {name: _blank(field) for name, field in model.model_fields.items()}


def _blank(field: FieldInfo) -> Any:
    if not field.is_required():
        return field.get_default(call_default_factory=True)
    kind = get_origin(field.annotation) or field.annotation
    return kind() if kind in (bool, int, str, tuple, dict) else None


@lru_cache(maxsize=4096)
def _ordinary(system: System[Any], id: str, name: str) -> Combatant:
    """Whoever the sheet's own example describes, on a side that is nobody else's."""
    extra: Any = system.sheet.model_config["json_schema_extra"]
    own = {"id": id, "name": name, "side": f"{UNSEEN}{id}"}
    return system.enter(system.sheet.model_validate(extra["examples"][0] | own))


@cache
def _unseen(system: System[Any]) -> Combatant:
    return _ordinary(system, UNSEEN, "someone unseen").but(status="unseen", visibility="hidden")
