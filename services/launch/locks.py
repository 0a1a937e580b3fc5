"""File locks. The kernel drops one when its last holder dies, so `kill -9` leaves nothing stale."""

import fcntl
from typing import IO, Any


def take(file: IO[Any]) -> bool:
    """Locks an open file until it is closed, unless another process has the lock."""
    return _try(file, fcntl.LOCK_EX)


def is_taken(file: IO[Any]) -> bool:
    return not _try(file, fcntl.LOCK_SH)


def _try(file: IO[Any], kind: int) -> bool:
    try:
        fcntl.flock(file, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
