"""Run a search for a share of the time, with looks at unseen cases and final checks in between."""

import time
from collections.abc import Callable

from golfbench.shorten.search.budget import Budget
from golfbench.shorten.search.prover import Prover
from golfbench.shorten.search.search import Draft, Search
from golfbench.text import encoded

LOOK_SECONDS = 1.0  # between looks at the unseen cases
SEARCH_PER_LOOK, SEARCH_PER_CHECK = 4, 8  # so that these take a small part of the time
CHECKS_LEFT = 5  # with less time than this many take, the next final check is the last


class Steering:
    def __init__(self, prover: Prover, budget: Budget, report: Callable[[Search, str], None]) -> None:
        self.prover, self.budget, self.report = prover, budget, report
        self.seconds = 0.0  # spent in searching itself

    def run(self, search: Search, share: float, *, proving: bool = True) -> None:
        """Afterwards, the search's best has survived a look."""
        prover, budget = self.prover, self.budget
        until, last_candidate = budget.turn(share, search.case_order.count)
        next_look = next_check = time.monotonic() + LOOK_SECONDS
        while (now := time.monotonic()) < min(until, budget.search_end) and not search.is_exhausted:
            if (most := last_candidate - search.case_order.count) <= 0:
                break
            pause = min(until, budget.search_end, now + LOOK_SECONDS)
            search.step(pause, lambda: self.report(search, ""), most)
            self.seconds += time.monotonic() - now
            if time.monotonic() > next_look and prover.survives_look(search):
                next_look = time.monotonic() + max(LOOK_SECONDS, SEARCH_PER_LOOK * prover.look_seconds)
                if proving and now > next_check and until - now > CHECKS_LEFT * budget.check_seconds:
                    self.check(search, search.best, encoded(search.best.text))
                    next_check = time.monotonic() + SEARCH_PER_CHECK * budget.check_seconds
        while not prover.survives_look(search):  # each failed look takes the search back to an earlier draft
            pass

    def run_to_the_end(self, search: Search) -> None:
        """A final check may fail, or take less time than was kept for it. Either way the search goes on."""
        while True:
            self.run(search, 1)
            is_exhausted = search.is_exhausted
            if self.check(search, search.best, encoded(search.best.text)):
                if is_exhausted or self.budget.is_spent(search.case_order.count):
                    return
            elif time.monotonic() > self.budget.deadline and self.prover.best.evidence:
                return

    def check(self, search: Search, draft: Draft, source: bytes) -> bool:
        """Whether the source is proven, or is no shorter than one that is."""
        if not self.prover.would_improve(source):
            return True
        self.report(search, "; proving")
        return self.prover.prove(draft, source, search)
