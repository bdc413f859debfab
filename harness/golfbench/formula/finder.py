"""Search for one question's shortest formulas, on all cores."""

import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, suppress
from typing import Any

import numpy as np

from golfbench.formula.bank import Bank
from golfbench.formula.branches import conditionals
from golfbench.formula.checking import check_names, holds, missing_program
from golfbench.formula.goals import Distinct, Exact, SameTruth
from golfbench.formula.operators import NUMBER
from golfbench.formula.question import Question
from golfbench.formula.search import FormulaSearch, OutOfReach, Task
from golfbench.formula.sequences import sequence_lookups
from golfbench.formula.sums import sum_tasks
from golfbench.formula.tables import lookups
from golfbench.limits import MIB
from golfbench.system.workers import Workers

MOST_OF_A_LENGTH = 5
LONGEST = 24  # bytes; no search gets this far unless its table has very few different formulas
LEAD, CHEAP_GROWTH = 5, 400_000  # searching so far past a large bank is quicker than growing it
LARGE_BANK = 100_000  # expressions; going through more for long formulas waits until the short ones are tried
SHORTEST_BUILT = 5  # bytes, as of `n?1:2`
BANK_SHARE = 0.8  # of a lane's memory; the rest is for its holes
# Larger numbers crowd out longer formulas, so three searches take turns: their bounds and their shares.
LANES = ((10, 0.1), (100, 0.8), (100_000, 0.1))
TURN_SECONDS = 0.02


class Lane:
    """The search among formulas whose numbers are below one bound."""

    def __init__(self, finder: "Finder", numbers_below: int, share: float) -> None:
        question, self.finder = finder.question, finder
        memory = finder.memory * share
        self.bank = Bank(question.dialect, question.terms, numbers_below, int(memory * BANK_SHARE))
        self.search = FormulaSearch(self.bank, question.goal, int(memory * (1 - BANK_SHARE)))
        self.share, self.seconds = share, 0.0
        self.complete = 0  # the length up to which it has been through everything
        self.is_exhausted = False
        self._built_from = 0  # the length of the longest kept expressions that `_built` has used
        self.steps = self._steps()

    def _steps(self) -> Generator[Iterable[str]]:
        bank = self.bank
        with suppress(OutOfReach):
            for length in range(1, LONGEST):
                while self._should_grow(length) and bank.can_grow():
                    yield from (() for _ in bank.grow(self.finder.map))
                if length >= SHORTEST_BUILT and bank.starts[-1] < LARGE_BANK:
                    yield from self._built()
                yield from self._done(self.search.tasks(length))
                self.complete = length
                yield ()
                if length > bank.longest + 3:
                    yield from self._built()
        self.is_exhausted = True

    def _should_grow(self, length: int) -> bool:
        bank = self.bank
        if length > min(bank.longest + LEAD, 2 * bank.longest + 1):
            return True
        return bank.longest < length and bank.next_size() < CHEAP_GROWTH

    def _built(self) -> Iterator[Iterable[str]]:
        """Long formulas, put together from the expressions that have been kept since the last time."""
        bank, goal, kind = self.bank, self.finder.question.goal, self.search.kind
        lengths = range(self._built_from + 1, bank.longest + 1)
        self._built_from = bank.longest
        if not lengths or isinstance(goal, Distinct):
            return
        texts = [*conditionals(bank, goal, kind)]
        if isinstance(goal, Exact | SameTruth) and kind == NUMBER:
            wanted = np.array(goal.wanted, bank.dialect.number)
            for length in lengths:
                texts += [*lookups(bank, wanted, length), *sequence_lookups(bank, wanted, length)]
        yield texts
        if isinstance(goal, Exact):
            yield from self._done(sum_tasks(bank, goal.wanted))

    def _done(self, tasks: Iterator[Task]) -> Iterator[list[str]]:
        return self.finder.map(lambda task: task(), tasks)


class Finder:
    """`found` is always in order and checked, so that the search can be stopped at any moment."""

    def __init__(self, question: Question, memory: int, jobs: int | None = None) -> None:
        self.question, self.workers = question, Workers(jobs)
        self.memory = (memory - 100) * MIB  # the rest is Python's, and the blocks in hand
        self.missing = missing_program(question)
        self.found: list[str] = []
        self.lanes = [Lane(self, *lane) for lane in LANES]
        self._tried: set[str] = set()

    def map(self, work: Callable[[Any], Any], items: Iterable[Any]) -> Iterator[Any]:
        """OutOfReach ends one lane. Inside the workers it would cancel them all, so it is raised here."""
        refusals: list[OutOfReach] = []

        def items_in_reach() -> Iterator[Any]:
            try:
                yield from items
            except OutOfReach as refusal:
                refusals.append(refusal)

        yield from self.workers.map(work, items_in_reach(), 4 * self.workers.count)
        if refusals:
            raise refusals[0]

    def run(self, seconds: float, report: Callable[[str], None], progress: Callable[[float], None]) -> None:
        started = time.monotonic()
        if not self.missing:
            check_names(self.question)
        with closing(self.workers), np.errstate(all="ignore"):
            while time.monotonic() < started + seconds and (lanes := [*filter(self._has_hope, self.lanes)]):
                now = time.monotonic()
                lane = min(lanes, key=lambda lane: lane.seconds / lane.share)
                while self._has_hope(lane) and time.monotonic() < now + TURN_SECONDS:
                    for text in sorted(next(lane.steps, ()), key=len):
                        if self._take(text):
                            report(text)
                lane.seconds += time.monotonic() - now
                progress(time.monotonic() - started)

    def _has_hope(self, lane: Lane) -> bool:
        return not lane.is_exhausted and lane.complete < min([LONGEST, *map(len, self.found[:1])]) - 1

    def _take(self, text: str) -> bool:
        rivals = [found for found in self.found if len(found) <= len(text)]
        if (
            text in self._tried
            or len(rivals) >= MOST_OF_A_LENGTH
            or any(len(rival) < len(text) for rival in rivals)
        ):
            return False
        self._tried.add(text)
        if not self.missing and not holds(self.question, text):
            return False
        self.found = sorted([*self.found, text], key=len)
        return True
