"""The rolls that came with a record, which are not always those that it used."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from events.formula import parse
from events.model import Json
from events.rolls import Given, Roll
from projections.audit.dice import GIVEN
from rules.dice import given
from rules.refusals import Refusal


def given_with(record: Json) -> Iterator[Roll]:
    """What the author said that the dice showed, if the record used it or set it aside.

    Damage given with a strike is used by the defender's record, and again after each rewind. It was rolled once, here.
    """
    if not (declared := record["action"].get("rolls")):
        return
    taken = {(roll["combatant"], roll["purpose"]): roll for roll in _given_in([record["events"], record["rolls"]])}
    for key, value in declared.items():
        combatant, _, purpose = key.rpartition(".")
        with suppress(KeyError, TypeError, ValueError, Refusal):  # Not needed; or nonsense, in an imported record.
            roll = taken[combatant or record["action"]["actor"], purpose]
            read = given.read(key, roll["combatant"], purpose, parse(roll["formula"]), _given().validate_python(value))
            yield from (each.but(source=roll["source"]) for each in read)


def _given_in(value: Any) -> Iterator[Json]:
    if isinstance(value, dict) and value.keys() == Roll.model_fields.keys() and value["source"] in GIVEN:
        if isinstance(value["combatant"], str) and isinstance(value["purpose"], str):
            yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _given_in(item)


@cache
def _given() -> TypeAdapter[Any]:
    return TypeAdapter(Given)
