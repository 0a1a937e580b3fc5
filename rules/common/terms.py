"""What a schema cannot check of an effect or a move: that its words mean something in this system, on this sheet."""

from collections.abc import Iterator
from typing import Any

from events.actions import Deed
from events.conditions import ALL, DEFENSES, TURNS, Amounts, Condition
from events.effects import Effect
from events.model import unknown
from events.sheets import Sheet
from rules.refusals import Malformed
from rules.system import System

Faults = Iterator[tuple[str, str]]


def check_effect(system: System[Any], effect: Effect) -> None:
    if found := list(_effect_faults(system, effect)):
        raise Malformed.of(found[:1])


def check_sheet(system: System[Any], sheet: Sheet) -> None:
    if found := next(_sheet_faults(system, sheet), None):
        raise Malformed.of([found])


def _sheet_faults(system: System[Any], sheet: Sheet) -> Faults:
    moves, weapons = system.extras.moves(sheet), system.extras.weapons(sheet)
    for field, spenders in (("moves", moves), ("weapons", weapons)):
        for at, spender in enumerate(spenders):
            for pool in sorted(spender.spends.keys() - sheet.pools.keys()):
                why = f"{sheet.name}'s {spender.id} spends {pool!r}, which is not one of their `pools`: add it there."
                yield f"{field}.{at}.spends", why
    for at, move in enumerate(moves):
        for path, why in _effect_faults(system, move.effect) if move.effect else ():
            yield f"moves.{at}.effect.{path}", f"{sheet.name}'s {move.id}: {why}"


def _effect_faults(system: System[Any], effect: Effect) -> Faults:
    yield from _amount_faults(system, effect, "")
    if effect.condition:
        yield from ((f"condition.{path}", why) for path, why in _condition_faults(system, effect.condition))


def _amount_faults(system: System[Any], amounts: Amounts, at: str) -> Faults:
    if amounts.formula and not (system.extras.hurt and system.extras.heal):
        yield at + amounts.purpose, f"{system.title} has no rule for an effect's `{amounts.purpose}`: use `adjust`."
    elif amounts.mega and not system.extras.mega_damage:
        yield at + amounts.purpose, f"{system.title} has no mega-damage: leave out the M.D."


def _condition_faults(system: System[Any], condition: Condition) -> Faults:
    purposes = {ALL, *system.purposes}
    for purpose in sorted(condition.modifiers.keys() - purposes):
        yield "modifiers", unknown("purpose", purpose, purposes)
    deeds = {kind.model_fields["type"].default for kind in system.deciders if issubclass(kind, Deed)}
    for thing in sorted(set(condition.forbids) - (known := {DEFENSES, TURNS, "check", *deeds})):
        yield "forbids", unknown("thing to forbid", thing, known)
    if not system.extras.lose_turn:
        timed = {"forbids": TURNS in condition.forbids} | {
            name: getattr(condition, name) for name in ("rounds", "turns", "each_round")
        }
        for name in filter(timed.get, timed):
            yield name, f"{system.title} does not count turns and rounds for conditions: use `end_condition`."
    if condition.each_round:
        yield from _amount_faults(system, condition.each_round, "each_round.")
