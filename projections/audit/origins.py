"""Part of the second check: a carried roll is the one that was first made, and came with its own action."""

from collections import defaultdict
from collections.abc import Collection

from events.model import Json
from events.record import Origin, Record, made_rolls
from projections.audit.report import Fault
from projections.fold.line import Lines

Identity = tuple[int, int]
"""The record that made a roll, and its place among those that the record made."""


class Provenance:
    def __init__(self, lines: Lines, named: Collection[int]) -> None:
        """`named` are the actions that some correction names. Only their rolls are kept."""
        self._lines, self._named = lines, named
        self._held: dict[int, dict[Identity, Json]] = {}
        self._users: defaultdict[Identity, list[int]] = defaultdict(list)

    def follow(self, record: Record) -> list[Origin | None]:
        """The origin of each of the record's `made_rolls`, or None for one that is new. Raises `Fault`."""
        seq, rolls = record["seq"], made_rolls(record)
        origins = record.get("origins", {}).get("made") or [None] * len(rolls)
        if len(origins) != len(rolls):
            raise Fault("Its `origins` are not one for each roll that no person gave.")
        identities = [(each["seq"], each["index"]) if each else (seq, at) for at, each in enumerate(origins)]
        if seq in self._named:
            self._held[seq] = dict(zip(identities, rolls, strict=True))
        for roll, origin, identity in zip(rolls, origins, identities, strict=True):
            if origin:
                self._check(record, roll, identity)
        return origins

    def _check(self, record: Record, roll: Json, identity: Identity) -> None:
        seq, amendment = record["seq"], record.get("amendment")
        which = f"The {roll['purpose']} roll of {roll['combatant']}"
        source = (amendment.get("carried_from") or amendment.get("replaces") or 0) if amendment else 0
        if source >= seq or not (had := self._held.get(source, {}).get(identity)):
            raise Fault(f"{which} is taken from record {identity[0]}, and its own action never had it.")
        if had != roll:
            raise Fault(f"{which} shows {roll['faces']}, and is not the roll that record {identity[0]} made.")
        line = self._lines.to(seq)
        if twice := [user for user in (identity[0], *self._users[identity]) if user in line]:
            raise Fault(f"{which} is used twice: record {twice[0]} has it too, and is not undone.")
        self._users[identity].append(seq)
