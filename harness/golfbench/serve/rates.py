"""Limits on how often something may happen."""

import math
import time
from collections.abc import Callable, Hashable
from http import HTTPStatus

from golfbench.serve.web import Refused

MOST_KEYS = 10_000  # past which those that are idle are forgotten


class Rate:
    """For each key, `count` at once, and after that `count` in every `seconds`."""

    def __init__(
        self, count: int, seconds: float, what: str, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._seconds, self._cost, self._what, self._clock = seconds, seconds / count, what, clock
        self._paid_off: dict[Hashable, float] = {}  # when each key has its whole allowance back

    def check(self, key: Hashable) -> None:
        """Raise Refused if the key has nothing left."""
        now = self._clock()
        wait = self._paid_off.get(key, now) + self._cost - self._seconds - now
        if wait > 1e-6:
            message = f"too many {self._what}; try again in {math.ceil(wait)} s"
            raise Refused(HTTPStatus.TOO_MANY_REQUESTS, message)

    def spend(self, key: Hashable) -> None:
        self.check(key)
        now = self._clock()
        if len(self._paid_off) > MOST_KEYS:
            self._paid_off = {own: moment for own, moment in self._paid_off.items() if moment > now}
        self._paid_off[key] = max(now, self._paid_off.get(key, now)) + self._cost
