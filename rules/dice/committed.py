"""The server's dice: fixed in advance by a secret, and checkable by anyone once it is revealed."""

import hashlib
import hmac

from events.formula import Formula
from events.rolls import Source

_SPAN = 2**64


def commitment(secret: str) -> str:
    return hashlib.sha256(bytes.fromhex(secret)).hexdigest()


class CommittedDice:
    """The dice of one record."""

    source: Source = "server"

    def __init__(self, secret: str, encounter: str, seq: int, entropy: str | None) -> None:
        self._key = bytes.fromhex(secret)
        self._encounter, self._seq, self._entropy = encounter, seq, entropy or ""
        self._draws = 0

    def throw(self, formula: Formula) -> tuple[int, ...]:
        return tuple(self._face(faces) for faces in formula.dice)

    def _face(self, faces: range) -> int:
        # A number past the last whole multiple of the sides would favor the low faces, so it is drawn again.
        while (number := self._draw()) >= _SPAN - _SPAN % len(faces):
            pass
        return faces[number % len(faces)]

    def _draw(self) -> int:
        message = f"fracas-dice-1:{self._encounter}:{self._seq}:{self._draws}:{self._entropy}"
        self._draws += 1
        return int.from_bytes(hmac.digest(self._key, message.encode(), "sha256")[:8], "big")
