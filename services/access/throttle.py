"""A token bucket for each caller. It is kept in the process, so that it costs no write to Redis."""

import math
import time
from collections.abc import Callable

from cachetools import LRUCache

from services.runtime.problems import Problem


class Throttle:
    def __init__(self, rate: float, burst: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate, self._burst, self._clock = rate, burst, clock
        self._buckets: LRUCache[str, tuple[float, float]] = LRUCache(50_000)

    def admit(self, caller: str) -> None:
        if not self._rate:
            return
        now = self._clock()
        left, then = self._buckets.get(caller, (self._burst, now))
        left = min(self._burst, left + (now - then) * self._rate)
        if left < 1:
            detail = f"This token may make {self._rate:g} requests a second. Slow down, and retry."
            raise Problem("rate_limited", detail, retry_after=math.ceil((1 - left) / self._rate))
        self._buckets[caller] = (left - 1, now)
