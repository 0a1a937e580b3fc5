"""Where an encounter's records are, and where its log ends."""

from typing import NamedTuple, Self

import orjson
from typing_extensions import TypedDict


class ParentLink(TypedDict):
    id: str
    seq: int


class Segment(NamedTuple):
    """The stretch of a log that one encounter's own stream holds."""

    encounter: str
    first: int
    last: int


class Encounter(NamedTuple):
    """What never changes about an encounter."""

    id: str
    name: str
    owner: str
    """The API key that created its family, or `admin`."""
    ancestors: tuple[Segment, ...] = ()
    """Each encounter that it descends from, root first, with the records shared. A stretch may be empty."""

    @property
    def root(self) -> str:
        return self.ancestors[0].encounter if self.ancestors else self.id

    @property
    def first(self) -> int:
        """The seq of the first record in its own stream."""
        return self.ancestors[-1].last + 1 if self.ancestors else 1

    @property
    def parent(self) -> ParentLink | None:
        return {"id": self.ancestors[-1].encounter, "seq": self.first - 1} if self.ancestors else None

    def descends_from(self, id: str) -> bool:
        return id == self.id or any(segment.encounter == id for segment in self.ancestors)

    def segments(self, first: int, last: int) -> list[Segment]:
        """Where records `first` to `last` are, in order."""
        return [segment for segment in self._cut(first, last) if segment.first <= segment.last]

    def forked(self, id: str, name: str, at: int) -> "Encounter":
        return Encounter(id, name, self.owner, tuple(self._cut(1, at)))

    def _cut(self, first: int, last: int) -> list[Segment]:
        whole = (*self.ancestors, Segment(self.id, self.first, last))
        return [Segment(id, max(start, first), min(end, last)) for id, start, end in whole]

    def encode(self) -> bytes:
        ancestors = [segment._asdict() for segment in self.ancestors]
        return orjson.dumps({"name": self.name, "owner": self.owner, "ancestors": ancestors})

    @classmethod
    def decode(cls, id: str, stored: bytes) -> Self:
        fields = orjson.loads(stored)
        return cls(id, fields["name"], fields["owner"], tuple(Segment(**segment) for segment in fields["ancestors"]))


class Head(NamedTuple):
    encounter: Encounter
    seq: int
    hash: str
    secret: str
    """The dice secret now in force."""
