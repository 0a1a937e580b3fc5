"""Where an encounter's records are, and where its log ends."""

from typing import NamedTuple, Self

import orjson
from typing_extensions import TypedDict

HEAD_FIELDS = ("encounter", "name", "archived", "next", "revision")
"""The fields of a head that `Encounter.decode` takes. The first never changes."""


class ParentLink(TypedDict):
    id: str
    seq: int


class Position(NamedTuple):
    """A record of a log. A seq alone does not name one: after a failover or a restore, another record can take it."""

    seq: int
    hash: str


class Segment(NamedTuple):
    """The stretch of a log that one encounter's own stream holds."""

    encounter: str
    first: int
    last: int


class Encounter(NamedTuple):
    """What is known of an encounter beside its log."""

    id: str
    name: str
    owner: str
    """The API key that created its family, or `admin`."""
    ancestors: tuple[Segment, ...] = ()
    """Each encounter that it descends from, root first, with the records shared. A stretch may be empty."""
    previous: ParentLink | None = None
    """The fight that its family is the sequel of."""
    first_fight: str | None = None
    """For a sequel, the root of the family that began its campaign."""
    after_fork: bool = False
    """Whether an earlier fight of its campaign is a fork."""
    archived: bool = False
    next: tuple[str, ...] = ()
    """Its sequels, but for those in the trash."""
    revision: int = 0
    """Changes when its name, `archived`, `next` or one of its seats is changed, so that a cached copy is found out."""

    @property
    def campaign(self) -> str:
        return self.first_fight or self.root

    @property
    def what_if(self) -> bool:
        return bool(self.ancestors) or self.after_fork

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
        return Encounter(id, name, self.owner, tuple(self._cut(1, at)), self.previous, self.first_fight)

    def continued(self, id: str, name: str, at: int) -> "Encounter":
        return Encounter(id, name, self.owner, (), {"id": self.id, "seq": at}, self.campaign, self.what_if)

    def _cut(self, first: int, last: int) -> list[Segment]:
        whole = (*self.ancestors, Segment(self.id, self.first, last))
        return [Segment(id, max(start, first), min(end, last)) for id, start, end in whole]

    def encode(self) -> bytes:
        ancestors = [segment._asdict() for segment in self.ancestors]
        links = {name: value for name in ("previous", "first_fight", "after_fork") if (value := getattr(self, name))}
        return orjson.dumps({"name": self.name, "owner": self.owner, "ancestors": ancestors, **links})

    @classmethod
    def decode(
        cls,
        id: str,
        stored: bytes,
        name: bytes | None = None,
        archived: bytes | None = None,
        next: bytes | None = None,
        revision: bytes | None = None,
    ) -> Self:
        fields = orjson.loads(stored)
        fields["ancestors"] = tuple(Segment(**segment) for segment in fields["ancestors"])
        if name:
            fields["name"] = name.decode()
        sequels = tuple((next or b"").decode().split())
        return cls(id, **fields, archived=archived == b"1", next=sequels, revision=int(revision or 0))


class Head(NamedTuple):
    encounter: Encounter
    seq: int
    hash: str
    secret: str
    """The dice secret now in force."""
