"""What a search may spend, in seconds and in candidates, and how that is shared among its parts."""

import math
import os
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

from golfbench.errors import GolfError
from golfbench.system.stop import Stopped
from golfbench.system.workers import Workers

USUAL_SECONDS = 30.0
LEAST_SHARE = 0.25  # of the time that is left, which the search gets however slow the entry is to judge
CHECK_MARGIN = 1.2  # a final check may take this much longer than the last one did
GRACE_SECONDS = 3.0  # for a final check that is under way when the time is up
MOST_CROWDING = 4  # processes for each core, by which the grace grows
CANDIDATES_A_SECOND = 1000  # turns a budget of candidates into time, for work that tries none


class Turn(NamedTuple):
    """A part of a budget. It ends at whichever limit comes first."""

    until: float  # by the monotonic clock
    last_candidate: float


class Budget:
    """With candidates and no seconds there is no time limit, so a busy machine searches just as far."""

    def __init__(
        self, seconds: float | None = None, candidates: int | None = None, *, began: float | None = None
    ) -> None:
        if seconds is not None and not (isinstance(seconds, int | float) and 0 <= seconds < math.inf):
            raise GolfError(f"seconds must be a number from 0 up, not {seconds!r}")
        if candidates is not None and not (isinstance(candidates, int) and candidates >= 0):
            raise GolfError(f"candidates must be a whole number from 0 up, not {candidates!r}")
        self.began = time.monotonic() if began is None else began
        self.candidates = math.inf if candidates is None else candidates
        #: Checks are sized by this, even where it is no limit.
        self.seconds = USUAL_SECONDS if seconds is None else seconds
        self.deadline = self.began + self.seconds
        if seconds is None and candidates is not None:
            self.deadline = math.inf
        self.check_seconds = 0.0  # what the next final check is expected to take
        self.was_overrun = False
        self._earliest_end = self.began

    def start_search(self) -> None:
        now = time.monotonic()
        self._earliest_end = now + LEAST_SHARE * max(0, self.deadline - now)

    @property
    def search_end(self) -> float:
        """It leaves time for the last final check."""
        return max(self._earliest_end, self.deadline - CHECK_MARGIN * self.check_seconds)

    def is_spent(self, tried: int) -> bool:
        return tried >= self.candidates or time.monotonic() > self.search_end - 0.2

    def share_spent(self, tried: int) -> float:
        of_time = (time.monotonic() - self.began) / max(self.deadline - self.began, 0.1)
        return max(of_time, tried / max(self.candidates, 1))

    def turn(self, share: float, tried: int) -> Turn:
        """That share of what is left, once so many candidates have been tried."""
        now = time.monotonic()
        return Turn(now + share * max(0, self.search_end - now), tried + share * (self.candidates - tried))

    def after_share(self, share: float) -> float:
        """When that share of the search's remaining time is over, for work that never ends by itself."""
        now = time.monotonic()
        left = min(self.search_end - now, self.candidates / CANDIDATES_A_SECOND)
        return now + share * max(0, left)

    @contextmanager
    def enforced(self, workers: Workers) -> Iterator[None]:
        """Cancel whatever still runs once the time and its grace are over, and leave the block quietly."""

        def wait_and_stop() -> None:
            timer.stop.sleep(max(0, self.deadline + GRACE_SECONDS - time.monotonic()))
            # On a crowded machine even a quick check overruns, and cancelling it would lose every result.
            crowding = min(MOST_CROWDING, os.getloadavg()[0] / (os.cpu_count() or 1))
            if crowding > 1 and time.monotonic() < self.deadline + GRACE_SECONDS * crowding:
                workers.notify("The machine is busy, so the search takes longer than was asked.")
                timer.stop.sleep(GRACE_SECONDS * (crowding - 1))
            self.was_overrun = True
            workers.stop.set()

        with closing(Workers(1)) as timer:
            if self.deadline < math.inf:
                timer.start(wait_and_stop)
            try:
                yield
            except Stopped:
                if not self.was_overrun:
                    raise
