"""The order in which one entry meets its cases, and what makes a failure count."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing

import msgspec

from golfbench.authoring import Case
from golfbench.cases.shrink import shrink, size_of
from golfbench.cases.suite import Suite
from golfbench.execute.run import Run
from golfbench.judge.batch import Batch
from golfbench.judge.contestant import Contestant
from golfbench.judge.grade import Miss
from golfbench.judge.outcome import Outcome, Verdict
from golfbench.judge.workers import Workers

COLD_CHECKS = 5
MOST_TIMEOUTS = 3  # while looking for a case that a near miss passes
ANSWERED = (Verdict.WRONG, Verdict.ERROR)

Round = Callable[[], Sequence[Case]]  # lazy, since an early failure spares the generating


class Hearing:
    def __init__(
        self, contestant: Contestant, suite: Suite, rounds: Sequence[Round], workers: Workers, *, cold: bool
    ) -> None:
        self.contestant, self.suite, self.rounds, self.workers = contestant, suite, rounds, workers
        self.cold = cold or not contestant.can_fork or contestant.is_function
        self.passed = 0

    def first_miss(
        self, suspect: Case | None = None, on_round: Callable[[int], None] | None = None
    ) -> Miss | None:
        """Try the suspect, then each round. `on_round` hears how many cases have passed after each."""
        miss = self._through_rounds(suspect, on_round)
        if self.cold:
            return miss
        if miss is None:
            return self._spot_check()
        if miss.run.broke_server:
            return miss
        if replayed := self.contestant.miss(miss.case, cold=True, seed=miss.seed):
            return replayed
        self.cold = True
        return self._through_rounds(None, None)

    def _through_rounds(self, suspect: Case | None, on_round: Callable[[int], None] | None) -> Miss | None:
        self.passed = 0
        if suspect and (miss := self.contestant.miss(suspect, cold=self.cold)):
            return miss
        for cases in self.rounds:
            batch = Batch(
                self.contestant, cases(), self.workers, cold=self.cold, first_seed=self.passed
            ).run()
            self.passed += batch.passed
            if batch.miss:
                return batch.miss
            if on_round:
                on_round(self.passed)
        return None

    def _spot_check(self) -> Miss | None:
        """Cases from all over the batch, run cold under other hash seeds. A lone case runs under each."""
        cases = [case for round_ in self.rounds for case in round_()]
        chosen = [
            cases[(2 * step + 1) * len(cases) // (2 * COLD_CHECKS)] for step in range(COLD_CHECKS) if cases
        ]
        miss = Batch(self.contestant, chosen, self.workers, cold=True, first_seed=1).run().miss
        return miss and miss.noting(
            f"it passed this case once, and failed it in a cold run with hash seed {miss.seed}"
        )

    def outcome(self, miss: Miss | None, *, shrunk: bool = False) -> Outcome:
        if miss is None:
            return Outcome(Verdict.PASS, self.passed, passed_some=True)
        failure = self.contestant.grader.failure(miss, shrunk=shrunk)
        return Outcome(miss.verdict, self.passed + 1, failure, self.passed > 0)

    def near_miss_outcome(self, miss: Miss | None) -> Outcome:
        outcome = self.outcome(miss)
        return (
            outcome
            if outcome.passed_some
            else msgspec.structs.replace(outcome, passed_some=self._passes_any())
        )

    def _passes_any(self) -> bool:
        def small_first() -> Iterator[Case]:
            for cases in self.rounds:
                yield from sorted(cases(), key=lambda case: size_of(case.input))

        timeouts = 0
        with closing(self.contestant.misses(small_first(), cold=self.cold)) as misses:
            for miss in misses:
                if miss is None:
                    return True
                if (timeouts := timeouts + (miss.verdict == Verdict.TIMEOUT)) > MOST_TIMEOUTS:
                    break
        return False

    def explained(self, miss: Miss) -> tuple[Miss, bool]:
        """The failure in its clearest form, and whether its input was shrunk."""
        contestant = self.contestant
        if contestant.is_function and miss.verdict in ANSWERED:
            alone = contestant.miss(miss.case, cold=True)
            if alone is None:
                return miss.noting(
                    "it passes this case as a first call, but a function must be reusable"
                ), False
            miss = alone if alone.verdict in ANSWERED else miss
        if miss.case.origin != "generated" or contestant.xvfb or miss.run.broke_server:
            return miss, False
        smallest = self._shrink(miss)
        return smallest, smallest is not miss

    def _shrink(self, miss: Miss) -> Miss:
        contestant, stage = self.contestant, self.contestant.stage
        seed = 0 if contestant.is_function else miss.seed
        cold = not contestant.is_function and (self.cold or seed != 0)
        kinds = ANSWERED if miss.verdict in ANSWERED else (miss.verdict,)

        def still_fails(case: Case) -> bool:
            again = contestant.miss(case, cold=cold, seed=seed)
            return again is not None and again.verdict in kinds

        allowed = stage.seconds
        if miss.verdict != Verdict.TIMEOUT:  # a smaller input that hangs would use up the time for shrinking
            stage.seconds = min(allowed, 0.5 + contestant.entry.language.startup + 5 * miss.run.seconds)
        try:
            hooks = self.suite.hooks(contestant.entry.terms)
            case = shrink(self.suite.reference, hooks, miss.case, self.rounds[-1](), still_fails)
        finally:
            stage.seconds = allowed
        if case.input == miss.case.input:
            return miss
        if miss.verdict == Verdict.TIMEOUT:
            return msgspec.structs.replace(miss, case=case, run=Run(), wrong=None)
        return contestant.miss(case, cold=True, seed=seed) or miss
