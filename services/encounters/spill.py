"""Room for the moments that a log's rewinds return to, while it is verified and has no snapshots to trust."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from projections.fold.cursor import KeptMoments, RecentMoments
from projections.fold.moment import Moment
from projections.fold.snapshots import Opened, snapshot

IN_MEMORY = 2**20


@contextmanager
def spilling() -> Iterator[KeptMoments]:
    with SpooledTemporaryFile(IN_MEMORY) as file:
        yield _Spilling(file)


class _Spilling(RecentMoments):
    """What does not fit in memory goes to the file as a snapshot, which `get` reads back."""

    def __init__(self, file: IO[bytes]) -> None:
        super().__init__()
        self._file = file
        self._places: dict[int | str, tuple[int, int]] = {}
        """The offset and length of each body by its seq, and of each part by its hash."""

    def popitem(self) -> tuple[int, Moment]:
        seq, moment = super().popitem()
        body, parts = snapshot(moment)
        self._write(seq, body)
        for hash, part in parts.items():
            self._write(hash, part)
        return seq, moment

    def get(self, seq: int, default: Any = None, /) -> Any:
        if seq not in self._places:
            return super().get(seq, default)
        opened = Opened(self._read(seq))
        return opened.restore({hash: self._read(hash) for hash in opened.wanted})

    def _write(self, name: int | str, content: bytes) -> None:
        if name not in self._places:
            self._places[name] = self._file.seek(0, io.SEEK_END), self._file.write(content)

    def _read(self, name: int | str) -> bytes:
        offset, length = self._places[name]
        self._file.seek(offset)
        return self._file.read(length)
