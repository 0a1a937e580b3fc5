"""The `rolls` of an action: whose each one is, and which dice it must be."""

from collections.abc import Iterable

from events.actions import Action
from events.checks import MakeCheck
from events.common import Prompt
from events.conditions import Amounts
from events.effects import Effect
from events.formula import Formula, parse
from events.model import unknown
from events.moves import Use
from events.rolls import FoundryRoll, Roll, Roll20Roll
from events.secrecy import GM
from rules.common.checks import check_dice
from rules.common.gate import check_name
from rules.common.moves import find_move
from rules.dice import given
from rules.state import S
from rules.system import System


def read_rolls(
    system: System[S], state: S, action: Action, carrier: Action, awaited: Prompt | None = None
) -> tuple[list[Roll], dict[str, list[int]]]:
    """The rolls that `carrier` brings for `action`, and the faces of those that came from a virtual tabletop.

    All are checked here, needed or not, so that no refusal can depend on how one of them comes out.
    """
    rolls: list[Roll] = []
    reduced: dict[str, list[int]] = {}
    seen: set[tuple[str, str]] = set()
    for key, value in sorted((carrier.rolls or {}).items()):  # The order of keys is not hashed, so it must not count.
        whose = combatant, purpose = _whose(system, state, carrier, key)
        if whose in seen:
            raise given.bad_roll(key, "This roll is given twice.")
        seen.add(whose)
        if awaited and awaited.formula and whose == (awaited.combatant, awaited.purpose):
            formula = parse(awaited.formula)
        elif found := dice_for(system, state, action, combatant, purpose):
            formula = found
        else:
            if isinstance(value, FoundryRoll | Roll20Roll):
                reduced[key] = given.unneeded_faces(key, value)
            continue
        read = given.read(key, combatant, purpose, formula, value)
        if isinstance(value, FoundryRoll | Roll20Roll):
            reduced[key] = list(read[0].faces)
        rolls += read
    if awaited and (awaited.combatant, awaited.purpose) not in seen:
        raise given.bad_roll(str(awaited.purpose), f"This roll is awaited, and is missing. It is {awaited.formula}.")
    return rolls, reduced


def dice_for(system: System[S], state: S, action: Action, combatant: str, purpose: str) -> Formula | None:
    """The dice that this action could lead a combatant, or the GM, to roll for a purpose."""
    own = combatant == action.roller
    if own and isinstance(action, MakeCheck) and purpose == "check":
        return check_dice(system.extras, action)
    if own and (effect := _effect_of(system, state, action)) and effect.purpose == purpose:
        return effect.formula
    if combatant == GM:
        borne = (condition for bearer in state.combatants.values() for condition in bearer.conditions)
        return _first_for(purpose, (condition.each_round for condition in borne if condition.secret))
    fixed = system.purposes[purpose]
    if fixed and own and purpose in system.display.rolls.get(type(action), ()):
        return fixed
    each_round = (condition.each_round for condition in state[combatant].conditions if not condition.secret)
    lingering = _first_for(purpose, (*system.extras.in_the_air(state, combatant), *each_round))
    return (lingering or fixed) if fixed else system.formula_for(state, action, combatant, purpose) or lingering


def _first_for(purpose: str, owed: Iterable[Amounts | None]) -> Formula | None:
    return next((amounts.formula for amounts in owed if amounts and amounts.purpose == purpose), None)


def _effect_of(system: System[S], state: S, action: Action) -> Effect | None:
    if isinstance(action, Use):
        return find_move(system.extras.moves(state[action.actor].sheet), action.move).effect
    return action if isinstance(action, Effect) else None


def _whose(system: System[S], state: S, action: Action, key: str) -> tuple[str, str]:
    combatant, dot, purpose = key.rpartition(".")
    if purpose not in system.purposes:
        raise given.bad_roll(key, unknown("purpose", purpose, system.purposes))
    if dot:
        if combatant != GM:
            check_name(combatant, state.combatants)
        if isinstance(action, MakeCheck) and (combatant, purpose) == (action.actor, "check"):
            combatant = action.roller
    elif not (combatant := action.roller or ""):
        raise given.bad_roll(key, f"`{action.type}` has no actor, so say whose roll this is: `COMBATANT.{purpose}`.")
    return combatant, purpose
