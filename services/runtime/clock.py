"""The time, as records write it."""

from collections.abc import Callable
from datetime import UTC, datetime
from time import monotonic


def now() -> str:
    return written(datetime.now(UTC))


def written(time: datetime) -> str:
    return time.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def milliseconds(time: str) -> int:
    return round(datetime.fromisoformat(time).timestamp() * 1000)


def timer(seconds: float) -> Callable[[], bool]:
    """Gives a function that says whether that long has passed."""
    until = monotonic() + seconds
    return lambda: monotonic() > until
