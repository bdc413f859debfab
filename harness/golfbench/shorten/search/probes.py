"""The probing cases of one search. A result must agree on them with the reference, or with the original."""

import time
from collections.abc import Sequence
from statistics import median
from typing import Any

from golfbench.authoring import Case
from golfbench.cases.probing import Reach
from golfbench.judge.plan import Plan, once
from golfbench.judge.prefilter import Prefilter
from golfbench.judge.probing import ProbingCases
from golfbench.judge.program import Program
from golfbench.judge.runs import first_fault
from golfbench.shorten.languages import has_long_integers, text_of

FIRST, FRESH = 900, 600  # inputs: before the search, and for each final check
WANTED = 200  # cases, for which it is worth overrunning the share of the time
FEWEST = 20  # fewer are no evidence
MOST_GUIDES, MOST_KEPT = 400, 3000
QUICK_SECONDS = 0.0005
LIGHT_WEIGHT, LIGHT_FACTOR = 300, 3  # an input is light up to that weight, or that times the heaviest case
BATCH, MOST_UNSTEADY = 200, 12
LONGEST = 12_000  # items; random lengths stay far below, and only an entry's literals lead here


class Probes:
    """Call it on a worker."""

    def __init__(self, program: Program, prefilter: Prefilter, known: Sequence[Case], seed: int) -> None:
        self._program, self._entry, self._prefilter = program, program.entry, prefilter
        self._light_weight = max(LIGHT_WEIGHT, LIGHT_FACTOR * max(_weight(case.input) for case in known))
        largest = 10**18 if has_long_integers(self._entry) else 10**6
        reach = Reach(factor=100, number=largest, length=LONGEST)
        self._source = ProbingCases(
            program, known, text_of(self._entry), reach=reach, seed=seed, prefilter=prefilter
        )
        # Generated cases are evidence too, so with them no time is borrowed.
        self._least = 0 if program.suite.hooks(self._entry.config) else WANTED
        self.cases: list[Case] = []
        self.fresh_count = 0  # in the last final check
        self.seconds = 0.0  # that making the first ones took
        self._share = 0.0

    def prepare(self, seconds: float) -> None:
        """Make the first cases. Each final check may take as long for its own."""
        began, self._share = time.monotonic(), seconds
        self.cases = self._steady(self._source.draw(FIRST, seconds, least=self._least))
        self.seconds = time.monotonic() - began

    @property
    def are_too_few(self) -> bool:
        """Few are enough only if there are few valid inputs, as there are twelve months."""
        source = self._source
        is_nearly_all = source.is_exhausted and source.offered <= 2 * len(self.cases) + FEWEST
        return bool(self._least) and len(self.cases) < FEWEST and not is_nearly_all

    def for_batch_runner(self) -> list[Case]:
        """No heavy ones where it is far slower than the real interpreter, as Node's is on globals."""
        if self._prefilter.counts_cpu_time or not self._program.is_function:  # these were timed on it
            return self.cases
        return [case for case in self.cases if _weight(case.input) <= self._light_weight]

    def guides(self) -> list[Case]:
        """Quick ones, for every candidate to meet. The others only check the search's finds."""
        seconds = self._source.seconds
        usual = median([seconds[case.key] for case in self.cases] or [0])
        quick = [
            case for case in self.for_batch_runner() if seconds[case.key] <= max(QUICK_SECONDS, 3 * usual)
        ]
        return quick[:: len(quick) // MOST_GUIDES + 1]

    def refutation(self, source: bytes) -> Case | None:
        """A case that the source fails: a known one, or a fresh one that also crosses its own literals."""
        if case := self._first_failed(source, self.cases):
            return case
        text = text_of(self._entry.with_source(source))
        fresh = self._steady(self._source.draw(FRESH, self._share, least=self._least // 2, sources=[text]))
        self.fresh_count = len(fresh)
        if len(self.cases) < MOST_KEPT:
            self.cases += fresh
        return self._first_failed(source, fresh)

    def _first_failed(self, source: bytes, cases: Sequence[Case]) -> Case | None:
        if self._program.is_function:  # one real process takes them all, which is as quick
            with self._program.with_source(source) as program:
                failed = first_fault(program, Plan((once(program, cases, "shared"),), checks_warm=False))
            if failed:
                return failed.case
            return None
        for start in range(0, len(cases), BATCH):
            batch = cases[start : start + BATCH]
            (screening,) = self._prefilter.tried([source], batch, self._entry.config.time_limit)
            if screening.passed < len(batch):
                return batch[screening.passed]
        return None

    def _steady(self, cases: list[Case]) -> list[Case]:
        """Those that the original passes again, in another order. On an invalid input it may not."""
        steady, rest = list[Case](), cases[::-1]
        for _ in range(MOST_UNSTEADY):
            if (failed := self._first_failed(self._entry.source, rest)) is None:
                return steady + rest
            place = next(place for place, case in enumerate(rest) if case is failed)
            steady += rest[:place]
            rest = rest[place + 1 :]
        return steady

    def close(self) -> None:
        self._source.close()


def _weight(given: Any) -> float:
    """How many steps a loop over the input may take: its length, or its largest number."""
    if isinstance(given, list):
        return max([len(given), *map(_weight, given)])
    if isinstance(given, int | float):
        return abs(given)
    if isinstance(given, str):
        return len(given)
    return 0
