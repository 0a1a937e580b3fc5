"""Which records count: the line that leads to a record, through any rewinds."""

from bisect import bisect_right
from collections.abc import Mapping


class Lines:
    def __init__(self, marks: Mapping[int, int]) -> None:
        """`marks` has each record that is not an action: for a rewind its `to`, and otherwise 0."""
        self._marks = marks
        self._rewinds = sorted(seq for seq, to in marks.items() if to)

    def to(self, seq: int) -> "Line":
        stretches = []
        while seq:
            rewind = self._rewind_at_or_before(seq)
            stretches.append(range(rewind + 1, seq + 1))
            seq = self._marks[rewind] if rewind else 0
        return Line([stretch for stretch in reversed(stretches) if stretch])

    def changed_by(self, rewind: int) -> tuple[list[int], list[int]]:
        """The actions that a rewind undid, and those that it restored."""
        left, reached = rewind - 1, self._marks[rewind]
        undid: list[int] = []
        restored: list[int] = []
        while left != reached:  # Walk both lines back until they meet.
            if left > reached:
                left = self._back(left, undid)
            else:
                reached = self._back(reached, restored)
        return undid[::-1], restored[::-1]

    def _back(self, seq: int, actions: list[int]) -> int:
        if seq not in self._marks:
            actions.append(seq)
        return self._marks.get(seq) or seq - 1

    def _rewind_at_or_before(self, seq: int) -> int:
        position = bisect_right(self._rewinds, seq)
        return self._rewinds[position - 1] if position else 0


class Line:
    def __init__(self, stretches: list[range]) -> None:
        self._stretches = stretches

    def __contains__(self, seq: int) -> bool:
        position = bisect_right(self._stretches, seq, key=lambda stretch: stretch.start)
        return position > 0 and seq in self._stretches[position - 1]
