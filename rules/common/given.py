"""The `rolls` of an action: whose each one is, and which dice it must be."""

from events.actions import Action
from events.common import Prompt
from events.formula import parse
from events.model import unknown
from events.rolls import FoundryRoll, Roll, Roll20Roll
from rules.common.gate import check_name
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
        elif found := system.purposes[purpose] or system.formula_for(state, action, combatant, purpose):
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


def _whose(system: System[S], state: S, action: Action, key: str) -> tuple[str, str]:
    combatant, dot, purpose = key.rpartition(".")
    if purpose not in system.purposes:
        raise given.bad_roll(key, unknown("purpose", purpose, system.purposes))
    if dot:
        check_name(combatant, state.combatants)
    elif not (combatant := getattr(action, "actor", "")):
        raise given.bad_roll(key, f"`{action.type}` has no actor, so say whose roll this is: `COMBATANT.{purpose}`.")
    return combatant, purpose
