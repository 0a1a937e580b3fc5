"""The rolls that came with a record, which are not always those that it used."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from events.formula import parse
from events.model import Json
from events.record import given_within, made_rolls, track_rolls
from events.rolls import Given, Roll
from events.secrecy import GM
from rules.dice import given
from rules.refusals import Refusal


def given_with(record: Json) -> Iterator[Roll]:
    """What the author said that the dice showed, if the record used it or set it aside.

    Damage given with a strike is used by the defender's record, and again after each rewind. It was rolled once, here.
    """
    if not (declared := record["action"].get("rolls")):
        return
    taken = {(roll["combatant"], roll["purpose"]): roll for roll in given_within(record)}
    for key, value in declared.items():
        combatant, _, purpose = key.rpartition(".")
        with suppress(KeyError, TypeError, ValueError, Refusal):  # Not needed; or nonsense, in an imported record.
            roll = taken.get((combatant or record["action"].get("actor"), purpose)) or taken[GM, purpose]
            read = given.read(key, roll["combatant"], purpose, parse(roll["formula"]), _given().validate_python(value))
            yield from (each.but(source=roll["source"]) for each in read)


def first_given_in(record: Mapping[str, Any], roll: Roll) -> int:
    """For one of the rolls `given_with` the record: the record in which a person gave it, before any carrying."""
    if "amendment" not in record:
        return int(record["seq"])
    action = record["action"]
    whose = (GM, action.get("actor")) if roll.gm_only else (roll.combatant,)  # A secret check is the GM's roll.
    key = next((dotted for id in whose if (dotted := f"{id}.{roll.purpose}") in action["rolls"]), roll.purpose)
    return int(record.get("origins", {}).get("given", {}).get(key, record["amendment"]["seq"]))


def newly_made(record: Any) -> list[Json]:
    """Those of its `rolls` that no person gave, and that it did not carry."""
    carried, tracks = dict(enumerate(record.get("origins", {}).get("made", ()))), len(track_rolls(record))
    return [roll for index, roll in enumerate(made_rolls(record)) if index >= tracks and not carried.get(index)]


@cache
def _given() -> TypeAdapter[Any]:
    return TypeAdapter(Given)
