"""An old action with the dice that it had: all that it takes to declare it again."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from events.actions import SupplyRoll
from events.common import Prompt
from events.formula import parse
from events.model import Json
from events.record import Author, Record, given_within, made_rolls
from events.rolls import Roll
from rules.common.gate import check_names
from rules.common.given import read_rolls
from rules.dice.carried import Made
from rules.engine import Engine
from rules.refusals import Refusal
from rules.state import AnyState


class Gave(NamedTuple):
    """One entry of an action's `rolls`, needed or not."""

    key: str
    value: Any
    roll: Roll
    seq: int
    """The record in which a person first gave it."""


class Past(NamedTuple):
    seq: int
    by: Author
    action: Json
    answered: Prompt | None
    interrupted: tuple[Prompt, ...]
    """The prompts that were open, or put aside for a roll, when it was declared."""
    given: list[Gave]
    made: list[Made]
    shown: list[Roll]
    """The rolls that it used, of which some may have been given with an earlier action."""


def remembered(engine: Engine[Any], before: AnyState, record: Record) -> Past:
    seq, declared, origins = record["seq"], record["action"], record.get("origins", {})
    sourced = [Roll.model_validate(roll) for roll in given_within(record)] if declared.get("rolls") else []
    given = [
        Gave(key, declared["rolls"][key], _sourced(roll, sourced), origins.get("given", {}).get(key, seq))
        for key, roll in read_each(engine, before, declared)
    ]
    carried = dict(enumerate(origins.get("made", ())))
    made = [
        Made(Roll.model_validate(roll), carried.get(index) or {"seq": seq, "index": index})
        for index, roll in enumerate(made_rolls(record))
        if len(roll["faces"]) == len(parse(roll["formula"]).dice)  # An imported record may hold anything.
    ]
    answered = next((prompt for prompt in before.prompts if prompt.id == record.get("answers")), None)
    interrupted = (*before.prompts, *(before.waiting.prompts if before.waiting else ()))
    shown = [*map(Roll.model_validate, record["rolls"])]
    return Past(seq, record["by"], declared, answered, interrupted, given, made, shown)


def read_each(engine: Engine[Any], state: AnyState, declared: Json) -> Iterator[tuple[str, Roll]]:
    """Each key of the action's `rolls` that fits some dice in this state, with its first roll."""
    for key, value in sorted((declared.get("rolls") or {}).items()):
        with suppress(Refusal):
            action = carrier = engine.read_action(declared | {"rolls": {key: value}})
            check_names(carrier, state.combatants)
            awaited = None
            if isinstance(carrier, SupplyRoll) and state.waiting:
                action, asked = engine.read_action(state.waiting.declared.action), state.prompts[0]
                awaited = asked if key in (asked.purpose, f"{asked.combatant}.{asked.purpose}") else None
            yield from ((key, roll) for roll in read_rolls(engine.system, state, action, carrier, awaited)[0][:1])


def whose(roll: Roll) -> tuple[str, str]:
    return roll.combatant, roll.purpose


def same_dice(one: Roll, other: Roll) -> bool:
    """Whether they differ in no more than the tabletop that they came from."""
    return one.but(source=other.source) == other


def _sourced(roll: Roll, recorded: list[Roll]) -> Roll:
    return next((each for each in recorded if same_dice(each, roll)), roll)
