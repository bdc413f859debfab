"""Try what a search finds on cases that it has not seen, and keep the best that passes the final check."""

import time

import msgspec

from golfbench.authoring import Case
from golfbench.judge.plan import COLD_AMONG_MANY, MANY, PROCESSES
from golfbench.judge.trials import Trials
from golfbench.shorten.search.budget import Budget
from golfbench.shorten.search.case_order import CaseOrder
from golfbench.shorten.search.final_check import Evidence, FinalCheck
from golfbench.shorten.search.objective import Objective
from golfbench.shorten.search.search import Draft, Search
from golfbench.system.workers import Task
from golfbench.text import encoded

FRESH_SHARE = 0.08  # of the time, for making fresh cases and for each look at them
FORK_SECONDS = 0.004  # what a warm run of a program costs beyond its own work


class Shortened(msgspec.Struct, frozen=True):
    source: bytes
    before: str  # the original's text; for a packed one, the text inside
    draft: Draft
    is_packed: bool = False
    evidence: Evidence | None = None  # None: nothing shorter was proven


class Prover:
    """A case that refutes a find joins the search's own cases, and the search goes back."""

    def __init__(
        self, original: Shortened, final_check: FinalCheck, case_order: CaseOrder, budget: Budget
    ) -> None:
        self.best, self._final_check, self._case_order, self._budget = (
            original,
            final_check,
            case_order,
            budget,
        )
        self._workers = final_check.judge.workers
        self._objective = Objective(final_check.judge, final_check.entry)
        self._looked_at = original.before
        self.look_seconds = 0.0  # of the last look
        self._preparation: Task[None] | None = self._workers.start(self._prepare)

    def survives_look(self, search: Search) -> bool:
        """Whether the search's best passes a quick run of the cases that the search does not use."""
        text, started = search.best.text, time.monotonic()
        self.look_seconds = 0.0
        if text in (self._looked_at, self.best.before):
            return True
        self._await_preparation()
        known = {case.key for case in self._case_order.cases}
        cases = (*self._final_check.unseen, *self._final_check.light_probes, *self._final_check.open)
        unused = [case for case in cases if case.key not in known]
        # The final check takes the rest.
        affordable = int(FRESH_SHARE * self._budget.seconds / self._case_order.usual)
        if case := self._workers.call(
            lambda: self._case_order.refutation(encoded(text), unused[:affordable])
        ):
            self._learn(case, search)
            return False
        self._looked_at, self.look_seconds = text, time.monotonic() - started
        return True

    def would_improve(self, source: bytes) -> bool:
        return self._objective.is_better(source, self.best.source)

    def prove(self, draft: Draft, source: bytes, search: Search) -> bool:
        """Whether the source passes the final check. If so, it is the best."""
        self._await_preparation()
        started = time.monotonic()
        if case := self._workers.call(lambda: self._final_check.refutation(source)):
            self._learn(case, search)
            return False
        self._budget.check_seconds = time.monotonic() - started
        is_packed = source != encoded(draft.text)
        self.best = Shortened(source, self.best.before, draft, is_packed, self._final_check.evidence())
        return True

    def _learn(self, case: Case, search: Search) -> None:
        self._final_check.reveal(case)
        self._workers.call(lambda: self._case_order.add(case))
        search.retreat()

    def _await_preparation(self) -> None:
        if self._preparation:
            self._preparation.result()
            self._preparation = None

    def _prepare(self) -> None:
        """Fit the final check to the time, and guess how long it takes."""
        final_check, usual = self._final_check, self._case_order.usual
        cold = Trials(final_check.judge, final_check.entry, final_check.convention).cold_seconds(
            final_check.open[0]
        )
        is_function, share = final_check.convention.is_function, FRESH_SHARE * self._budget.seconds
        if is_function:
            per_case = per_cold_case = usual
        else:
            start_up = FORK_SECONDS if final_check.entry.language.warm else cold
            per_case, per_cold_case = usual + start_up, cold
        final_check.draw_fresh(share, per_case)
        final_check.cold_count = max(3, min(final_check.cold_count, int(share / per_cold_case / 2)))

        runs = len(final_check.open) + len(final_check.unseen) + final_check.cold_count
        if final_check.generated:
            runs += len(final_check.shared)
        starts = PROCESSES if len(final_check.open) < MANY else COLD_AMONG_MANY
        if is_function:  # one process takes all the cases, where a program's are shared among the cores
            running = 1.2 * runs * per_case
        else:
            running, starts = 0.4 * runs * per_case, starts + 2 * final_check.cold_count
        starting = max(0, cold - usual) * starts / 2
        self._budget.check_seconds = 0.2 + self._case_order.loading + running + starting
        if final_check.probes:
            self._budget.check_seconds += final_check.probes.seconds
