"""Which records count: the line that leads to a record, through any rewinds."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence


class Lines:
    def __init__(self, marks: Mapping[int, int]) -> None:
        """`marks` has each record that is not an action: for a rewind its `to`, and otherwise 0."""
        self._marks = marks
        self._marked = sorted(marks)
        self._rewinds = [seq for seq in self._marked if marks[seq]]

    def to(self, seq: int) -> "Line":
        stretches = []
        while seq:
            rewind = self._rewind_at_or_before(seq)
            stretches.append(range(rewind + 1, seq + 1))
            seq = self._marks[rewind] if rewind else 0
        return Line([stretch for stretch in reversed(stretches) if stretch])

    def is_action(self, seq: int) -> bool:
        return seq not in self._marks

    def all_actions(self, after: int, last: int) -> bool:
        return bisect_right(self._marked, after) == bisect_right(self._marked, last)

    def actions_to(self, seq: int, after: int = 0) -> list[int]:
        """Those on the line to `seq`, oldest first."""
        actions: list[int] = []
        while seq > after:
            seq = self._back(seq, after, actions)
        return actions[::-1]

    def changed_by(self, rewind: int) -> tuple[list[int], list[int]]:
        """The actions that a rewind undid, and those that it restored."""
        left, reached = rewind - 1, self._marks[rewind]
        undid: list[int] = []
        restored: list[int] = []
        while left != reached:  # Walk both lines back until they meet.
            if left > reached:
                left = self._back(left, reached, undid)
            else:
                reached = self._back(reached, left, restored)
        return undid[::-1], restored[::-1]

    def _back(self, seq: int, floor: int, actions: list[int]) -> int:
        """Steps over one mark, or over all the actions down to the next mark or to `floor`."""
        if seq in self._marks:
            return self._marks[seq] or seq - 1
        position = bisect_right(self._marked, seq)
        floor = max(floor, self._marked[position - 1] if position else 0)
        actions += range(seq, floor, -1)
        return floor

    def _rewind_at_or_before(self, seq: int) -> int:
        position = bisect_right(self._rewinds, seq)
        return self._rewinds[position - 1] if position else 0


class Line:
    def __init__(self, stretches: list[range]) -> None:
        self._stretches = stretches

    def __contains__(self, seq: int) -> bool:
        position = bisect_right(self._stretches, seq, key=lambda stretch: stretch.start)
        return position > 0 and seq in self._stretches[position - 1]


def spans(seqs: Sequence[int]) -> list[tuple[int, int]]:
    """The first and last of each unbroken run of these rising seqs."""
    found, at, places = [], 0, range(len(seqs))
    while at < len(seqs):
        end = bisect_right(places, seqs[at] - at, lo=at, key=lambda place: seqs[place] - place)
        found.append((seqs[at], seqs[end - 1]))
        at = end
    return found
