"""The dice of a simulation."""

from hashlib import blake2b

from events.formula import Formula
from events.rolls import Source

_ENOUGH = 2**80
"""While the number that faces are cut from is past this, no face is favored by as much as 1 in 2^70."""


class SeededDice:
    """The dice of one step of one run. They depend on nothing else, so a run can be paused, or played again alone."""

    source: Source = "simulated"

    def __init__(self, seed: int, run: int, step: int) -> None:
        self._name = f"fracas-simulation-1:{seed}:{run}:{step}"
        self._number = self._draws = 0

    def throw(self, formula: Formula) -> tuple[int, ...]:
        return tuple(map(self._face, formula.dice))

    def _face(self, faces: range) -> int:
        if self._number < _ENOUGH:
            self._number = int.from_bytes(blake2b(f"{self._name}:{self._draws}".encode()).digest(), "big")
            self._draws += 1
        self._number, position = divmod(self._number, len(faces))
        return faces[position]
