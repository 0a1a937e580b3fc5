"""Folding a run of records, across any rewinds among them."""

from collections.abc import Mapping, MutableMapping

from cachetools import LRUCache

from events.record import Record
from events.timeline import rewound_to
from projections.fold.moment import FoldedRecord, Moment, fold

KEPT_BYTES = 32 * 2**20

KeptMoments = MutableMapping[int, Moment]


class RecentMoments(LRUCache[int, Moment]):
    """Forgets the oldest, which a run of undos comes to last."""

    def __init__(self) -> None:
        super().__init__(KEPT_BYTES)

    @staticmethod
    def getsizeof(value: Moment) -> int:
        return min(value.weight, KEPT_BYTES)


class FoldCursor:
    """Stands at one moment, and keeps an earlier one only while some rewind has yet to return to it."""

    def __init__(
        self, moment: Moment | None, last_rewind_to: Mapping[int, int], kept: KeptMoments | None = None
    ) -> None:
        """`last_rewind_to` has each seq that a rewind goes back to, with the seq of the last such rewind.

        A caller that cannot supply a `missing` moment gives a `kept` that forgets none.
        """
        self.moment, self._last_rewind_to = moment, last_rewind_to
        self._kept = RecentMoments() if kept is None else kept

    def missing(self, record: Record) -> int | None:
        """The seq that this record rewinds to, if that moment is not at hand and must be given to `advance`."""
        to = rewound_to(record)
        return to if to and not self.at_hand(to) else None

    def advance(self, record: Record, missing: Moment | None = None) -> FoldedRecord:
        if self.moment and self.moment.seq in self._last_rewind_to:
            self._kept[self.moment.seq] = self.moment._replace(redo=())  # It is not needed, and can be long.
        rewound = None
        if to := rewound_to(record):
            rewound = missing or self.at_hand(to)
            if self._last_rewind_to.get(to) == record["seq"]:
                self._kept.pop(to, None)
        folded = fold(self.moment, record, rewound)
        self.moment = folded.after
        return folded

    def at_hand(self, seq: int) -> Moment | None:
        return self.moment if self.moment and self.moment.seq == seq else self._kept.get(seq)
