"""What a shortened entry must pass before it is shown."""

import secrets
import time
from collections.abc import Callable, Sequence
from functools import cached_property

import msgspec

from golfbench.authoring import Case
from golfbench.judge.batch import Batch
from golfbench.judge.grade import Miss
from golfbench.judge.judge import Judge
from golfbench.workspace.entries import Entry

FRESH_CASES = 1000
FRESH_SECONDS = 10  # for a slow entry the fresh batch shrinks to fit, but never below the usual count
COLD_CASES = 30
HELD_BACK = 3  # without a generator, one case in this many


class Evidence(msgspec.Struct, frozen=True):
    shared: int
    generated: int
    unseen: int  # fresh cases, or without a generator shared ones that were held back
    cold: int
    refutations: int
    is_weak: bool


class Proof:
    def __init__(self, judge: Judge, entry: Entry) -> None:
        self.judge, self.entry, self.suite = judge, entry, judge.suite(entry.challenge)
        self.shared = self.suite.shared(entry.terms)
        self.usual = judge.options.count_for(entry)
        self.generated = self.suite.generated(entry.terms, self.usual, judge.options.seed or 0)
        self.has_generator = bool(self.suite.hooks(entry.terms))
        self.held_back = (
            [] if self.has_generator else self.shared[min(len(self.shared), HELD_BACK) - 1 or 1 :: HELD_BACK]
        )
        hidden = {*map(id, self.held_back)}
        self.open = [case for case in (*self.shared, *self.generated) if id(case) not in hidden]
        self._started = 0.0
        self.refuting: list[Case] = []

    @cached_property
    def unseen(self) -> list[Case]:
        if not self.has_generator:
            return [*self.held_back]
        # It is first needed when the open cases have just passed, which shows the pace.
        affordable = int(FRESH_SECONDS * len(self.open) / (time.monotonic() - self._started))
        count = max(self.usual, min(FRESH_CASES, affordable))
        known = {repr(case.input) for case in self.open}
        fresh = self.suite.fresh(self.entry.terms, count, 1 + secrets.randbelow(10**9))
        return [case for case in fresh if repr(case.input) not in known]

    def _cold(self) -> Sequence[Case]:
        cases = self.unseen or self.open
        return [*self.shared[:COLD_CASES], *cases[:: max(1, len(cases) // COLD_CASES)][:COLD_CASES]]

    def refutation(self, source: bytes, *, in_full: bool = True) -> Miss | None:
        """A case that the source fails, which is then no longer unseen. In part, only open cases run."""

        def look() -> Miss | None:
            with self.judge.contestant(self.entry.with_source(source)) as contestant:
                if contestant.broken:
                    return contestant.grader.grade(self.open[0], contestant.broken)
                is_warm = contestant.can_fork and not contestant.is_function and not self.judge.options.cold
                rounds: list[tuple[Callable[[], Sequence[Case]], bool]] = [
                    (lambda: [*self.open, *self.refuting], not is_warm),
                    (lambda: self.unseen, not is_warm),
                    *[(self._cold, True)] * is_warm,
                ]
                self._is_all_cold, self._started = not is_warm, time.monotonic()
                batches = (
                    Batch(contestant, cases(), self.judge.workers, cold=cold)
                    for cases, cold in rounds[: None if in_full else 1]
                )
                return next(filter(None, (batch.run().miss for batch in batches)), None)

        miss = self.judge.workers.call(look)
        if miss and "unseen" in vars(self) and miss.case in self.unseen:
            self.unseen.remove(miss.case)
            self.refuting.append(miss.case)
        return miss

    def evidence(self) -> Evidence:
        """For the source that has just passed."""
        total = len(self.open) + len(self.unseen) + len(self.refuting)
        return Evidence(
            shared=len(self.shared),
            generated=len(self.generated),
            unseen=len(self.unseen),
            cold=total if self._is_all_cold else len(self._cold()),
            refutations=len(self.refuting),
            is_weak=not self.has_generator and self.suite.reference.has_input,
        )
