"""From what the GM asked for to what must be played, and in what order."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from events.model import Json
from events.record import GIVEN
from events.rolls import Roll
from rules.amending.past import Past, same_dice, whose


class Plan(NamedTuple):
    later: Sequence[Past]
    """The old actions to declare again."""
    to: int | None = None
    """The record that the fight first goes back to. None for a `carry`."""
    record: int = 0
    new: Sequence[Json] = ()
    """The GM's own actions, which come first."""
    replaced: Past | None = None
    corrected: Mapping[int, Json] = {}
    """By the seq of an old action, the `rolls` that it is to have in place of its own."""
    skipped: Sequence[int] = ()


def amending(declared: Json, line: Sequence[Past], left: Sequence[Past]) -> Plan:
    """`line` holds the record and all after it, and may begin earlier. `left` is what an earlier stop left to carry."""
    record = declared["record"]
    earlier, (target, *later) = [p for p in line if p.seq < record], [p for p in line if p.seq >= record]
    if declared.get("actions") is not None:
        return Plan([*later, *left], record - 1, record, declared["actions"], replaced=target)
    corrected: dict[int, Json] = {}
    for key, value in sorted((declared.get("rolls") or {}).items()):
        giver, its_key = _giver(key, target, earlier)
        corrected.setdefault(giver.seq, {})[its_key] = value
    first = min(corrected, default=record)
    again = [*(past for past in earlier if past.seq >= first), target, *later, *left]
    return Plan(again, first - 1, record, declared.get("before") or (), corrected=corrected)


def carrying(first: int | None, left: Sequence[Past]) -> Plan:
    seqs = [past.seq for past in left]
    skipped = len(seqs) if first is None else seqs.index(first)
    return Plan(left[skipped:], skipped=seqs[:skipped])


def shows_earlier_dice(past: Past) -> bool:
    """Whether `amending` may need the line from before this record."""
    own = {whose(gave.roll) for gave in past.given}
    return any(roll.source in GIVEN and whose(roll) not in own for roll in past.shown)


def _giver(key: str, target: Past, earlier: Sequence[Past]) -> tuple[Past, str]:
    """The action that must be given this roll, and the key that it has there."""
    if not (roll := _meant(key, target)):
        return target, key
    for past in (target, *reversed(earlier)) if roll.source in GIVEN else ():
        for gave in past.given:
            if same_dice(gave.roll, roll):
                return past, gave.key
    return target, roll.purpose if roll.combatant == target.action.get("actor") else ".".join(whose(roll))


def _meant(key: str, target: Past) -> Roll | None:
    """A bare purpose is the actor's roll or, as with the damage that a defender's record shows, the only such roll."""
    combatant, _, purpose = key.rpartition(".")
    rolls = [roll for roll in (*(gave.roll for gave in target.given), *target.shown) if roll.purpose == purpose]
    if not combatant and len({roll.combatant for roll in rolls}) == 1:
        return rolls[0]
    return next((roll for roll in rolls if roll.combatant == (combatant or target.action.get("actor"))), None)
