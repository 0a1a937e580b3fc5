"""How long to wait after a failure."""

import random
import time
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz

MINUTE, HOUR, DAY = 60, 3600, 86400
WAITS = (1, 5, 30, 2 * MINUTE, 10 * MINUTE, 30 * MINUTE, *(hours * HOUR for hours in (1, 2, 5, 10, 14, 20, 24)))
JITTER = 0.1


def backoff(failures: int) -> float | None:
    """None when the tries are used up."""
    return WAITS[failures - 1] * random.uniform(1, 1 + JITTER) if failures <= len(WAITS) else None


def seconds(header: str | None) -> float:
    """The wait that a header asks for, as a number or an HTTP date. At most a day, and 0 if it makes no sense."""
    asked = 0.0
    with suppress(ValueError, OverflowError):
        asked = mktime_tz(date) - time.time() if (date := parsedate_tz(header)) else float(header or 0)
    return min(asked, DAY) if asked > 0 else 0
